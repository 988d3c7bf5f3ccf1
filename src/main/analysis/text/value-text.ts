import type { Access } from '../../machine/effects';
import { cellName } from '../../machine/memory/block';
import { Aggregate } from '../../machine/values/aggregate';
import { formatValue } from '../../machine/values/json';
import { lengthOf, offsetsOf, sizeOf } from '../../machine/values/layout';
import type { Value } from '../../machine/values/value';
import type { Type } from '../../model/type';
import { synchronizerIn } from '../cells';
import { shortened } from '../words';

const previewedScalars = 8;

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
