import { Rational } from '../../model/numeric';
import { Aggregate, type Chunk } from './aggregate';
import { MessageQueue } from './message-queue';
import { TupleTable } from './tuple-table';
import { Message, Pointer, type Value } from './value';

enum Shape {
  Atom,
  Chunk,
  Aggregate,
  Pointer,
  Message,
  Queue,
}

const smallLimit = 1 << 29;

/**
 * Gives each value a code, a 32-bit integer that is equal for equal values. A small integer n has the code 2n, so the
 * code of 0 is 0; every other code is odd.
 */
export class ValueTable {
  private readonly tuples = new TupleTable();
  private readonly values: Value[] = [];
  /** Things that are compared by identity or as text: terms, functions, large numbers, spans, names. */
  private readonly atoms = new Map<unknown, number>();

  constructor() {
    this.entry([Shape.Atom, -1], undefined);
  }

  codeOf(value: Value): number {
    if (typeof value === 'number' && value < smallLimit && value > -smallLimit && (value | 0) === value)
      return value << 1;
    if (value === undefined) return 1;
    if (value instanceof Aggregate) {
      const chunkCode = (chunk: Chunk): number =>
        (chunk.code ??= this.entry([Shape.Chunk, ...chunk.items.map((item) => this.codeOf(item))], undefined));
      return (value.code ??= this.entry([Shape.Aggregate, ...value.freeze().chunks.map(chunkCode)], value));
    }
    if (value instanceof Pointer) {
      return this.entry([Shape.Pointer, value.block.id, value.offset, value.start, value.end, value.skew], value);
    }
    if (value instanceof Message) {
      if (value.code !== undefined) return value.code;
      // The span settles the type, except for lengths, which the value's own code covers.
      const parts = [this.codeOf(value.value), this.codeOf(value.tag), this.codeOf(value.target ?? 0)];
      return (value.code = this.entry([Shape.Message, this.atom(value.span), ...parts], value));
    }
    if (value instanceof MessageQueue) {
      const { oldest, odd, even } = value;
      return (value.code ??= this.entry(
        [Shape.Queue, this.codeOf(oldest), this.codeOf(odd), this.codeOf(even)],
        value,
      ));
    }
    return this.entry([Shape.Atom, this.atom(value instanceof Rational ? value.toString() : value)], value);
  }

  valueOf(code: number): Value {
    return (code & 1) === 0 ? code >> 1 : this.values[code >> 1];
  }

  /** A small number for anything that a Map can hold as a key. */
  atom(key: unknown): number {
    let id = this.atoms.get(key);
    if (id === undefined) this.atoms.set(key, (id = this.atoms.size));
    return id;
  }

  private entry(tuple: readonly number[], value: Value): number {
    const id = this.tuples.intern(tuple);
    if (id === this.values.length) this.values.push(value);
    return id * 2 + 1;
  }
}

/** Equality of two of a program's values, without entering them in a table. */
export function sameValue(a: Value, b: Value): boolean {
  if (Object.is(a, b)) return true;
  if (a instanceof Rational)
    return b instanceof Rational && a.numerator === b.numerator && a.denominator === b.denominator;
  if (a instanceof Pointer) {
    const isThere = b instanceof Pointer && a.block === b.block && a.offset === b.offset && a.skew === b.skew;
    return isThere && a.start === b.start && a.end === b.end;
  }
  if (!(a instanceof Aggregate && b instanceof Aggregate) || a.length !== b.length) return false;
  return a.chunks.every((chunk, i) => chunk === b.chunks[i] || sameValues(chunk.items, b.chunks[i].items));
}

export function sameValues(a: readonly Value[], b: readonly Value[]): boolean {
  return a.every((value, i) => sameValue(value, b[i]));
}
