/** The sizes that C's types have on a 64-bit Linux machine. Every length here is a number. */
import type { Field, RecordType, Type } from './type';

interface ByteLayout {
  readonly offsets: readonly number[];
  readonly bytes: number;
  readonly alignment: number;
}

const layouts = new WeakMap<readonly Field[], ByteLayout>();

function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}

export function byteLayoutOf({ fields, union }: RecordType): ByteLayout {
  let layout = layouts.get(fields);
  if (layout) return layout;
  let [usedBits, alignment] = [0, 1];
  const offsets = fields.map(({ type }) => {
    const unitBits = 8 * alignmentOf(type);
    const bits = type.kind === 'int' && type.unitBytes ? type.bits! : 8 * bytesOf(type);
    const fits = type.alignment === 1 || (usedBits % unitBits) + bits <= unitBits;
    const sharesUnit = type.kind === 'int' && type.unitBytes && fits;
    const start = union ? 0 : sharesUnit ? usedBits : roundUp(usedBits, unitBits);
    usedBits = Math.max(usedBits, start + bits);
    alignment = Math.max(alignment, unitBits / 8);
    return (start - (start % unitBits)) / 8;
  });
  layouts.set(fields, (layout = { offsets, bytes: roundUp(usedBits / 8, alignment), alignment }));
  return layout;
}

export function bytesOf(type: Type): number {
  switch (type.kind) {
    case 'array':
      return (type.length as number) * bytesOf(type.element);
    case 'record':
      return byteLayoutOf(type).bytes;
    case 'int':
    case 'real':
      return type.unitBytes ?? (type.bits ?? 64) / 8;
    case 'enum':
      return 4;
    case 'char':
    case 'boolean':
    case 'void':
    case 'function':
      return 1;
    default:
      return 8;
  }
}

export function alignmentOf(type: Type): number {
  if (type.alignment) return type.alignment;
  if (type.kind === 'array') return alignmentOf(type.element);
  return type.kind === 'record' ? byteLayoutOf(type).alignment : bytesOf(type);
}
