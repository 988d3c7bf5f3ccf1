import type { Expression } from './expression';

interface Qualified {
  /** Races on it are intended. On an array or record it holds for every scalar inside. */
  readonly volatile?: boolean;
  /** C's `_Atomic`, which is volatile too. */
  readonly atomic?: boolean;
  /** In bytes, where C's `packed` or `aligned` has changed it. */
  readonly alignment?: number;
}

/**
 * Without `bits`, `int` is unbounded and `real` an exact rational. A `char` is an integer shown as a character. A `cell`
 * holds any one scalar, or none, or a list of cells: the C library copies memory with it.
 */
export interface PrimitiveType extends Qualified {
  readonly kind: 'int' | 'real' | 'boolean' | 'char' | 'void' | 'mutex' | 'cond' | 'semaphore' | 'cell';
  /** The width of one of C's integers or IEEE numbers. */
  readonly bits?: number;
  readonly unsigned?: boolean;
  /** For a bit-field, the size of the type that it is declared with. */
  readonly unitBytes?: number;
  /** A mutex, condition variable or semaphore of C's, where what holds one may be copied. */
  readonly loose?: boolean;
}

export interface EnumType extends Qualified {
  readonly kind: 'enum';
  readonly name: string;
  readonly members: readonly { readonly name: string; readonly value: number }[];
}

export interface ArrayType extends Qualified {
  readonly kind: 'array';
  readonly element: Type;
  /**
   * An expression if it is known only at run time. It then keeps its value while the array lives: it reads inputs,
   * or a temporary that is assigned just before the declaration.
   */
  readonly length: number | Expression;
}

export interface Field {
  readonly name: string;
  readonly type: Type;
}

export interface RecordType extends Qualified {
  readonly kind: 'record';
  readonly name: string;
  /** Two record types are the same if they share this list. Their lengths are all numbers. */
  readonly fields: readonly Field[];
  /** At most one of its fields has a value, unless all are zero. */
  readonly union?: boolean;
}

export interface PointerType extends Qualified {
  readonly kind: 'pointer';
  readonly target: Type;
  /** C's: it may point to an object of any type, or hold an integer. */
  readonly loose?: boolean;
}

export interface FunctionType extends Qualified {
  readonly kind: 'function';
  readonly parameters: readonly Type[];
  readonly result: Type;
  /** The last parameter is a `cell`, which takes the list of all further arguments. */
  readonly variadic?: boolean;
  /** C's `f()`: a call may give any arguments. */
  readonly unspecified?: boolean;
}

export type Type = PrimitiveType | EnumType | ArrayType | RecordType | PointerType | FunctionType;

export function isAggregate(type: Type): type is ArrayType | RecordType {
  return type.kind === 'array' || type.kind === 'record';
}

/** The type as a programmer would name it in a message. */
export function typeName(type: Type): string {
  switch (type.kind) {
    case 'enum':
    case 'record':
      return type.name;
    case 'array': {
      let lengths = '';
      let element: Type = type;
      for (; element.kind === 'array'; element = element.element) {
        lengths += typeof element.length === 'number' ? `[${element.length}]` : '[]';
      }
      return typeName(element) + lengths;
    }
    case 'pointer':
      return `${typeName(type.target)} *`;
    case 'function':
      return `${typeName(type.result)} (${type.parameters.map(typeName).join(', ')})`;
    default:
      return type.bits === undefined || type.kind === 'char' ? type.kind : sizedName(type);
  }
}

function sizedName({ kind, bits, unsigned, unitBytes }: PrimitiveType): string {
  if (kind === 'real') return bits === 32 ? 'float' : 'double';
  const name = { 1: unsigned ? 'char' : 'signed char', 2: 'short', 4: 'int' }[unitBytes ?? bits! / 8] ?? 'long';
  return `${unsigned ? 'unsigned ' : ''}${name}${unitBytes ? `:${bits}` : ''}`;
}

/** Whether two types of one kind have the same width and sign. */
export function sameWidth(a: Type, b: Type): boolean {
  const [mine, theirs] = [a, b] as PrimitiveType[];
  return mine.bits === theirs.bits && !mine.unsigned === !theirs.unsigned;
}
