/**
 * C's pointers. Any may be converted to any other, and may hold an integer; what it really points to is checked when
 * it is followed. What scalars cannot express is refused as unsupported, so that it never passes for a violation.
 */
import type { Span } from '../../../common/source';
import { equal, type Scalar } from '../../model/arithmetic';
import { bytesOf } from '../../model/bytes';
import type { Expression } from '../../model/expression';
import { type Type, typeName } from '../../model/type';
import { dereference, textOf } from '../code/places';
import { checkSize } from '../code/types';
import type { Context } from '../context';
import { placeName } from '../memory/block';
import { partsAt, scalarAt, sizeOf } from '../values/layout';
import { isFunction, Pointer, type Value } from '../values/value';
import { byteAt, byteType, elementOf, giveType, isByte, objectAt, offsetAtByte, sameLayout } from './layout';

/** The `end` of what `malloc` returns, before it is known how many scalars the block has. */
export const openEnd = 2 ** 30;

export function isAddress(value: Value): boolean {
  return value instanceof Pointer || isFunction(value);
}

/** The pointer, once its block has a type. */
export function settled(context: Context, pointer: Pointer, used: Type, span: Span): Pointer {
  const { block, offset, start, end } = pointer;
  if (end !== openEnd) return pointer;
  giveType(block, used);
  checkSize(context, block.type, span);
  return new Pointer(block, offset, start, block.size);
}

/** A pointer to a record's first field may become one to the record. */
export function retargeted(context: Context, given: Pointer, target: Type, span: Span): Pointer {
  const element = elementOf(target);
  if (isByte(element) || element.kind === 'cell' || (element.kind === 'record' && element.fields.length === 0)) {
    return given;
  }
  const pointer = settled(context, given, element, span);
  const { block, offset, start, end } = pointer;
  const object = element.kind === 'record' && offset >= start && offset < end && objectAt(block, offset, element);
  return object && offset + sizeOf(object) > end ? new Pointer(block, offset, start, offset + sizeOf(object)) : pointer;
}

/** Checks that `value`, which came from `origin`, points at an object of `type`, which has `size` scalars. */
export function follow(context: Context, value: Value, type: Type, size: number, origin: Expression): Pointer {
  const { span } = origin;
  if (!(value instanceof Pointer)) return notAnObject(context, value, origin);
  const pointer = settled(context, value, type, span);
  const { block, offset, start, end } = pointer;
  if (type.kind !== 'cell' && offset >= start && offset < end && !objectAt(block, offset, elementOf(type))) {
    const held = `${placeName(pointer)}, of type ${typeName(scalarAt(block.type, offset).type)},`;
    context.unsupported(span, `using ${held} as ${typeName(type)} (type punning)`);
  }
  return dereference(context, pointer, size, origin, span);
}

export function notAnObject(context: Context, value: Value, origin: Expression): never {
  const what = value === 0 ? 'is NULL' : 'is not the address of an object';
  context.fail('invalid-pointer', origin.span, `${textOf(context, origin, 'a pointer given to this call')} ${what}`);
}

/** Whether all that the pointer reaches is an array of `element`, so that scalars can be counted in place of bytes. */
function reachesOnly({ block, start, end }: Pointer, element: Type): boolean {
  if (element.kind === 'cell') return true;
  const seen = element.kind === 'void' ? byteType : element;
  return partsAt(block.type, start).some(
    (part) => part.start + sizeOf(part.type) >= end && sameLayout(elementOf(part.type), seen),
  );
}

/** The pointer moved by `count` objects of type `element`. */
export function advanced(context: Context, given: Pointer, count: number, element: Type, span: Span): Pointer {
  const pointer = settled(context, given, element, span);
  const { block, offset, start, end } = pointer;
  const counted = offset + count * sizeOf(element);
  if (Math.abs(counted) >= openEnd) context.fail('out-of-bounds', span, 'the pointer is far outside its array');
  // Counting bytes back from a field is how a program finds the record around it.
  const backsOut = isByte(element) && counted < start;
  if (!backsOut && reachesOnly(pointer, element)) return new Pointer(block, counted, start, end);
  const byte = byteAt(block.type, offset) + count * bytesOf(element);
  const outside = byte < 0 ? -1 : byte > bytesOf(block.type) ? block.size + 1 : null;
  const target = offsetAtByte(block.type, byte) ?? outside;
  if (target === null) context.unsupported(span, `pointing into the bytes of a value in ${placeName(pointer)}`);
  const leaves = isByte(element) && (target < start || target > end || end - start === 1);
  return leaves ? new Pointer(block, target, 0, block.size) : new Pointer(block, target, start, end);
}

/** How many objects of type `element` lie from `b` up to `a`, in one block. */
export function distance(a: Pointer, b: Pointer, element: Type): number {
  if (a.offset === b.offset) return 0;
  const inScalars = a.start === b.start && reachesOnly(b, element);
  if (inScalars) return (a.offset - b.offset) / Math.max(1, sizeOf(element));
  return (byteAt(a.block.type, a.offset) - byteAt(b.block.type, b.offset)) / bytesOf(element);
}

export function samePointer(a: Value, b: Value): Scalar {
  if (a instanceof Pointer && b instanceof Pointer) return Number(a.block === b.block && a.offset === b.offset);
  return isAddress(a) || isAddress(b) ? Number(a === b) : equal(a as Scalar, b as Scalar);
}

export function areApart(a: Value, b: Value): boolean {
  return a instanceof Pointer && b instanceof Pointer && a.block !== b.block;
}
