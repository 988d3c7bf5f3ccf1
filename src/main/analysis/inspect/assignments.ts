/** Which statement last gave a scalar its value, and which operands that value was computed from. */
import type { Frame } from '../../machine/process-state';
import { Stop } from '../../machine/stop';
import { sizeOf } from '../../machine/values/layout';
import {
  type Expression,
  type IntrinsicExpression,
  isLhs,
  isShared,
  type LhsExpression,
  operandsOf,
  rootOf,
} from '../../model/expression';
import { type InvocationStatement, type Statement, targetsOf } from '../../model/statement';
import { Term } from '../../model/term';
import type { Recording } from '../recording';
import { type Instant, type Moment, walk } from './moments';
import { isBlock, type Place, placeOf } from './place';

/** One scalar of an expression's value. */
export interface Part<E extends Expression = Expression> {
  readonly expression: E;
  readonly offset: number;
  /** Where that scalar is one of the C library's lists: the item that is meant, then the item of that, and so on. */
  readonly items?: readonly number[];
}

export interface Assignment extends Instant, Pick<Moment, 'statements'> {
  readonly pid: number;
  readonly statement: Statement;
  /** Which of the statement's targets holds the scalar, and where; null for a declaration or a parameter. */
  readonly target: Part<LhsExpression> | null;
  /** Null if the value comes from no expression, as with a receive or a choice. */
  readonly source: Part | null;
}

/** Where a scalar lies within a target, if it does. */
function partHolding(
  { execution, pid }: Moment,
  lhs: LhsExpression,
  frame: Frame,
  { root, offset }: Place,
): Part<LhsExpression> | null {
  const base = rootOf(lhs);
  const mayHold = isBlock(root)
    ? isShared(lhs as Expression)
    : base.kind === 'variable' && base.variable === root.variable && (!root.owner || frame.depth === root.depth);
  const target = mayHold ? placeOf(execution, lhs, pid!, frame) : null;
  if (!target || (isBlock(root) && target.root !== root)) return null;
  const within = offset - target.offset;
  return within >= 0 && within < sizeOf(target.type) ? { expression: lhs, offset: within } : null;
}

function assignmentAt(moment: Moment, place: Place): Assignment | undefined {
  const { step, instruction, statements, isPosition, pid, execution } = moment;
  const { root } = place;
  if (instruction === Infinity || (!isBlock(root) && root.pid !== pid)) return undefined;
  const frame = execution.process(pid!).frame!;
  const [statement] = frame.at.location.outgoing;
  const made = (target: Assignment['target'], expression: Expression | null | undefined): Assignment => {
    const source = expression ? { expression, offset: target?.offset ?? place.offset } : null;
    return { step, instruction, statements: statements + Number(isPosition), pid: pid!, statement, target, source };
  };
  switch (statement?.kind) {
    case undefined:
      return undefined;
    case 'declare': {
      const isHere =
        !isBlock(root) && statement.variable === root.variable && (!root.owner || frame.depth === root.depth);
      return isHere ? made(null, null) : undefined;
    }
    case 'invocation': {
      const isFormal = !isBlock(root) && root.variable.scope === 'formal' && frame.depth + 1 === root.depth;
      return isFormal ? made(null, statement.arguments[root.variable.index]) : undefined;
    }
    case 'return': {
      const { caller } = frame;
      const lhs =
        frame.at.owner !== execution.model.prologue &&
        (caller?.at.location.outgoing[0] as InvocationStatement | undefined)?.lhs;
      const target = lhs && partHolding(moment, lhs, caller!, place);
      return target ? made(target, statement.value) : undefined;
    }
    default: {
      const target = targetsOf(statement)
        .map((lhs) => partHolding(moment, lhs, frame, place))
        .findLast(Boolean);
      return target ? made(target, statement.kind === 'assignment' ? statement.rhs : null) : undefined;
    }
  }
}

/** The last one in the steps from `first` to `last` that lies before an instant. */
export function lastAssignment(
  recording: Recording,
  place: Place,
  first: number,
  last: number,
  before: Instant,
): Assignment | undefined {
  let latest: Assignment | undefined;
  // A statement that fails assigns nothing, and it is the last one of its step.
  let candidate: Assignment | undefined;
  walk(recording, first, last, (moment) => {
    if (candidate && !moment.execution.process(candidate.pid).stop) latest = candidate;
    if (moment.step === before.step && moment.instruction >= before.instruction) return true;
    candidate = assignmentAt(moment, place);
    return undefined;
  });
  return latest;
}

/** The operand from which an operation on the C library's lists takes a part of its result. */
function listSource(
  moment: Moment,
  { name, operands }: IntrinsicExpression,
  { offset, items = [] }: Part,
): Part | null {
  const { execution, pid } = moment;
  const index = (): number => execution.evaluate(operands[1], pid!, execution.process(pid!).frame) as number;
  const part = (operand: number, path: readonly number[], within = 0): Part | null =>
    operands[operand] ? { expression: operands[operand], offset: within, items: path } : null;
  const [item, ...deeper] = items;
  switch (name) {
    case 'item':
      return part(0, [index(), ...items]);
    case 'with':
      return item === index() ? part(2, deeper) : part(0, items);
    case 'slice':
      return part(0, [item + index(), ...deeper]);
    case 'listOf':
      return part(item, deeper);
    case 'box':
      return part(0, deeper, item);
    case 'unbox':
      return part(0, [offset, ...items]);
    default:
      return name === 'fixed' || name === 'math' ? part(operands.length > 1 ? 1 : 0, items) : null;
  }
}

/** The variables, elements and fields whose values go into a scalar. Indices and branches not taken do not. */
export function operandsBehind(moment: Moment, part: Part): Part<LhsExpression>[] {
  const { execution, pid } = moment;
  const { expression, items } = part;
  let { offset } = part;
  const behind = (inner: Expression, within = 0): Part<LhsExpression>[] =>
    operandsBehind(moment, { expression: inner, offset: within, items });
  if (isLhs(expression)) return [{ expression, offset, items }];
  switch (expression.kind) {
    case 'ifThenElse': {
      const { machine } = execution;
      const condition = execution.evaluate(expression.condition, pid!, execution.process(pid!).frame);
      if (condition instanceof Stop) return [];
      const holds = condition instanceof Term ? machine.environment.oracle.decide(condition) : condition !== 0;
      return behind(holds ? expression.then : expression.else, offset);
    }
    case 'aggregate':
      for (const member of expression.members) {
        if (offset < sizeOf(member.type)) return behind(member, offset);
        offset -= sizeOf(member.type);
      }
      return [];
    case 'addressOf': {
      const root = rootOf(expression.operand);
      return root.kind === 'dereference' ? behind(root.pointer) : [];
    }
    case 'intrinsic': {
      const source = listSource(moment, expression, part);
      return source ? operandsBehind(moment, source) : [];
    }
    case 'forall':
    case 'exists':
      return [];
    default:
      return operandsOf(expression).flatMap((operand) => behind(operand));
  }
}
