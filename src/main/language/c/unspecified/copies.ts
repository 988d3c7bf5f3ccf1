/**
 * A value that was never given does no harm while it is only moved about or printed, and real programs do both. These
 * reads are marked, so that `uninitialized` is reported where such a value decides a branch, an address or a result.
 */
import { isLibrary } from '../../../../common/source';
import { type Expression, isLhs, type LhsExpression, rootOf } from '../../../model/expression';
import { type Checked, type Draft, effectOf, reference } from '../../checked';
import { actionOf, partsIn } from './statements';

function mark(value: Expression): boolean {
  if (value.kind === 'aggregate') value.members.forEach(mark);
  const isCopy = value.kind === 'cast' ? mark(value.operand) : isLhs(value) && !effectOf(value);
  if (isCopy) (value as Draft<Expression>).copied = true;
  return isCopy;
}

/** A later finding could not name a temporary, or a variable of one of the library's macros. */
function isProgramsOwn(target: LhsExpression): boolean {
  const root = rootOf(target);
  return root.kind !== 'variable' || !root.variable.name.startsWith('$');
}

function markArguments(expression: Expression): void {
  const call = actionOf(expression);
  if (call?.kind !== 'invocation' || call.callee.kind !== 'function') return;
  const { name, span } = call.callee.function;
  const further = call.arguments.at(-1);
  if (!isLibrary(span)) call.arguments.forEach(mark);
  else if (['printf', 'fprintf'].includes(name) && further?.kind === 'intrinsic') further.operands.forEach(mark);
}

export function markCopies(node: Checked): void {
  const effect = node.kind === 'evaluate' ? effectOf(node.expression) : null;
  if (effect?.kind === 'assign' && !effect.previous && isProgramsOwn(effect.target)) mark(effect.value);
  if (node.kind === 'declare' && node.value && isProgramsOwn(reference(node.variable, node.span))) mark(node.value);
  if (node.kind === 'return' && node.value) mark(node.value);
  partsIn(node).forEach(markArguments);
}
