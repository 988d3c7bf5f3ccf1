/**
 * Finds the locals whose values are only ever printed as numbers. A search prints nothing, so it may forget which number
 * such a local holds. That makes threads alike that differ only in the id with which they log.
 */
import { isLibrary } from '../../../common/source';
import type { Expression } from '../../model/expression';
import type { ModelFunction } from '../../model/model';
import type { InvocationStatement } from '../../model/statement';
import { Usage, usageAt } from '../code/liveness';
import { convertEach } from './format';

const known = new WeakMap<ModelFunction, readonly number[]>();

/** Their slots. */
export function printedOnly(owner: ModelFunction): readonly number[] {
  if (known.has(owner)) return known.get(owner)!;
  // A recursive call is taken to need all its arguments.
  known.set(owner, []);
  const [printed, needed] = [new Set<number>(), new Set<number>()];
  for (const location of isLibrary(owner.span) ? [] : owner.locations) {
    const [statement] = location.outgoing;
    const usage = statement?.kind === 'invocation' ? usageOfCall(statement, printed) : usageAt(location);
    for (const slot of usage.reads) needed.add(slot);
  }
  const slots = [...printed].filter((slot) => !needed.has(slot));
  known.set(owner, slots);
  return slots;
}

/** Leaves out the locals that the call only prints, and adds them to `printed`. */
function usageOfCall(call: InvocationStatement, printed: Set<number>): Usage {
  const usage = new Usage();
  usage.expression(call.callee);
  if (call.lhs) usage.target(call.lhs);
  for (const [argument, isPrinted] of argumentsOf(call)) {
    const slot = isPrinted ? slotIn(argument) : null;
    if (slot === null) usage.expression(argument);
    else printed.add(slot);
  }
  return usage;
}

/** Each with whether the callee only prints it. */
function argumentsOf({ callee, arguments: given, lhs }: InvocationStatement): [Expression, boolean][] {
  const target = callee.kind === 'function' ? callee.function : null;
  const [format, list] = given.slice(-2);
  const isPrintf = target && isLibrary(target.span) && /^f?printf$/.test(target.name);
  if (!isPrintf || lhs || format.kind !== 'string' || list.kind !== 'intrinsic' || list.name !== 'listOf') {
    return given.map((argument, i) => [argument, target !== null && printedOnly(target).includes(i)]);
  }
  const numbers = new Set<number>();
  convertEach(
    Buffer.from(format.codes).toString('latin1'),
    () => 0,
    ({ letter, index }) => {
      if (/[cdiopuxX]/.test(letter)) numbers.add(index);
      return '';
    },
  );
  const leading = given.slice(0, -1).map((argument): [Expression, boolean] => [argument, false]);
  return [...leading, ...list.operands.map((item, i): [Expression, boolean] => [item, numbers.has(i)])];
}

/** The local that an expression gives, through casts that cannot fail. */
function slotIn(expression: Expression): number | null {
  if (expression.kind === 'cast') {
    return expression.type.kind === 'int' && expression.operand.type.kind !== 'real'
      ? slotIn(expression.operand)
      : null;
  }
  if (expression.kind !== 'variable') return null;
  const { scope, index } = expression.variable;
  return scope === 'local' || scope === 'formal' ? index : null;
}
