/** The small parts that sentences about a trace are made of. */
import type { Span } from '../../common/source';
import type { Access } from '../machine/effects';
import { type Cell, cellName } from '../machine/memory/block';
import { Aggregate } from '../machine/values/aggregate';
import { formatValue } from '../machine/values/json';
import { lengthOf, offsetsOf, scalarAt, sizeOf } from '../machine/values/layout';
import type { Value } from '../machine/values/value';
import type { Model } from '../model/model';
import { isAggregate, type Type } from '../model/type';

const namedAtMost = 4;
const previewedScalars = 8;
const longestText = 80;

export function shortened(text: string, length = longestText): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** "a, b and c", or "a, b, c and 5 more" */
export function listed(items: readonly string[], conjunction = 'and'): string {
  const shown =
    items.length > namedAtMost ? [...items.slice(0, namedAtMost - 1), `${items.length - namedAtMost + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function namesOf({ processes }: Model, pids: readonly number[]): string {
  return listed(pids.map((pid) => processes[pid].name));
}

/** Users count steps from 1. */
export function stepName(event: number): string {
  return `step ${event + 1}`;
}

export function sourceText({ sources }: Model, { file, from, to }: Span): string {
  const text = sources.find(({ name }) => name === file)?.text;
  if (text === undefined) return 'a value in the C library';
  return shortened(text.slice(from, to).replace(/\s+/g, ' ').replace(/;$/, ''));
}

/** Whether the program itself can name a data cell, which is not so of the C library's own state. */
export function isOfProgram({ block, number }: Cell): boolean {
  const { internal, type } = block!;
  return !internal && !(isAggregate(type) && scalarAt(type, number).path.includes('.$'));
}

/** The mutex, condition variable or semaphore that a type is, or that one of the C library's types is made of. */
export function synchronizerIn(type: Type): { type: Type; offset: number } | null {
  const isOne = ({ kind }: Type): boolean => kind === 'mutex' || kind === 'cond' || kind === 'semaphore';
  if (type.kind !== 'record') return isOne(type) ? { type, offset: 0 } : null;
  const [only, other] = type.fields.filter((field) => field.name.startsWith('$') && isOne(field.type));
  return only && !other ? { type: only.type, offset: offsetsOf(type)[type.fields.indexOf(only)] } : null;
}

/** The first few scalars of a value, however large it is. */
export function preview(type: Type, read: (offset: number) => Value): string {
  let left = previewedScalars;
  const members = (count: number, member: (index: number) => string): string => {
    const texts: string[] = [];
    while (texts.length < Math.min(count, previewedScalars) && left > 0) texts.push(member(texts.length));
    return [...texts, ...(texts.length < count ? ['…'] : [])].join(', ');
  };
  const part = (whole: Type, start: number): string => {
    if (whole.kind === 'array') {
      return `[${members(lengthOf(whole), (i) => part(whole.element, start + i * sizeOf(whole.element)))}]`;
    }
    const inner = synchronizerIn(whole);
    if (inner && whole.kind === 'record') return part(inner.type, start + inner.offset);
    if (whole.kind === 'record') {
      const [{ fields }, offsets] = [whole, offsetsOf(whole)];
      return `{${members(fields.length, (i) => `${fields[i].name}: ${part(fields[i].type, start + offsets[i])}`)}}`;
    }
    left--;
    const scalar = read(start);
    if (whole.kind === 'mutex') return scalar === 0 ? 'free' : 'locked';
    return whole.kind === 'cond' ? 'cond' : shortened(formatValue(scalar, whole));
  };
  return part(type, 0);
}

/** A parameter may be shorter than its type says. */
export function scalarOf(value: Value, offset: number): Value {
  if (!(value instanceof Aggregate)) return value;
  return offset < value.length ? value.get(offset) : undefined;
}

export function valueText({ value, type }: { readonly value: Value; readonly type: Type }): string {
  return preview(type, (offset) => scalarOf(value, offset));
}

/** "counter = 1" */
export function accessText(access: Access): string {
  return `${cellName(access.cell)} = ${valueText(access)}`;
}
