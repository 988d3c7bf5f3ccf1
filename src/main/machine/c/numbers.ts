/** C's operators and casts. Unsigned integers wrap, and a signed one that does not fit is the violation `overflow`. */
import type { Span } from '../../../common/source';
import {
  add,
  and,
  equal,
  fromBoolean,
  isNonZero,
  less,
  lessOrEqual,
  negate,
  not,
  type Scalar,
  subtract,
} from '../../model/arithmetic';
import type { BinaryExpression, Expression, UnaryExpression } from '../../model/expression';
import {
  floatingOperators,
  isFixedWidth,
  isFloating,
  rangeOf,
  rounded,
  type SizedType,
  truncated,
  wrapped,
} from '../../model/fixed-width';
import type { Integer } from '../../model/numeric';
import { Term } from '../../model/term';
import { lowBits } from '../../model/term-bits';
import { type PointerType, type Type, typeName } from '../../model/type';
import type { Evaluate } from '../code/instruction';
import { compileNumeric } from '../code/operators';
import { textOf } from '../code/places';
import { compileSize } from '../code/types';
import type { Context } from '../context';
import { sizeOf } from '../values/layout';
import { Pointer, type Value } from '../values/value';
import { computeWithAddress } from './address-bits';
import { estimateAs } from './estimates';
import { elementOf } from './layout';
import {
  advanced,
  areApart,
  comparePlaces,
  distance,
  isAddress,
  notAnObject,
  retargeted,
  samePointer,
} from './pointers';

/** How an integer is kept in a pointer. */
export const pointerBits: SizedType = { kind: 'int', bits: 64 };

export function isWithin(context: Context, value: Scalar, type: SizedType, span: Span): boolean {
  const [least, greatest] = rangeOf(type);
  if (!(value instanceof Term)) return (value as Integer) >= least && (value as Integer) <= greatest;
  return context.test(and(lessOrEqual(least, value), lessOrEqual(value, greatest)), span);
}

/** An integer as one of `type`, by wrapping. */
export function converted(context: Context, value: Value, type: SizedType, span: Span): Scalar {
  const integer = numberIn(context, value, span);
  const estimate = integer instanceof Term ? estimateAs(context, integer, type) : undefined;
  if (estimate !== undefined) return estimate as Scalar;
  if (isWithin(context, integer, type, span)) return integer;
  if (!(integer instanceof Term)) return wrapped(integer as Integer, type);
  const [least] = rangeOf(type);
  return add(lowBits(subtract(integer, least), type.bits), least);
}

function numberIn(context: Context, value: Value, span: Span): Scalar {
  if (typeof value === 'object' && isAddress(value)) context.unsupported(span, 'computing with the bits of an address');
  return value as Scalar;
}

function numeric(evaluate: Evaluate, span: Span): Evaluate<Scalar> {
  return (context) => numberIn(context, evaluate(context), span);
}

function overflow(context: Context, expression: Expression, value: Value): never {
  const result = value instanceof Term ? '' : `, ${String(value)},`;
  const message = `${textOf(context, expression, 'a result')}${result} does not fit ${typeName(expression.type)}`;
  context.fail('overflow', expression.span, message);
}

/** Fits an exact result to the expression's type. */
function fitting(expression: Expression, exact: Evaluate): Evaluate {
  const { span } = expression;
  const type = expression.type as SizedType;
  const [least, greatest] = rangeOf(type).map(Number);
  return (context) => {
    const value = exact(context) as Scalar;
    if (typeof value === 'number' && value >= least && value <= greatest) return value;
    if (type.unsigned) return converted(context, value, type, span);
    if (isWithin(context, value, type, span)) return value;
    // Compilers let a shift reach the sign bit, and programs rely on it.
    const reachesSign = expression.kind === 'shiftLeft' && isWithin(context, value, { ...type, unsigned: true }, span);
    return reachesSign ? converted(context, value, type, span) : overflow(context, expression, value);
  };
}

export function compileSizedUnary(expression: UnaryExpression, operand: Evaluate): Evaluate {
  if (isFloating(expression.type)) return (context) => 0 - (operand(context) as number);
  const number = numeric(operand, expression.span);
  const apply = expression.kind === 'negate' ? negate : (value: Scalar): Scalar => subtract(-1, value);
  return fitting(expression, (context) => apply(number(context)));
}

