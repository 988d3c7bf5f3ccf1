/**
 * Lowers expressions so that each statement has at most one visible action. Shared reads and effects are hoisted into
 * statements of their own, from left to right, and what is left is an expression over private variables. An operand to
 * the left of a hoisted one is pinned in a temporary first: that keeps errors in order, and lets a search forget the
 * values that it was computed from.
 */
import {
  type Expression,
  isLhs,
  type LhsExpression,
  operandsOf,
  rootOf,
  type VariableExpression,
} from '../../model/expression';
import { effectOf, isTemporary, reference, temporary } from '../checked';
import { branch, branchInto, shortCircuits } from './conditions';
import { perform } from './effects';
import type { Graph } from './graph';
import {
  hasEffects,
  indicesOf,
  isPrivateVariable,
  isSettled,
  isStep,
  type Needs,
  needsOf,
  withIndices,
  withOperands,
} from './operands';

export function readsInPlace(graph: Graph): boolean {
  return graph.regions.length > 0;
}

/** Whether meeting these needs takes statements. */
export function hoists(graph: Graph, needs: Needs): boolean {
  return (readsInPlace(graph) ? needs & hasEffects : needs) !== 0;
}

export function freshTemporary({
  type,
  span,
  copied,
}: Pick<Expression, 'type' | 'span' | 'copied'>): VariableExpression {
  return { ...reference(temporary(type, span), span), copied };
}

export function store(graph: Graph, lhs: LhsExpression, rhs: Expression, span = rhs.span): void {
  graph.emit({ kind: 'assignment', lhs, rhs }, span);
}

export function copy(graph: Graph, lowered: Expression): VariableExpression {
  const kept = freshTemporary(lowered);
  store(graph, kept, lowered);
  return kept;
}

/** Evaluates a lowered expression now, unless it makes no difference after code that has the `later` needs. */
export function pin(graph: Graph, lowered: Expression, later: Needs): Expression {
  const canWait =
    isSettled(lowered) ||
    (isPrivateVariable(lowered) && !(graph.undefinedAtFirst.has(lowered.variable) ? later : later & hasEffects));
  return canWait ? lowered : copy(graph, lowered);
}

/** Lowers operands in order. `later` is what will be lowered before they are used. */
export function values(graph: Graph, operands: readonly Expression[], later: Needs = 0): Expression[] {
  const after = new Array<Needs>(operands.length);
  for (let i = operands.length - 1, needs = later; i >= 0; needs |= needsOf(operands[i--])) after[i] = needs;
  return operands.map((operand, i) => {
    const lowered = value(graph, operand);
    return hoists(graph, after[i]) ? pin(graph, lowered, after[i]) : lowered;
  });
}

/** Lowers the indices of a place without reading it. */
export function place(graph: Graph, lhs: LhsExpression, later: Needs = 0): LhsExpression {
  const root = rootOf(lhs);
  let computed: LhsExpression | null = null;
  if (effectOf(root)) {
    const whole = value(graph, root);
    computed = whole.kind === 'variable' && isTemporary(whole.variable) ? whole : copy(graph, whole);
  }
  return withIndices(lhs, values(graph, indicesOf(lhs), later), computed);
}

/** `target` is a private variable that may receive the result directly. It has done so if it is returned. */
export function value(graph: Graph, expression: Expression, target?: VariableExpression): Expression {
  if (!hoists(graph, needsOf(expression))) return expression;
  const effect = effectOf(expression);
  if (effect) return perform(graph, effect, expression, target ?? freshTemporary(expression)) ?? expression;
  if (shortCircuits(graph, expression)) return branchInto(graph, expression, target ?? freshTemporary(expression));
  if (expression.kind === 'addressOf') return { ...expression, operand: place(graph, expression.operand) };
  let lowered: Expression;
  if (isLhs(expression)) lowered = place(graph, expression);
  else if (expression.kind === 'ifThenElse') lowered = { ...expression, condition: value(graph, expression.condition) };
  else lowered = withOperands(expression, values(graph, operandsOf(expression)));
  if (!isStep(lowered) || readsInPlace(graph)) return lowered;
  const result = target ?? freshTemporary(expression);
  store(graph, result, lowered);
  return result;
}

export function valueInto(
  graph: Graph,
  expression: Expression,
  target: VariableExpression,
  span = expression.span,
): void {
  const lowered = value(graph, expression, target);
  if (lowered !== target) store(graph, target, lowered, span);
}

/** Evaluates an expression for its effects, its steps and its errors. */
export function discard(graph: Graph, expression: Expression): void {
  const effect = effectOf(expression);
  if (effect) {
    perform(graph, effect, expression, null);
  } else if (expression.kind === 'ifThenElse') {
    branch(
      graph,
      expression.condition,
      () => discard(graph, expression.then),
      () => discard(graph, expression.else),
    );
  } else {
    pin(graph, value(graph, expression), 0);
  }
}
