import { fromBoolean, isNonZero, type Scalar } from '../../model/arithmetic';
import type { UnaryExpression } from '../../model/expression';
import { isFixedWidth, isFloating, rangeOf, rounded, type SizedType, truncated } from '../../model/fixed-width';
import { Term } from '../../model/term';
import type { Type } from '../../model/type';
import type { Evaluate } from '../code/instruction';
import { Pointer } from '../values/value';
import { converted, numberIn, overflow, pointerBits } from './numbers';
import { isAddress, retargeted } from './pointers';

/** Whether every value of one integer type is one of the other. */
function widens(from: Type, to: SizedType): boolean {
  if (!isFixedWidth(from)) return false;
  const [[least, greatest], range] = [rangeOf(from), rangeOf(to)];
  return least >= range[0] && greatest <= range[1];
}

export function compileLooseCast(expression: UnaryExpression, given: Evaluate): Evaluate {
  const { type, span } = expression;
  const from = expression.operand.type;
  const present: Evaluate = (context) =>
    given(context) ?? context.fail('uninitialized', span, 'a value is used that was never given or returned');
  const operand = from.kind === 'cell' ? present : given;
  if (type.kind === 'cell') return from.kind === 'boolean' ? (context) => fromBoolean(given(context) as Scalar) : given;
  if (type.kind === 'boolean') {
    return (context) => {
      const value = operand(context);
      return value instanceof Term ? isNonZero(value) : Number(value !== 0);
    };
  }
  if (isFloating(type)) {
    return (context) => rounded(Number(context.integer(numberIn(context, operand(context), span), span)), type);
  }
  const width = isFixedWidth(type) ? type : pointerBits;
  if (isFloating(from)) {
    return (context) => {
      const value = operand(context) as number;
      return truncated(value, width) ?? overflow(context, expression, value);
    };
  }
  if (from.kind === 'boolean') return (context) => fromBoolean(operand(context) as Scalar);
  if (type.kind !== 'pointer' && (!isFixedWidth(type) || widens(from, type))) return operand;
  return (context) => {
    const value = operand(context);
    if (type.kind === 'pointer' && value instanceof Pointer) return retargeted(context, value, type.target, span);
    return width.bits === 64 && isAddress(value) ? value : converted(context, value, width, span);
  };
}
