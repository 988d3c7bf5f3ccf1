/**
 * Breakpoints hit at the same positions whichever way one travels. A line hits just before its statement runs, which
 * for a step may be long after its process came to it. A watchpoint hits just after the change.
 */
import type { Breakpoint } from '../../../common/debugger';
import { CompileError } from '../../language/compile';
import { compileType } from '../../machine/code/types';
import type { Execution } from '../../machine/execution';
import type { Frame, ProcessState } from '../../machine/process-state';
import { Stop } from '../../machine/stop';
import type { Value } from '../../machine/values/value';
import { sameValue } from '../../machine/values/value-table';
import { Term } from '../../model/term';
import type { Type } from '../../model/type';
import type { Recording } from '../recording';
import { valueText } from '../text/value-text';
import type { Moment } from './moments';
import { problemOf, type Site, type UserExpressions } from './watch';

export interface Hit {
  readonly pid: number | null;
  readonly text: string;
}

/** Is shown consecutive positions, and says at which ones its breakpoint hits. */
export type Detector = (moment: Moment) => Hit | undefined;

type Of<Kind> = Extract<Breakpoint, { kind: Kind }>;

export function isAtStatement({ status, phase, frame }: ProcessState): boolean {
  return status === 'running' && phase === 0 && frame!.at.location.startsStatement;
}

function sitesOf({ model }: Recording): NonNullable<Site>[] {
  return model.functions.flatMap((owner) =>
    owner.locations.filter(({ startsStatement }) => startsStatement).map((location) => ({ owner, location })),
  );
}

/** Why a breakpoint's expression compiles nowhere that it could be tested; undefined if it is fine. */
export function faultOf(
  recording: Recording,
  expressions: UserExpressions,
  breakpoint: Breakpoint,
): string | undefined {
  const text = breakpoint.kind === 'line' ? breakpoint.condition : breakpoint.expression;
  if (!text) return undefined;
  const sites: Site[] =
    breakpoint.kind === 'line'
      ? sitesOf(recording).filter(
          ({ location: { span } }) => span.line === breakpoint.line && span.file === breakpoint.file,
        )
      : [null, ...(breakpoint.pid === undefined ? [] : sitesOf(recording))];
  if (sites.length === 0 || sites.some((site) => !(expressions.at(site, text) instanceof CompileError)))
    return undefined;
  return `${text}: ${problemOf(expressions.at(sites[0], text) as CompileError)}`;
}

function lineDetector(
  recording: Recording,
  expressions: UserExpressions,
  { file, line, condition }: Of<'line'>,
): Detector {
  const holds = (execution: Execution, pid: number, frame: Frame): boolean => {
    if (!condition) return true;
    const expression = expressions.at(frame.at, condition);
    const value = expression instanceof CompileError ? 0 : execution.evaluate(expression, pid, frame);
    if (value instanceof Term) return execution.machine.environment.oracle.decide(value) === true;
    return !(value instanceof Stop) && value !== 0;
  };
  const hits = (execution: Execution, pid: number): boolean => {
    const process = execution.process(pid);
    if (!isAtStatement(process)) return false;
    const { span } = process.frame!.at.location;
    return span.line === line && span.file === file && holds(execution, pid, process.frame!);
  };
  /** At the end of the trace, any process that is left waiting. */
  const aboutToRun = ({ step, statements, pid }: Moment): readonly number[] => {
    if (statements < Infinity) return [pid!];
    const next = recording.events[step]?.step;
    return !next ? recording.machine.environment.pids : next.kind === 'flush' ? [] : [next.pid];
  };
  return (moment) => {
    const pid = aboutToRun(moment).find((candidate) => hits(moment.execution, candidate));
    return pid === undefined
      ? undefined
      : { pid, text: `${recording.nameOf(pid)} is at the breakpoint on line ${line}` };
  };
}

interface Typed {
  readonly value: Value;
  readonly type: Type;
}

function watchDetector(expressions: UserExpressions, { expression: text, pid = -1 }: Of<'watch'>): Detector {
  /** Null while it has no value. */
  const valueIn = (execution: Execution): Typed | null => {
    const found = expressions.within(pid < 0 ? null : execution.process(pid).frame, text);
    if (found instanceof CompileError) return null;
    const { expression, frame } = found;
    const value = execution.evaluate(expression, pid, frame);
    const type = execution.inspect(compileType(expression.type), expression.span, pid, frame);
    return value instanceof Stop || type instanceof Stop ? null : { value, type };
  };
  let last: Typed | null | undefined;
  return ({ execution, pid: running }) => {
    const [old, now] = [last, (last = valueIn(execution))];
    if (old === undefined || !now || (old && sameValue(old.value, now.value))) return undefined;
    const change = old ? `changed from ${valueText(old)} to` : 'is now';
    return { pid: running, text: `${text} ${change} ${valueText(now)}` };
  };
}

export function detectorOf(recording: Recording, expressions: UserExpressions, breakpoint: Breakpoint): Detector {
  return breakpoint.kind === 'line'
    ? lineDetector(recording, expressions, breakpoint)
    : watchDetector(expressions, breakpoint);
}
