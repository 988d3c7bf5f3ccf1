/** An address that is held as an integer has no value, but its lowest bits are known from its object's alignment. */
import { alignmentOf } from '../../model/bytes';
import type { BinaryExpression } from '../../model/expression';
import type { Context } from '../context';
import { Pointer, type Value } from '../values/value';
import { byteType } from './layout';
import { advanced, byteOf, distance, isAddress } from './pointers';

const alignmentOfHeap = 16;

/** The result of an operator, or undefined if it would depend on where the object lies. */
export function computeWithAddress(context: Context, { kind, span }: BinaryExpression, a: Value, b: Value): Value {
  if (a instanceof Pointer && b instanceof Pointer) {
    return kind === 'minus' && a.block === b.block ? distance(a, b, byteType) : undefined;
  }
  const [address, other] = a instanceof Pointer || kind === 'minus' || kind === 'modulo' ? [a, b] : [b, a];
  if (!(address instanceof Pointer) || isAddress(other)) return undefined;
  const operand = Number(BigInt.asIntN(64, BigInt(context.integer(other, span))));
  const alignment = address.block.raw ? alignmentOfHeap : alignmentOf(address.block.type);
  const low = byteOf(address) & (alignment - 1);
  const moved = (bytes: number): Value => (bytes === 0 ? address : advanced(context, address, bytes, byteType, span));
  const isLow = operand >= 0 && operand < alignment;
  switch (kind) {
    case 'plus':
    case 'minus':
      return moved(kind === 'plus' ? operand : -operand);
    case 'bitAnd':
      if (isLow) return low & operand;
      return operand < 0 && operand >= -alignment ? moved((low & operand) - low) : undefined;
    case 'bitOr':
    case 'bitXor':
      return isLow ? moved((kind === 'bitOr' ? low | operand : low ^ operand) - low) : undefined;
    case 'modulo':
      return operand > 0 && alignment % operand === 0 ? low % operand : undefined;
    default:
      return undefined;
  }
}
