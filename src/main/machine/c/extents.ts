/** What lies in a stretch of bytes, for `memcpy` and its kin. */
import type { Span } from '../../../common/source';
import { bytesOf } from '../../model/bytes';
import { isFixedWidth, wrapped } from '../../model/fixed-width';
import { type Type, typeName } from '../../model/type';
import type { Context } from '../context';
import { placeName } from '../memory/block';
import { partsAt, scalarAt, sizeOf } from '../values/layout';
import { Pointer, type Value } from '../values/value';
import { byteAt, byteType, elementOf, offsetAtByte, representationOf } from './layout';
import { pointerBits } from './numbers';
import { byteOf, intoBytes, settled } from './pointers';

export function objectPointer(context: Context, value: Value, span: Span, used: Type = byteType): Pointer {
  if (value instanceof Pointer) {
    const pointer = settled(context, value, used, span);
    return pointer.skew === 0 ? pointer : intoBytes(context, pointer, span);
  }
  const what = value === 0 ? 'is NULL' : 'is not the address of an object';
  context.fail('invalid-pointer', span, `a pointer given to this call ${what}`);
}

export function typeAt({ block, offset }: Pick<Pointer, 'block' | 'offset'>): Type {
  return scalarAt(block.type, offset).type;
}

export function bytesLeft(pointer: Pointer): number {
  const { block, offset, start, end } = pointer;
  const from = byteOf(pointer);
  if (offset < start || offset > end || from < 0) return 0;
  if (block.raw && start === 0 && end >= block.size) return Math.max(0, block.raw.bytes - from);
  if (offset === end) return 0;
  const parts = partsAt(block.type, end - 1);
  const last = parts.find((part) => part.start >= start && part.start + sizeOf(part.type) === end)!;
  return byteAt(block.type, last.start) + bytesOf(last.type) - from;
}

/** The scalars that fill `bytes` at the pointer, each as its type and its distance in bytes. */
function scalarsIn(context: Context, pointer: Pointer, bytes: number, span: Span): { type: Type; byte: number }[] {
  const { block, offset, end } = pointer;
  const left = bytesLeft(pointer);
  if (bytes > left) {
    context.fail('out-of-bounds', span, `${bytes} bytes are used at ${placeName(pointer)}, where there are ${left}`);
  }
  const [first, scalars] = [byteAt(block.type, offset), []] as [number, { type: Type; byte: number }[]];
  for (let at = offset; at < end; at++) {
    const [type, byte] = [typeAt({ block, offset: at }), byteAt(block.type, at) - first];
    if (byte >= bytes) break;
    if (byte + bytesOf(type) > bytes) {
      context.unsupported(span, `using only some of the bytes of ${placeName({ block, offset: at })}`);
    }
    scalars.push({ type, byte });
  }
  return scalars;
}

export function countScalars(context: Context, pointer: Value, bytes: number, span: Span): number {
  return bytes === 0 ? 0 : scalarsIn(context, objectPointer(context, pointer, span), bytes, span).length;
}

/** What a fresh block should be an array of, to receive `bytes` from this place. */
function elementAt(value: Value, bytes: number): Type {
  if (!(value instanceof Pointer) || value.block.raw?.typed === false) return byteType;
  const { block, end } = value;
  const offset = value.skew === 0 ? value.offset : (offsetAtByte(block.type, byteOf(value)) ?? 0);
  const fits = (type: Type): boolean => bytesOf(type) <= bytes && offset + sizeOf(type) <= end;
  const parts = partsAt(block.type, offset).filter(({ start }) => start === offset);
  return parts.map(({ type }) => elementOf(type)).find(fits) ?? byteType;
}

export function countAlike(context: Context, to: Value, from: Value, bytes: number, span: Span): number {
  if (bytes === 0) return 0;
  const target = objectPointer(context, to, span, elementAt(from, bytes));
  const source = objectPointer(context, from, span, elementAt(target, bytes));
  const [mine, theirs] = [target, source].map((pointer) => scalarsIn(context, pointer, bytes, span));
  const alike = ({ type, byte }: (typeof mine)[number], i: number): boolean =>
    byte === theirs[i].byte && representationOf(type) === representationOf(theirs[i].type);
  if (mine.length === theirs.length && mine.every(alike)) return mine.length;
  const [a, b] = [source, target].map((pointer) => `${placeName(pointer)}, of type ${typeName(typeAt(pointer))},`);
  context.unsupported(span, `treating the bytes at ${a} as those at ${b} (type punning)`);
}

/** The value of the scalar at the pointer when each of its bytes is `byte`. */
export function filled(context: Context, pointer: Pointer, byte: number, span: Span): Value {
  const type = typeAt(pointer);
  const view = new DataView(new Uint8Array(8).fill(byte).buffer);
  if (byte === 0) return 0;
  if (type.kind === 'real') return type.bits === 32 ? view.getFloat32(0) : view.getFloat64(0);
  if (type.kind === 'enum') return view.getInt32(0);
  if (type.kind === 'boolean' && byte === 1) return 1;
  if (isFixedWidth(type) || type.kind === 'pointer') {
    return wrapped(view.getBigInt64(0), isFixedWidth(type) ? type : pointerBits);
  }
  context.unsupported(span, `filling ${placeName(pointer)} with the byte ${byte}`);
}
