import { keywords } from '../../../common/grammar/words';
import type { Span } from '../../../common/source';
import type { Expression } from '../../model/expression';
import type { Type } from '../../model/type';
import type * as ast from '../ast';
import { call as callInC, castOrLiteral, genericSelection, statementExpression } from '../c/check/expressions';
import { sizeInBytes, stringLiteral } from '../c/check/objects';
import { assignAtomically, withLengths } from '../c/check/operators';
import { assign, type Checked, reference, resultOf, temporary } from '../checked';
import { fail } from '../compile-error';
import { codePoints } from '../syntax/literals';
import { builtins } from './builtins';
import { call } from './calls';
import { literal } from './constants';
import { addressOf, convert, decay, readable, toInteger } from './conversions';
import { initialValue } from './initializers';
import { refuseChainedComparison } from './chained-comparisons';
import { foreignNames } from './foreign-names';
import { applyBinary, applyConditional, applyUnary } from './operators';
import { assignable, dereference, field, place, subscript } from './places';
import { quantifier } from './quantifiers';
import type { Scope } from './scope';
import {
  booleanType,
  charType,
  intType,
  isArithmetic,
  layoutOf,
  quote,
  runTimeLengths,
  unqualified,
} from './type-rules';
import { resolveType } from './types';

/** The result may be `void`, or something that cannot be read: `convert` and `readable` check that. */
export function expression(scope: Scope, node: ast.Expression): Expression {
  return scope.unit.depth.within(node.span, () => check(scope, node, node.span));
}

/** An expression that is evaluated for its effects alone. */
export function discarded(scope: Scope, node: ast.Expression): Expression {
  const value = expression(scope, node);
  if (value.type.kind === 'void') return value;
  return readable(scope.unit.c ? decay(scope, value) : value);
}

export function condition(scope: Scope, node: ast.Expression): Expression {
  return convert(scope, expression(scope, node), booleanType);
}

/** The condition of a property, of an input, or of a quantifier. */
export function claim(scope: Scope, node: ast.Expression): Expression {
  const checked = condition(scope, node);
  refuseChainedComparison(scope, node);
  return checked;
}

export function integerValue(scope: Scope, node: ast.Expression): Expression {
  return toInteger(expression(scope, node));
}

export function constantInteger(scope: Scope, node: ast.Expression, what: string): number {
  const value = integerValue(scope, node);
  if (value.kind !== 'literal') fail(node.span, `${what} must be a constant`);
  return typeof value.value === 'number' ? value.value : fail(node.span, `${what} is too large`);
}

function check(scope: Scope, node: ast.Expression, span: Span): Expression {
  switch (node.kind) {
    case 'name':
      return name(scope, node);
    case 'number':
      return literal(node.value, { kind: node.type }, span);
    case 'constant':
      return literal(node.value, node.type, span);
    case 'statements':
      return statementExpression(scope, node.body);
    case 'generic':
      return genericSelection(scope, node);
    case 'string': {
      if (scope.unit.c) return stringLiteral(scope, node.text, span);
      const members = codePoints(node.text).map((code) => literal(code, charType, span));
      return {
        kind: 'aggregate',
        members,
        type: { kind: 'array', element: charType, length: members.length + 1 },
        span,
      };
    }
    case 'unary':
      return unaryOperation(scope, node);
    case 'binary':
      // C's way to give an assertion a message.
      if (node.operator === 'and' && node.right.kind === 'string' && !scope.unit.c) return condition(scope, node.left);
      return applyBinary(scope, node.operator, expression(scope, node.left), expression(scope, node.right), span);
    case 'conditional': {
      const test = condition(scope, node.condition);
      return applyConditional(scope, test, [expression(scope, node.then), expression(scope, node.else)], span);
    }
    case 'assignment':
      return assignment(scope, node);
    case 'comma': {
      const operands = node.operands.map((operand) => discarded(scope, operand));
      return resultOf({ kind: 'sequence', operands }, unqualified(operands[operands.length - 1].type), span);
    }
    case 'subscript':
      return subscript(scope, node.array, node.index, span);
    case 'field':
      return field(scope, node.record, node.name, node.arrow, span);
    case 'call':
      return (scope.unit.c ? callInC : call)(scope, node);
    case 'cast':
      if (scope.unit.c) return castOrLiteral(scope, node);
      return explicitCast(scope, resolveType(scope, node.type), node.operand, span);
    case 'sizeof':
      return sizeOf(scope, node.operand, span);
    case 'forall':
    case 'exists':
      return quantifier(scope, node);
    case 'type':
      return fail(span, 'expected a value, but this is a type');
    case 'any':
      return fail(span, "'any' belongs in the source or tag of 'recv'");
  }
}

