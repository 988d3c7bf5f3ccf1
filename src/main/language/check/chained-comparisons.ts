import type * as ast from '../ast';
import { fail } from '../compile-error';
import type { Scope } from './scope';

type Binary = Extract<ast.Expression, { kind: 'binary' }>;

function isOrdering(node: ast.Expression): node is Binary {
  return node.kind === 'binary' && ['less', 'lessOrEqual', 'greater', 'greaterOrEqual'].includes(node.operator);
}

/**
 * C reads `0 <= i < n` as `(0 <= i) < n`. In a property or a range, where people write mathematics, that would be a
 * claim that always holds.
 */
export function refuseChainedComparison(scope: Scope, node: ast.Expression): void {
  if (node.kind === 'unary') return refuseChainedComparison(scope, node.operand);
  if (node.kind !== 'binary') return;
  const { left, right, span } = node;
  const isChain = isOrdering(node) && isOrdering(left) && left.span.from === left.left.span.from;
  if (!isChain) return [left, right].forEach((operand) => refuseChainedComparison(scope, operand));
  const { source } = scope.unit;
  const [first, second] = [left.span, { ...span, from: left.right.span.from }].map((part) => source.excerpt(part));
  fail(span, `comparisons do not chain, as in C; write '${first} && ${second}'`);
}
