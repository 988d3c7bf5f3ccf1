/** How a type flattens to scalars. Every type here is resolved: its lengths are numbers. */
import { type ArrayType, type Field, type RecordType, sameWidth, type Type } from '../../model/type';

const fieldOffsets = new WeakMap<readonly Field[], number[]>();

/** Where each field starts, and then the record's size. */
export function offsetsOf({ fields }: RecordType): readonly number[] {
  let offsets = fieldOffsets.get(fields);
  if (!offsets) {
    offsets = [0];
    for (const field of fields) offsets.push(offsets[offsets.length - 1] + sizeOf(field.type));
    fieldOffsets.set(fields, offsets);
  }
  return offsets;
}

export function lengthOf(type: ArrayType): number {
  return type.length as number;
}

export function sizeOf(type: Type): number {
  if (type.kind === 'array') return lengthOf(type) * sizeOf(type.element);
  return type.kind === 'record' ? offsetsOf(type)[type.fields.length] : 1;
}

export interface Part {
  readonly type: Type;
  /** The way to it from the whole, such as `[2].next`. */
  readonly path: string;
  readonly start: number;
  readonly volatile: boolean;
}

/** C asks at each access. The far end of a long array is not worth the memory. */
const knownParts = new WeakMap<Type, (readonly Part[])[]>();
const knownOffsets = 1024;

/** The whole, then each element or field that holds the scalar at `offset`, down to that scalar. */
export function partsAt(type: Type, offset: number): readonly Part[] {
  if (offset < 0 || offset >= knownOffsets) return findParts(type, offset);
  if (!knownParts.has(type)) knownParts.set(type, []);
  return (knownParts.get(type)![offset] ??= findParts(type, offset));
}

function findParts(type: Type, offset: number): Part[] {
  const parts: Part[] = [];
  let [path, start, volatile] = ['', 0, false];
  for (;;) {
    volatile ||= type.volatile === true;
    parts.push({ type, path, start, volatile });
    if (type.kind === 'array') {
      const size = Math.max(1, sizeOf(type.element));
      const index = Math.floor((offset - start) / size);
      [path, start, type] = [`${path}[${index}]`, start + index * size, type.element];
    } else if (type.kind === 'record' && type.fields.length > 0) {
      const offsets = offsetsOf(type);
      const index = type.fields.findLastIndex((_, i) => i === 0 || start + offsets[i] <= offset);
      [path, start, type] = [`${path}.${type.fields[index].name}`, start + offsets[index], type.fields[index].type];
    } else return parts;
  }
}

export function scalarAt(type: Type, offset: number): Part {
  return partsAt(type, offset).at(-1)!;
}

/** Whether two types are laid out alike and mean the same, qualifiers aside. */
export function sameType(a: Type, b: Type): boolean {
  if (a.kind === 'array' && b.kind === 'array') {
    const lengthsAgree = a.length === b.length || typeof a.length !== 'number' || typeof b.length !== 'number';
    return lengthsAgree && sameType(a.element, b.element);
  }
  if (a.kind === 'record' && b.kind === 'record') return a.fields === b.fields;
  if (a.kind === 'pointer' && b.kind === 'pointer') return sameType(a.target, b.target);
  if (a.kind === 'function' && b.kind === 'function') {
    const { parameters } = b;
    const parametersAgree =
      a.parameters.length === parameters.length && a.parameters.every((type, i) => sameType(type, parameters[i]));
    return parametersAgree && sameType(a.result, b.result);
  }
  return a.kind === b.kind && sameWidth(a, b);
}

/** Mutexes, condition variables and semaphores are ready for use wherever they are created. */
export function undefinedAt(type: Type, offset: number): 0 | undefined {
  const { kind } = scalarAt(type, offset).type;
  return kind === 'mutex' || kind === 'cond' || kind === 'semaphore' ? 0 : undefined;
}
