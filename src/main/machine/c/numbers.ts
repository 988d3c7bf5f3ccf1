/** C's operators on numbers. Unsigned integers wrap, and a signed one that does not fit is the violation `overflow`. */
import type { Span } from '../../../common/source';
import { add, and, equal, less, lessOrEqual, negate, type Scalar, subtract } from '../../model/arithmetic';
import type { BinaryExpression, Expression, UnaryExpression } from '../../model/expression';
import { floatingOperators, isFloating, rangeOf, rounded, type SizedType, wrapped } from '../../model/fixed-width';
import type { Integer } from '../../model/numeric';
import { Term } from '../../model/term';
import { lowBits } from '../../model/term-bits';
import { typeName } from '../../model/type';
import type { Evaluate } from '../code/instruction';
import { compileNumeric } from '../code/operators';
import { textOf } from '../code/places';
import type { Context } from '../context';
import { Pointer, type Value } from '../values/value';
import { computeWithAddress } from './address-bits';
import { estimateAs } from './estimates';
import { compileAddressComparison } from './pointer-operators';
import { isAddress } from './pointers';

/** How an integer is kept in a pointer. */
export const pointerBits: SizedType = { kind: 'int', bits: 64 };

function isWithin(context: Context, value: Scalar, type: SizedType, span: Span): boolean {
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

export function numberIn(context: Context, value: Value, span: Span): Scalar {
  if (typeof value === 'object' && isAddress(value)) context.unsupported(span, 'computing with the bits of an address');
  return value as Scalar;
}

function numeric(evaluate: Evaluate, span: Span): Evaluate<Scalar> {
  return (context) => numberIn(context, evaluate(context), span);
}

export function overflow(context: Context, expression: Expression, value: Value): never {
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
