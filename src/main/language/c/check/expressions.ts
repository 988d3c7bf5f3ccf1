/** The expressions that only C has. */
import { isLibrary } from '../../../../common/source';
import type { Expression } from '../../../model/expression';
import type { FunctionType, Type } from '../../../model/type';
import type * as ast from '../../ast';
import { unary } from '../../check/constants';
import { cast, convert, decay, readable } from '../../check/conversions';
import { discarded, expression } from '../../check/expressions';
import { declaredType, initialValue } from '../../check/initializers';
import type { Scope } from '../../check/scope';
import { blockIn } from '../../check/statements';
import { quote, sameType, voidType } from '../../check/type-rules';
import { resolveType } from '../../check/types';
import { action, assign, type Checked, evaluate, reference, resultOf, temporary } from '../../checked';
import { fail } from '../../compile-error';
import { cellType, doubleType, isNumber, promoted } from './arithmetic';
import { intrinsicCall } from './intrinsics';
import { after, withLengths } from './operators';

/** How an argument travels when no parameter says what it should be. */
export function promotedArgument(scope: Scope, node: ast.Expression): Expression {
  const value = readable(decay(scope, expression(scope, node)));
  if (value.type.kind === 'array' || value.type.kind === 'record') {
    fail(node.span, 'passing a struct where no parameter is declared is not supported');
  }
  return isNumber(value.type) ? cast(value, value.type.kind === 'real' ? doubleType : promoted(value.type)) : value;
}

export function listOfArguments(scope: Scope, given: readonly ast.Expression[], span: Expression['span']): Expression {
  const operands = given.map((node) => promotedArgument(scope, node));
  return { kind: 'intrinsic', name: 'listOf', operands, type: cellType, span };
}

export function invocation(
  callee: Expression,
  values: readonly Expression[],
  type: Type,
  span: Expression['span'],
): Expression {
  return action([callee, ...values], type, span, ([target, ...rest], result, wanted) => ({
    kind: 'invocation',
    lhs: wanted && type.kind !== 'void' ? result() : null,
    callee: target,
    arguments: rest,
  }));
}

export function call(scope: Scope, node: ast.Call): Expression {
  const { callee: written, span } = node;
  const isUndeclared = written.kind === 'name' && !scope.find(written.text);
  const special = isUndeclared && intrinsicCall(scope, written.text, node);
  if (special) return special;
  const implied = isUndeclared ? scope.unit.c!.functionWithoutBody(written, null) : null;
  const callee: Expression = implied
    ? { kind: 'function', function: implied, type: scope.pointerTo(implied.type), span: written.span }
    : expression(scope, written);
  const type = callee.type.kind === 'pointer' ? callee.type.target : callee.type;
  if (type.kind !== 'function') fail(written.span, `${quote(callee.type)} cannot be called`);
  return invocation(callee, argumentsFor(scope, type, node), type.result, span);
}

function argumentsFor(scope: Scope, type: FunctionType, { callee, arguments: given, span }: ast.Call): Expression[] {
  const named = type.parameters.slice(0, type.variadic ? -1 : undefined);
  if (given.length < named.length || (given.length > named.length && !type.variadic && !type.unspecified)) {
    const subject = callee.kind === 'name' ? `'${callee.text}'` : 'this function';
    const count = `${type.variadic ? 'at least ' : ''}${named.length} argument${named.length === 1 ? '' : 's'}`;
    fail(span, `${subject} takes ${count}, not ${given.length}`);
  }
  const values = named.map((parameter, i) => convert(scope, expression(scope, given[i]), parameter));
  const further = given.slice(named.length);
  return type.variadic
    ? [...values, listOfArguments(scope, further, span)]
    : [...values, ...further.map((node) => promotedArgument(scope, node))];
}

export function castOrLiteral(
  scope: Scope,
  { type: written, operand, span }: ast.Expression & { kind: 'cast' },
): Expression {
  if (operand.kind === 'list') {
    const name: ast.Name = { kind: 'name', text: '', span };
    const declared = declaredType(scope, { name, type: written, initializer: operand, span });
    const value = { ...(declared.value ?? initialValue(scope, operand, declared.type)), span };
    scope.unit.c!.compoundLiterals.add(value);
    return value;
  }
  const lengths: Checked[] = [];
  const type = resolveType(scope, written, scope.inFunction ? lengths : undefined);
  if (type.kind === 'void') {
    // `(void)name` only quiets a compiler, and reads nothing.
    const operands = operand.kind === 'name' && expression(scope, operand) ? [] : [discarded(scope, operand)];
    return resultOf({ kind: 'sequence', operands }, voidType, span);
  }
  const value = convert(scope, expression(scope, operand), type);
  // Pointers agree whatever their qualifiers and run-time lengths, yet it is the new ones that count from here on.
  const retyped = type.kind === 'pointer' && value.type !== type ? unary('cast', value, type, span) : value;
  return withLengths(lengths, { ...retyped, span });
}

/** GNU's `({ ...; value; })`. */
export function statementExpression(outer: Scope, { body, span }: ast.Block): Expression {
  const scope = outer.nested(span);
  const around = outer.around ?? fail(span, 'statements belong in a function');
  const last = body.at(-1);
  const valued = last?.kind === 'expression';
  const block = blockIn({ ...around, scope }, { kind: 'block', body: valued ? body.slice(0, -1) : body, span });
  if (!valued) return after(block, null, span);
  const value = decay(scope, discarded(scope, last.expression));
  const result = value.type.kind === 'void' ? null : reference(temporary(value.type, span), span);
  return after(
    { ...block, body: [...block.body, evaluate(result ? assign(result, value, last.span) : value)] },
    result,
    span,
  );
}

export function genericSelection(scope: Scope, node: ast.Expression & { kind: 'generic' }): Expression {
  const { type } = decay(scope, expression(scope, node.subject));
  const chosen =
    node.associations.find((candidate) => candidate.type && sameType(resolveType(scope, candidate.type), type)) ??
    node.associations.find((candidate) => !candidate.type) ??
    fail(node.span, `no case here is for ${quote(type)}`);
  return expression(scope, chosen.value);
}

/** A branch of the library that a constant rules out is not even checked, so that it brings in no functions. */
export function isRuledOut(condition: Expression, taken: boolean): boolean {
  return condition.kind === 'literal' && isLibrary(condition.span) && (condition.value !== 0) !== taken;
}
