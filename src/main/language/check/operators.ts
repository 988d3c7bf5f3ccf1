/** The types that operators take and give. */
import type { Span } from '../../../common/source';
import type { BinaryExpression, Expression } from '../../model/expression';
import { binaryOperators } from '../../model/operators';
import type { Type } from '../../model/type';
import { withAddressOrder } from '../c/check/addresses';
import { arithmeticUnary } from '../c/check/arithmetic';
import { applyOperator, commonBranchType } from '../c/check/operators';
import { assign, reference, resultOf, temporary } from '../checked';
import { fail } from '../compile-error';
import { binary, unary } from './constants';
import { cast, convert, decay, isNull, readable, toInteger } from './conversions';
import type { Scope } from './scope';
import { booleanType, intType, isArithmetic, isIntegral, layoutOf, quote, realType, sameType } from './type-rules';

type Operator = BinaryExpression['kind'];

const comparisons = new Set<Operator>(['equal', 'notEqual', 'less', 'lessOrEqual', 'greater', 'greaterOrEqual']);
const onReals = new Set<Operator>(['plus', 'minus', 'times', 'divide', ...comparisons]);

function promoted(...types: Type[]): Type {
  return types.some((type) => type.kind === 'real') ? realType : intType;
}

/** The type that two pointers, or a pointer and 0, can both take. */
function commonPointer(left: Expression, right: Expression): Type | null {
  if (left.type.kind === 'pointer' && isNull(right)) return left.type;
  if (right.type.kind === 'pointer' && isNull(left)) return right.type;
  if (left.type.kind !== 'pointer' || right.type.kind !== 'pointer') return null;
  if (right.type.target.kind === 'void') return right.type;
  return left.type.target.kind === 'void' || sameType(left.type, right.type) ? left.type : null;
}

export function applyBinary(scope: Scope, kind: Operator, left: Expression, right: Expression, span: Span): Expression {
  if (kind === 'and' || kind === 'or') {
    return binary(kind, convert(scope, left, booleanType), convert(scope, right, booleanType), booleanType, span);
  }
  let result: Expression | null = null;
  if (scope.unit.c) {
    result = applyOperator(scope, kind, left, right, span);
    result &&= withAddressOrder(scope, result, span);
  } else if (isArithmetic(left.type) && isArithmetic(right.type)) {
    const equality = (kind === 'equal' || kind === 'notEqual') && sameType(left.type, right.type);
    const type = equality ? left.type : promoted(left.type, right.type);
    if (type.kind !== 'real' || onReals.has(kind)) {
      result = binary(kind, cast(left, type), cast(right, type), comparisons.has(kind) ? booleanType : type, span);
    }
  } else if (left.type.kind !== 'array' || right.type.kind !== 'array') {
    result = applyToPointers(scope, kind, readable(decay(scope, left)), readable(decay(scope, right)), span);
  }
  const { symbol } = binaryOperators[kind];
  return result ?? fail(span, `'${symbol}' does not apply to ${quote(left.type)} and ${quote(right.type)}`);
}

function applyToPointers(
  scope: Scope,
  kind: Operator,
  left: Expression,
  right: Expression,
  span: Span,
): Expression | null {
  if (comparisons.has(kind)) {
    const type = commonPointer(left, right);
    return type && binary(kind, convert(scope, left, type), convert(scope, right, type), booleanType, span);
  }
  if (kind === 'plus' && isIntegral(left.type) && right.type.kind === 'pointer') {
    return offsetFirst(toInteger(left), right, span);
  }
  if (left.type.kind !== 'pointer' || (kind !== 'plus' && kind !== 'minus')) return null;
  if (left.type.target.kind === 'void' || left.type.target.kind === 'function') return null;
  layoutOf(left.type.target, span);
  if (isIntegral(right.type)) return binary(kind, left, toInteger(right), left.type, span);
  return kind === 'minus' && sameType(left.type, right.type) ? binary(kind, left, right, intType, span) : null;
}

/** `i + p`. The IR wants the pointer on the left, but `i` is still evaluated first. */
export function offsetFirst(offset: Expression, pointer: Expression, span: Span): Expression {
  if (pointer.type.kind === 'pointer' && !pointer.type.loose) layoutOf(pointer.type.target, span);
  if (offset.kind === 'literal') return binary('plus', pointer, offset, pointer.type, span);
  const kept = reference(temporary(intType, offset.span), offset.span);
  const operands = [assign(kept, offset, span), binary('plus', pointer, kept, pointer.type, span)];
  return resultOf({ kind: 'sequence', operands }, pointer.type, span);
}

export function applyUnary(
  scope: Scope,
  kind: 'plus' | 'negate' | 'not' | 'bitNot',
  operand: Expression,
  span: Span,
): Expression {
  if (kind === 'not') return unary(kind, convert(scope, operand, booleanType), booleanType, span);
  if (scope.unit.c) return arithmeticUnary(kind, operand, span);
  if (kind === 'bitNot') return unary(kind, toInteger(operand), intType, span);
  if (!isArithmetic(operand.type)) fail(operand.span, `expected a number, but this is ${quote(operand.type)}`);
  const type = promoted(operand.type);
  return kind === 'plus' ? cast(operand, type) : unary(kind, cast(operand, type), type, span);
}

export function applyConditional(scope: Scope, condition: Expression, branches: Expression[], span: Span): Expression {
  const type = branchType(scope, branches[0], branches[1], span);
  const [then, otherwise] = branches.map((branch) => (type.kind === 'void' ? branch : convert(scope, branch, type)));
  if (condition.kind === 'literal') return condition.value === 0 ? otherwise : then;
  return { kind: 'ifThenElse', condition, then, else: otherwise, type, span };
}

function branchType(scope: Scope, a: Expression, b: Expression, span: Span): Type {
  const ofC = scope.unit.c && commonBranchType(scope, a, b);
  if (ofC) return ofC;
  if (sameType(a.type, b.type)) return a.type;
  if (isArithmetic(a.type) && isArithmetic(b.type)) return promoted(a.type, b.type);
  if (a.kind === 'aggregate' && b.kind === 'aggregate') return a.members.length > b.members.length ? a.type : b.type;
  const pointer = commonPointer(decay(scope, a), decay(scope, b));
  return pointer ?? fail(span, `the two sides of ':' are ${quote(a.type)} and ${quote(b.type)}`);
}
