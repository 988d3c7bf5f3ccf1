/** Arithmetic and comparison, of numbers and of pointers. */
import { limits } from '../../../common/limits';
import * as arithmetic from '../../model/arithmetic';
import type { Scalar } from '../../model/arithmetic';
import type { BinaryExpression } from '../../model/expression';
import type { Integer } from '../../model/numeric';
import { Term } from '../../model/term';
import { combineBits, dropLowBits } from '../../model/term-bits';
import type { PointerType } from '../../model/type';
import { compileEstimatedBinary } from '../c/estimates';
import { compileSizedOperator } from '../c/numbers';
import { compileLoosePointerOperator } from '../c/pointer-operators';
import type { Context } from '../context';
import { Pointer, type Value } from '../values/value';
import { compileExpression } from './expressions';
import type { Evaluate } from './instruction';
import { textOf } from './places';
import { compileSize } from './types';

const { add, subtract, multiply, equal, less, lessOrEqual, not } = arithmetic;

export function compileOperator(expression: BinaryExpression): Evaluate {
  const [left, right] = [expression.left, expression.right].map(compileExpression);
  const { type } = expression.left;
  if (type.kind === 'pointer' && !type.loose) return compilePointerOperator(expression, left, right);
  if (type.kind === 'pointer') return compileEstimatedBinary(expression, [left, right], compileLoosePointerOperator);
  if ('bits' in type) return compileEstimatedBinary(expression, [left, right], compileSizedOperator);
  return compileNumeric(expression, left as Evaluate<Scalar>, right as Evaluate<Scalar>);
}

// Each case has a closure of its own, so that V8 can inline its operation.
export function compileNumeric(
  expression: BinaryExpression,
  left: Evaluate<Scalar>,
  right: Evaluate<Scalar>,
): Evaluate {
  const { kind, span } = expression;
  switch (kind) {
    case 'plus':
      return (context) => context.bounded(add(left(context), right(context)), span);
    case 'minus':
      return (context) => context.bounded(subtract(left(context), right(context)), span);
    case 'times':
      return (context) => context.bounded(multiply(left(context), right(context)), span);
    case 'divide':
    case 'modulo': {
      const quotient = expression.type.kind === 'real' ? arithmetic.divideReal : arithmetic.divideInteger;
      const divide = kind === 'modulo' ? arithmetic.modulo : quotient;
      return (context) => {
        const [dividend, divisor] = [left(context), right(context)];
        if (context.test(equal(divisor, 0), span)) {
          context.fail('division-by-zero', span, `the divisor ${textOf(context, expression.right)} is 0`);
        }
        return context.bounded(divide(dividend, divisor), span);
      };
    }
    case 'equal':
      return (context) => equal(left(context), right(context));
    case 'notEqual':
      return (context) => not(equal(left(context), right(context)));
    case 'less':
      return (context) => less(left(context), right(context));
    case 'lessOrEqual':
      return (context) => lessOrEqual(left(context), right(context));
    case 'greater':
      return (context) => not(lessOrEqual(left(context), right(context)));
    case 'greaterOrEqual':
      return (context) => not(less(left(context), right(context)));
    case 'shiftLeft':
    case 'shiftRight':
      return (context) => {
        const [value, amount] = [left(context), right(context)];
        if (context.test(less(amount, 0), span)) context.fail('out-of-bounds', span, 'a shift by a negative amount');
        const bits = context.integer(amount, span);
        if (kind === 'shiftRight') {
          if (value instanceof Term && bits <= limits.integerBits) return dropLowBits(value, bits);
          return arithmetic.shiftRight(context.integer(value, span), Math.min(Number(bits), limits.integerBits + 1));
        }
        if (bits > limits.integerBits) context.tooLarge(span);
        return context.bounded(multiply(value, arithmetic.shiftLeft(1, bits)), span);
      };
    default: {
      const apply = { bitAnd: arithmetic.bitAnd, bitOr: arithmetic.bitOr, bitXor: arithmetic.bitXor }[kind as 'bitAnd'];
      return (context) => {
        const [a, b] = [left(context), right(context)];
        const [value, mask] = a instanceof Term ? [a, context.integer(b, span)] : [b, a as Integer];
        return value instanceof Term ? combineBits(kind as 'bitAnd', value, mask) : apply(value as Integer, mask);
      };
    }
  }
}

function compilePointerOperator(expression: BinaryExpression, left: Evaluate, right: Evaluate): Evaluate {
  const { kind, span } = expression;
  if (kind === 'equal' || kind === 'notEqual') {
    return (context) => Number(samePlace(left(context), right(context)) === (kind === 'equal'));
  }
  const size = compileSize((expression.left.type as PointerType).target);
  if (expression.right.type.kind !== 'pointer') {
    return (context) => {
      const [pointer, count] = [left(context), Number(context.integer(right(context), span))];
      if (count === 0) return pointer;
      if (!(pointer instanceof Pointer)) {
        return context.fail('invalid-pointer', span, `${textOf(context, expression.left)} is NULL`);
      }
      const offset = pointer.offset + (kind === 'plus' ? count : -count) * size(context);
      if (Math.abs(offset) > farthestOffset)
        context.fail('out-of-bounds', span, 'the pointer is far outside its array');
      return new Pointer(pointer.block, offset, pointer.start, pointer.end);
    };
  }
  const distance = (context: Context): number => {
    const [a, b] = [left(context), right(context)];
    if (a === 0 && b === 0) return 0;
    if (a instanceof Pointer && b instanceof Pointer && a.block === b.block) return a.offset - b.offset;
    return context.fail('invalid-pointer', span, 'the two pointers are not into the same array');
  };
  if (kind === 'minus') return (context) => arithmetic.divideInteger(distance(context), Math.max(1, size(context)));
  return compileNumeric(expression, distance, () => 0);
}

const farthestOffset = 2 ** 30;

function samePlace(a: Value, b: Value): boolean {
  return a instanceof Pointer && b instanceof Pointer ? a.block === b.block && a.offset === b.offset : a === b;
}
