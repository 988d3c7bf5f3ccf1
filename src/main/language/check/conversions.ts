/** C's implicit conversions, made explicit. */
import type { Span } from '../../../common/source';
import { type Expression, isLhs, type LhsExpression, rootOf } from '../../model/expression';
import { isFixedWidth } from '../../model/fixed-width';
import type { ArrayType, Type } from '../../model/type';
import { isVisible } from '../../model/variable';
import { materialized, offsetFromNull, stringIn } from '../c/check/objects';
import { convert as convertInC } from '../c/check/operators';
import { effectOf } from '../checked';
import { fail } from '../compile-error';
import { binary, literal, unary } from './constants';
import type { Scope } from './scope';
import { booleanType, intType, isArithmetic, isIntegral, quote, requireCopyable, sameType } from './type-rules';

/** Taking the address of a private variable moves it into shared memory. */
export function addressOf(scope: Scope, operand: Expression, span: Span): Expression {
  if (scope.unit.c?.compoundLiterals.has(operand)) return addressOf(scope, materialized(scope, operand), span);
  if (!isLhs(operand) || effectOf(rootOf(operand)))
    fail(span, 'this value has no address; copy it to a variable first');
  if (operand.kind === 'dereference') return { ...operand.pointer, span };
  const offset = scope.unit.c && offsetFromNull(operand);
  if (offset !== null) return literal(offset, scope.pointerTo(operand.type), span);
  const root = rootOf(operand);
  if (root.kind === 'variable' && root.variable.scope !== 'shared' && !isVisible(root.variable)) {
    const { variable } = root;
    if (variable.scope === 'bound') fail(span, 'a bound variable has no address');
    if (scope.unit.sealed) fail(span, `'${variable.name}' has no address, because the program never takes it`);
    Object.assign(variable, variable.scope === 'formal' && { scope: 'local', temporary: false }, { escapes: true });
  }
  return { kind: 'addressOf', operand, type: scope.pointerTo(operand.type), span };
}

function firstElement(array: LhsExpression, type: ArrayType): LhsExpression {
  return { kind: 'subscript', array, index: literal(0, intType, array.span), type: type.element, span: array.span };
}

/** Where a pointer is wanted, an array stands for the address of its first element. */
export function decay(scope: Scope, value: Expression): Expression {
  if (value.type.kind !== 'array') return value;
  if (scope.unit.c) {
    const pointer = scope.pointerTo(value.type.element);
    const string = stringIn(value);
    if (string) return { ...string, type: pointer };
    if (value.kind === 'aggregate') return decay(scope, materialized(scope, value));
    // A flexible member has no element 0 as far as its type says.
    if (value.type.length === 0) return cast(addressOf(scope, value, value.span), pointer);
  }
  if (value.kind === 'ifThenElse') {
    const then = decay(scope, value.then);
    return { ...value, then, else: decay(scope, value.else), type: then.type };
  }
  if (value.kind === 'aggregate') fail(value.span, 'a string or list is not a pointer; put it in an array first');
  return addressOf(scope, isLhs(value) ? firstElement(value, value.type) : value, value.span);
}

export function isNull(value: Expression): boolean {
  return value.kind === 'literal' && value.value === 0 && (value.type.kind === 'int' || value.type.kind === 'pointer');
}

/** Checks that an expression has a value that can be copied. */
export function readable(value: Expression): Expression {
  if (value.type.kind === 'void') fail(value.span, 'this has no value');
  requireCopyable(value.type, value.span);
  return value;
}

export function cast(value: Expression, type: Type): Expression {
  return sameType(value.type, type) ? value : unary('cast', value, type, value.span);
}

/** Whether an array or record can be given to a place of this type. A string fits any array of `char` with room. */
export function fits(value: Expression, type: Type): boolean {
  if (stringIn(value)) return type.kind === 'array' && 'bits' in type.element && type.element.bits === 8;
  if (value.kind !== 'aggregate' || value.type.kind !== 'array' || type.kind !== 'array')
    return sameType(value.type, type);
  const hasRoom = typeof type.length === 'number' && value.members.length <= type.length;
  return sameType(value.type, type) || (hasRoom && value.type.element.kind === 'char' && type.element.kind === 'char');
}

/** As by assignment. */
export function convert(scope: Scope, given: Expression, type: Type): Expression {
  if (scope.unit.c) return convertInC(scope, given, type);
  const value = readable(type.kind === 'pointer' ? decay(scope, given) : given);
  const from = value.type;
  if (isArithmetic(from) && isArithmetic(type)) return cast(value, type);
  if (from.kind === 'pointer' && type.kind === 'boolean') {
    return binary('notEqual', value, literal(0, from, value.span), booleanType, value.span);
  }
  if (type.kind === 'pointer' && isNull(value)) return literal(0, type, value.span);
  if (from.kind === 'pointer' && type.kind === 'pointer' && [from, type].some(({ target }) => target.kind === 'void')) {
    return cast(value, type);
  }
  if (!fits(value, type)) fail(value.span, `expected ${quote(type)}, but this is ${quote(given.type)}`);
  return sameType(from, type) ? value : { ...value, type };
}

export function toInteger(value: Expression): Expression {
  if (!isIntegral(readable(value).type)) fail(value.span, `expected an integer, but this is ${quote(value.type)}`);
  return isFixedWidth(value.type) ? value : cast(value, intType);
}
