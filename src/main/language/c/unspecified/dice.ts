/**
 * `rand() % 3` that decides a branch or an index becomes `choose(3)`. As an input, each throw would multiply the number
 * of whole searches, while the states after a choice can meet again.
 */
import { isLibrary } from '../../../../common/source';
import { type Expression, operandsOf } from '../../../model/expression';
import type { Variable } from '../../../model/variable';
import { literal } from '../../check/constants';
import { type Action, type Checked, effectOf } from '../../checked';
import { intType } from '../check/arithmetic';
import { actionOf, expressionsOf, partsIn, valuesGiven } from './statements';

/** A value that is kept in a variable tells states apart for longer. */
const mostSides = { atOnce: 100, kept: 16 };

/** An expression and what it is computed from, but not the arguments of its calls. */
function termsOf(expression: Expression): Expression[] {
  return [expression, ...operandsOf(expression).flatMap(termsOf)];
}

function decisionsIn(node: Checked): Expression[] {
  const tests = expressionsOf(node).filter(([key]) => key === 'condition' || key === 'subject');
  const inner = partsIn(node).flatMap((part) => {
    if (part.kind === 'ifThenElse') return [part.condition];
    if (part.kind === 'plus' && part.type.kind === 'pointer') return [part.right];
    return part.kind === 'subscript' ? [part.index] : [];
  });
  return [...tests.map(([, test]) => test), ...inner];
}

function throwInstead(term: Expression, most: number): void {
  if (term.kind !== 'modulo' || term.right.kind !== 'literal') return;
  const [sides, drawn] = [Number(term.right.value), term.left.kind === 'cast' ? term.left.operand : term.left];
  const call = actionOf(drawn);
  const callee = call?.kind === 'invocation' && call.callee.kind === 'function' ? call.callee.function : null;
  if (!callee || !isLibrary(callee.span) || !['rand', 'rand_r', 'random', 'lrand48'].includes(callee.name)) return;
  if (sides < 1 || sides > most) return;
  const count = literal(sides, intType, term.span);
  const statement: Action['statement'] = (_, result) => ({ kind: 'choose', lhs: result(), count });
  Object.assign(effectOf(drawn)!, { statement });
}

/** Takes the statements of one function. */
export function throwDice(statements: readonly Checked[]): void {
  const deciding = statements.flatMap(decisionsIn).flatMap(termsOf);
  for (const term of deciding) throwInstead(term, mostSides.atOnce);
  const variables = new Set<Variable>(deciding.flatMap((term) => (term.kind === 'variable' ? [term.variable] : [])));
  const given = statements.flatMap((node) => valuesGiven(node, (variable) => variables.has(variable)));
  for (const term of given.flatMap(termsOf)) throwInstead(term, mostSides.kept);
}