export function compileSizedOperator(expression: BinaryExpression, left: Evaluate, right: Evaluate): Evaluate {
  const { kind, span } = expression;
  const type = expression.left.type as SizedType;
  if (type.kind === 'real') {
    const apply = floatingOperators[kind];
    return (context) => rounded(apply(left(context) as number, right(context) as number), type);
  }
  if (expression.type.kind === 'boolean') {
    return type.bits === 64
      ? compileAddressComparison(expression, left, right)
      : compileNumeric(expression, numeric(left, span), numeric(right, span));
  }
  if (type.bits < 64) return compileArithmetic(expression, left, right);
  let [a, b]: Value[] = [];
  const ofIntegers = compileArithmetic(
    expression,
    () => a,
    () => b,
  );
  return (context) => {
    a = left(context);
    b = right(context);
    const result =
      a instanceof Pointer || b instanceof Pointer ? computeWithAddress(context, expression, a, b) : undefined;
    if (result === undefined) return ofIntegers(context);
    return result instanceof Pointer ? result : converted(context, result, type, span);
  };
}

function compileArithmetic(expression: BinaryExpression, left: Evaluate, right: Evaluate): Evaluate {
  const { kind, span } = expression;
  const type = expression.type as SizedType;
  const amount: Evaluate<Scalar> = (context) => {
    const count = numberIn(context, right(context), span);
    if (context.test(and(lessOrEqual(0, count), less(count, type.bits)), span)) return count;
    return context.fail('overflow', span, `${typeName(type)} cannot be shifted by ${context.integer(count, span)}`);
  };
  if (kind === 'modulo' && !type.unsigned && (expression.right.kind !== 'literal' || expression.right.value === -1)) {
    return signedRemainder(expression, numeric(left, span), numeric(right, span));
  }
  const second = kind === 'shiftLeft' || kind === 'shiftRight' ? amount : numeric(right, span);
  return fitting(expression, compileNumeric(expression, numeric(left, span), second));
}

/** A remainder overflows where its quotient does. */
function signedRemainder(expression: BinaryExpression, left: Evaluate<Scalar>, right: Evaluate<Scalar>): Evaluate {
  const [least] = rangeOf(expression.type as SizedType);
  return (context) => {
    const [a, b] = [left(context), right(context)];
    if (context.test(and(equal(a, least), equal(b, -1)), expression.span)) {
      context.fail('overflow', expression.span, `the quotient does not fit ${typeName(expression.type)}`);
    }
    return compileNumeric(
      expression,
      () => a,
      () => b,
    )(context);
  };
}

/** Of two values that may each be an address or an integer. */
function compileAddressComparison(expression: BinaryExpression, left: Evaluate, right: Evaluate): Evaluate {
  const { kind, span } = expression;
  if (kind === 'equal') return (context) => samePointer(left(context), right(context));
  if (kind === 'notEqual') return (context) => not(samePointer(left(context), right(context)));
  return compileNumeric(
    expression,
    (context) => orderOf(context, left(context), right(context), span),
    () => 0,
  );
}

/** Below 0 if the first is the lower. */
export function orderOf(context: Context, a: Value, b: Value, span: Span): Scalar {
  if (areApart(a, b)) context.cut(span, 'the addresses of two objects are ordered as integers other than uintptr_t');
  if (a instanceof Pointer && b instanceof Pointer) return comparePlaces(a, b);
  if (a instanceof Pointer && b === 0) return 1;
  return b instanceof Pointer && a === 0 ? -1 : subtract(numberIn(context, a, span), numberIn(context, b, span));
}

export function compileLoosePointerOperator(expression: BinaryExpression, left: Evaluate, right: Evaluate): Evaluate {
  if (expression.type.kind === 'boolean') return compileAddressComparison(expression, left, right);
  const { kind, span } = expression;
  const { target } = expression.left.type as PointerType;
  const [element, size] = [elementOf(target), compileSize(target)];
  const elements = (context: Context): number => size(context) / Math.max(1, sizeOf(element));
  if (expression.right.type.kind === 'pointer') {
    return (context) => {
      const [a, b] = [left(context), right(context)];
      if (a instanceof Pointer && b instanceof Pointer && a.block === b.block) {
        return Math.trunc(distance(a, b, element) / Math.max(1, elements(context))) + 0;
      }
      return a === b ? 0 : context.fail('invalid-pointer', span, 'the two pointers are not into the same array');
    };
  }
  return (context) => {
    const pointer = left(context);
    const count = Number(context.integer(numberIn(context, right(context), span), span));
    if (count === 0) return pointer;
    const signed = (kind === 'plus' ? count : -count) * elements(context);
    if (pointer instanceof Pointer) return advanced(context, pointer, signed, element, span);
    const holdsInteger = element.kind === 'void' && !isAddress(pointer);
    return holdsInteger ? add(pointer as Scalar, signed) : notAnObject(context, pointer, expression.left);
  };
}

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
