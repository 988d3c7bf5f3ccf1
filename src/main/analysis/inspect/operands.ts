/** The values that the statement at which a process stands looks at without taking a step. */
import type { Span } from '../../../common/source';
import { isTemporary } from '../../language/checked';
import type { Execution } from '../../machine/execution';
import type { Frame } from '../../machine/process-state';
import { Stop } from '../../machine/stop';
import {
  type Expression,
  isLhs,
  isShared,
  type LhsExpression,
  operandsOf,
  type QuantifierExpression,
  rootOf,
} from '../../model/expression';
import { inputsOf, type Location, targetsOf } from '../../model/statement';
import { isAggregate } from '../../model/type';
import type { Variable } from '../../model/variable';
import { valueText } from '../text/value-text';
import { sourceText } from '../words';
import { isHidden } from './place';

/** A process, or with pid -1 a property, at a statement. */
export interface Standpoint {
  readonly execution: Execution;
  readonly pid: number;
  readonly frame: Frame;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.from <= inner.from && inner.to <= outer.to;
}

/** Lowering may have spread the source statement over several locations. A process that has failed never got to the later ones. */
function locationsAt({ execution, pid, frame }: Standpoint): Location[] {
  const { owner, location } = frame.at;
  const reached = execution.processes[pid]?.stop ? owner.locations.slice(0, location.index + 1) : owner.locations;
  return reached.filter(({ span }) => contains(location.span, span) && contains(span, location.span));
}

function expressionsOf({ condition, outgoing }: Location): Expression[] {
  const operands = outgoing.flatMap((statement) => [
    ...targetsOf(statement).flatMap(operandsOf),
    ...inputsOf(statement),
  ]);
  return condition ? [condition, ...operands] : operands;
}

/** The outermost quantifiers within an expression that were decided by the value which their variable still has. */
export function decidedIn(where: Standpoint, expression: Expression): QuantifierExpression[] {
  if (expression.kind !== 'forall' && expression.kind !== 'exists') {
    return operandsOf(expression).flatMap((operand) => decidedIn(where, operand));
  }
  const [applies, holds] = [expression.range, expression.body].map((part) =>
    where.execution.evaluate(part, where.pid, where.frame),
  );
  const decides = holds instanceof Stop || holds === Number(expression.kind === 'exists');
  return expression.bounds && applies === 1 && decides ? [expression] : [];
}

/** The variable of a quantifier that runs as a loop, if this is that loop's test, which spans the whole quantifier. */
function counterOf({ condition }: Location): Variable | undefined {
  const left = condition?.kind === 'lessOrEqual' && condition.left;
  const isCounter = left && left.kind === 'variable' && contains(left.span, left.variable.span);
  return isCounter && isTemporary(left.variable) && !left.variable.name.startsWith('$') ? left.variable : undefined;
}

/** The bound variables whose values have decided the statement's quantifiers, outermost first. */
export function witnessesAt(where: Standpoint): Variable[] {
  const within = (expression: Expression): Variable[] =>
    decidedIn(where, expression).flatMap(({ variable, body }) => [variable, ...within(body)]);
  const witnesses: Variable[] = [];
  for (const location of locationsAt(where)) {
    const counter = counterOf(location);
    // A loop that has run out had no witness, and those of the loops within it are left over from its last turn.
    if (counter && where.execution.evaluate(location.condition!, where.pid, where.frame) !== 1) break;
    witnesses.push(...(counter ? [counter] : expressionsOf(location).flatMap(within)));
  }
  return [...new Set(witnesses)];
}

/** "i = 2" for each. */
export function witnessTexts({ frame }: Standpoint, witnesses: readonly Variable[]): string[] {
  return witnesses.map(({ name, index, type }) => `${name} = ${valueText({ value: frame.slots[index], type })}`);
}

/** The scalars among them. One that depends on a bound variable counts only if that is among the `witnesses`. */
export function privateOperandsAt(where: Standpoint, witnesses: readonly Variable[] = []): LhsExpression[] {
  const hasOneValue = (expression: Expression): boolean =>
    expression.kind === 'variable'
      ? expression.variable.scope !== 'bound' || witnesses.includes(expression.variable)
      : operandsOf(expression).every(hasOneValue);
  const within = (expression: Expression): LhsExpression[] => {
    const inner = operandsOf(expression).flatMap(within);
    if (!isLhs(expression) || isShared(expression as Expression) || isAggregate(expression.type)) return inner;
    const root = rootOf(expression);
    const isUnnamed = root.kind === 'variable' && (isHidden(root.variable) || root.variable.scope === 'bound');
    return isUnnamed || !hasOneValue(expression) ? inner : [expression, ...inner];
  };
  return locationsAt(where).flatMap(expressionsOf).flatMap(within);
}

/** "ticket = 1" for each. */
export function operandTexts({ execution, pid, frame }: Standpoint, operands: readonly LhsExpression[]): string[] {
  return operands.flatMap((operand) => {
    const value = execution.evaluate(operand, pid, frame);
    if (value instanceof Stop) return [];
    return `${sourceText(execution.model, operand.span)} = ${valueText({ ...operand, value })}`;
  });
}
