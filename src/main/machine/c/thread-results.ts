/** A thread that keeps its result must use its pid, which costs a search its symmetry. Most programs never ask for one. */
import { isLibrary } from '../../../common/source';
import type { Expression } from '../../model/expression';
import type { Model } from '../../model/model';
import type { Statement } from '../../model/statement';

const known = new WeakMap<Model, boolean>();

/** Whether any call of `pthread_join` may be given a place for the result. */
export function takesResults(model: Model): boolean {
  if (!known.has(model)) {
    const locations = model.functions.flatMap((owner) => owner.locations);
    known.set(model, locations.flatMap(({ outgoing }) => outgoing).some(mayTakeResult));
  }
  return known.get(model)!;
}

function mayTakeResult(statement: Statement): boolean {
  if (statement.kind !== 'invocation' || statement.arguments.length < 2) return false;
  const { callee, span } = statement;
  const mayJoin = callee.kind === 'function' ? callee.function.name === 'pthread_join' : !isLibrary(span);
  return mayJoin && !isNull(statement.arguments[1]);
}

function isNull(expression: Expression): boolean {
  if (expression.kind === 'cast') return isNull(expression.operand);
  return expression.kind === 'literal' && expression.value === 0;
}
