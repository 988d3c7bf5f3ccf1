/** Two writes of one place with no sequence point between them are undefined: no order says what a compiler does. */
import { type Expression, type LhsExpression, operandsOf } from '../../../model/expression';
import { effectOf, partsOf } from '../../checked';
import { fail } from '../../compile-error';

interface Writes {
  readonly all: readonly LhsExpression[];
  /** Those that need not be over when the expression has its value. */
  readonly pending: readonly LhsExpression[];
}

function areAlike(a: Expression, b: Expression): boolean {
  if (a.kind === 'variable') return b.kind === a.kind && a.variable === b.variable;
  if (a.kind === 'literal') return b.kind === a.kind && a.value === b.value;
  if (a.kind === 'recordNavigation') return b.kind === a.kind && a.field === b.field && areAlike(a.record, b.record);
  const [ours, theirs] = [operandsOf(a), operandsOf(b)];
  const isComparable = a.kind === b.kind && ours.length > 0 && ours.length === theirs.length;
  return isComparable && ours.every((operand, i) => areAlike(operand, theirs[i]));
}

function refuseAmong(target: LhsExpression, others: readonly LhsExpression[]): void {
  if (others.some((other) => areAlike(target, other)))
    fail(target.span, 'this is modified twice with no sequence point in between, which C leaves undefined');
}

export function refuseDoubleWrites(expression: Expression): Writes {
  const effect = effectOf(expression);
  const parts = partsOf(expression).map(refuseDoubleWrites);
  const all = parts.flatMap((part) => part.all);
  const pendingFrom = (first: number): LhsExpression[] => parts.slice(first).flatMap((part) => part.pending);
  const kind = effect?.kind ?? expression.kind;
  if (kind === 'aggregate') return { all, pending: [] };
  if (kind === 'sequence') return { all, pending: pendingFrom(-1) };
  if (kind === 'and' || kind === 'or' || kind === 'ifThenElse') return { all, pending: pendingFrom(1) };
  let earlier = 0;
  for (const part of parts) {
    for (const target of part.all) refuseAmong(target, all.slice(0, earlier));
    earlier += part.all.length;
  }
  const pending = kind === 'action' ? [] : pendingFrom(0);
  if (effect?.kind !== 'assign' || effect.target.type.volatile) return { all, pending };
  refuseAmong(effect.target, pending);
  return { all: [...all, effect.target], pending: [...pending, effect.target] };
}