function name(scope: Scope, node: ast.Name): Expression {
  const { text, span } = node;
  const alias = scope.aliasOf(text);
  if (alias) return expression(scope, alias);
  const meaning = scope.lookUp(node);
  switch (meaning?.kind) {
    case 'variable': {
      const known = scope.unit.constants.get(meaning.variable);
      return known?.kind === 'literal' ? { ...known, span } : reference(meaning.variable, span);
    }
    case 'constant':
      return { ...meaning.value, span };
    case 'function':
      return { kind: 'function', function: meaning.function, type: scope.pointerTo(meaning.function.type), span };
    case 'process':
      if (!meaning.single) fail(span, `'${text}' is a family of processes; name one, as in '${text}[0]'`);
      return { kind: 'member', family: meaning.family, index: literal(0, intType, span), type: intType, span };
    case 'type':
      return fail(span, `expected a value, but '${text}' is a type`);
    case undefined:
      if (scope.unit.c) return scope.unknown('name', node);
      if (builtins.has(text)) fail(span, `'${text}' is built in, and can only be called`);
      if (foreignNames.has(text) && !scope.unit.sealed) fail(span, `unknown name '${text}': ${foreignNames.get(text)}`);
      return scope.unknown('name', node, [...builtins.keys(), ...keywords]);
  }
}

function unaryOperation(scope: Scope, { operator, operand, span }: ast.Unary): Expression {
  // The library's macros write `*&v`, which must not move `v` into shared memory.
  const pointer = (operand.kind === 'name' && scope.aliasOf(operand.text)) || operand;
  const cancels = operator === 'dereference' && pointer.kind === 'unary' && pointer.operator === 'addressOf';
  if (cancels && scope.unit.c) return place(scope, pointer.operand);
  if (operator === 'dereference') return dereference(scope, expression(scope, operand), span);
  if (operator !== 'addressOf') return applyUnary(scope, operator, expression(scope, operand), span);
  const target = place(scope, operand);
  return target.kind === 'function' ? target : addressOf(scope, target, span);
}

function assignment(scope: Scope, node: ast.Assignment): Expression {
  const { operator, postfix, span } = node;
  const target = assignable(scope, node.target);
  const operand = expression(scope, node.value);
  const { c } = scope.unit;
  if (target.type.atomic && (operator || c?.buffersStores)) return assignAtomically(scope, node, target, operand);
  if (!operator) return assign(target, convert(scope, operand, target.type), span);
  if (target.type.kind === 'array' || !(isArithmetic(readable(operand).type) || operand.type.kind === 'semaphore')) {
    fail(span, `${quote(target.type)} cannot be updated with ${quote(operand.type)}`);
  }
  const previous = temporary(target.type, target.span);
  const value = convert(
    scope,
    applyBinary(scope, operator, reference(previous, target.span), operand, span),
    target.type,
  );
  return resultOf({ kind: 'assign', target, value, previous, postfix }, target.type, span);
}

function explicitCast(scope: Scope, type: Type, operand: ast.Initializer, span: Span): Expression {
  if (operand.kind === 'list') return initialValue(scope, operand, type);
  if (type.kind === 'void') return resultOf({ kind: 'sequence', operands: [discarded(scope, operand)] }, type, span);
  return { ...convert(scope, expression(scope, operand), type), span };
}

/** The type that an operand names, if it is a type's name or is written as a type. */
export function typeOperand(scope: Scope, node: ast.Expression, kept?: Checked[]): Type | null {
  if (node.kind === 'type') return resolveType(scope, node.type, kept);
  const meaning = node.kind === 'name' ? scope.lookUp(node) : undefined;
  return meaning?.kind === 'type' ? meaning.type : null;
}

/** In MiniMP it counts scalars, which have no bytes, so that `sizeof a / sizeof a[0]` works. */
function sizeOf(scope: Scope, operand: ast.Expression, span: Span): Expression {
  const lengths: Checked[] = [];
  const type = typeOperand(scope, operand, lengths) ?? expression(scope, operand).type;
  if (scope.unit.c) return withLengths(lengths, sizeInBytes(type, span));
  if (runTimeLengths(type).length > 0) fail(span, "'sizeof' needs an array of constant length");
  return literal(layoutOf(type, span).cells, intType, span);
}
