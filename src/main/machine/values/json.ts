/** Values as users read and write them. */
import type { JsonValue } from '../../../common/options';
import { numericToJson } from '../../model/arithmetic';
import type { Numeric } from '../../model/numeric';
import { scalarFromJson } from '../../model/numeric-text';
import { formatTerm, Term } from '../../model/term';
import { isAggregate, type Type } from '../../model/type';
import { placeName } from '../memory/block';
import { Aggregate } from './aggregate';
import { lengthOf, offsetsOf, sizeOf } from './layout';
import { Pointer, type Value } from './value';

/** The value of the resolved type whose scalars `scalarAt` gives, from `offset` on. Undefined scalars are null. */
export function toJson(type: Type, scalarAt: (offset: number) => Value, offset = 0): JsonValue {
  if (type.kind === 'array') {
    const size = sizeOf(type.element);
    return Array.from({ length: lengthOf(type) }, (_, i) => toJson(type.element, scalarAt, offset + i * size));
  }
  if (type.kind === 'record') {
    const offsets = offsetsOf(type);
    return Object.fromEntries(
      type.fields.map((field, i) => [field.name, toJson(field.type, scalarAt, offset + offsets[i])]),
    );
  }
  const value = scalarAt(offset);
  if (value === undefined) return null;
  if (value instanceof Term) return formatTerm(value);
  if (value instanceof Aggregate)
    return Array.from({ length: value.length }, (_, i) => toJson(type, () => value.get(i)));
  if (value instanceof Pointer)
    return `&${placeName(value, type.kind === 'pointer' ? type.target : null)}${value.skew ? ` + ${value.skew} byte${value.skew === 1 ? '' : 's'}` : ''}`;
  if (typeof value === 'object' && 'name' in value) return value.name;
  if (type.kind === 'pointer' && value === 0) return 'NULL';
  if (type.kind === 'boolean') return value !== 0;
  const member = type.kind === 'enum' ? type.members.find((candidate) => candidate.value === value) : undefined;
  return member?.name ?? numericToJson(value as Numeric);
}

/** One line of text for a value of a resolved type. */
export function formatValue(value: Value, type: Type): string {
  if (type.kind === 'char' && typeof value === 'number' && value >= 32 && value <= 0x10ffff) {
    return `'${String.fromCodePoint(value)}'`;
  }
  const format = (json: JsonValue): string => {
    if (json === null) return 'undefined';
    if (typeof json !== 'object') return String(json);
    if (Array.isArray(json)) return `[${json.map(format).join(', ')}]`;
    const fields = Object.entries(json).map(([name, field]) => `${name}: ${format(field)}`);
    return `{${fields.join(', ')}}`;
  };
  return format(
    toJson(type, (offset) => (value instanceof Aggregate && isAggregate(type) ? value.get(offset) : value)),
  );
}

/** As `formatValue`, but characters are plain text, which in an array ends at a 0. */
export function printedText(value: Value, type: Type): string {
  if ((type.kind === 'array' ? type.element : type).kind !== 'char') return formatValue(value, type);
  const codes = value instanceof Aggregate ? value.chunks.flatMap(({ items }) => items) : [value];
  if (codes.includes(0)) codes.length = codes.indexOf(0);
  const isText = codes.every((code) => typeof code === 'number' && code > 0 && code <= 0x10ffff);
  return isText ? codes.map((code) => String.fromCodePoint(code as number)).join('') : formatValue(value, type);
}

/** The scalars of `json` as a value of the resolved type, or undefined if it has another shape. */
export function scalarsFromJson(json: JsonValue | undefined, type: Type): Numeric[] | undefined {
  if (json === undefined || json === null) return undefined;
  if (!isAggregate(type)) {
    if (typeof json === 'object') return undefined;
    if (type.kind === 'pointer') return json === 'NULL' ? [0] : undefined;
    const value = scalarFromJson(json, type);
    if (value === undefined) return undefined;
    return [type.kind === 'boolean' ? Number(value !== 0) : value];
  }
  if (typeof json !== 'object') return undefined;
  let parts: (Numeric[] | undefined)[] = [undefined];
  if (type.kind === 'record' && !Array.isArray(json)) {
    parts = type.fields.map((field) => scalarsFromJson(json[field.name], field.type));
  } else if (type.kind === 'array' && Array.isArray(json) && json.length === type.length) {
    parts = json.map((element) => scalarsFromJson(element, type.element));
  }
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}
