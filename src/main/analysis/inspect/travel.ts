/** A motion and the breakpoints pick out a set of positions. Travelling finds the nearest, one way or the other. */
import type { Arrival, Breakpoint, Motion } from '../../../common/debugger';
import type { Position } from '../../../common/trace-source';
import { programFrames } from '../../machine/process-state';
import type { Pausable } from '../pausable';
import type { Recording } from '../recording';
import { detectorOf, faultOf, isAtStatement } from './breakpoints';
import { comparePositions, type Moment, momentAt, positionOf, searchStretches, walk } from './moments';
import type { UserExpressions } from './watch';

class Journey {
  /** By pid: how deep the program's own calls are at the start. One that has none stops at its first statement. */
  private readonly depths: number[];
  private readonly from: Position;

  constructor(
    private readonly recording: Recording,
    private readonly expressions: UserExpressions,
    private readonly start: Moment,
    private readonly motion: Motion,
    private readonly breakpoints: readonly Breakpoint[],
  ) {
    this.depths = recording.model.processes.map(
      ({ pid }) => programFrames(start.execution.process(pid).frame).next().value?.depth ?? Infinity,
    );
    this.from = positionOf(start);
  }

  forward(): Pausable<Arrival | undefined> {
    const stopAt = this.stops(() => true);
    return searchStretches(this.from.step, this.recording.events.length, (first, last) =>
      walk(this.recording, first, last, (moment) => {
        const arrival = stopAt(moment);
        return arrival && comparePositions(arrival.position, this.from) > 0 ? arrival : undefined;
      }),
    );
  }

  backward(): Pausable<Arrival | undefined> {
    const waitingSince = this.waitingSince();
    return searchStretches(this.from.step, 0, (first, last) => {
      const stopAt = this.stops((position) => comparePositions(position, waitingSince) < 0);
      let latest: Arrival | undefined;
      // One step early, so that watchpoints know the old value.
      walk(this.recording, Math.max(0, first - 1), last, (moment) => {
        if (moment.isPosition && comparePositions(positionOf(moment), this.from) >= 0) return true;
        const arrival = stopAt(moment);
        if (arrival && moment.step >= first) latest = arrival;
        return undefined;
      });
      return latest;
    });
  }

  /** A process that others have passed while it waits at a statement steps back to the statement before that one. */
  private waitingSince(): Position {
    const { recording, start, motion } = this;
    const { pid } = motion;
    if (pid === null || !isAtStatement(start.execution.process(pid))) return this.from;
    if (start.statements < Infinity && start.pid === pid) return this.from;
    const arrived = { step: (recording.findBefore(start.step, ({ strand }) => strand === pid)?.index ?? -1) + 1 };
    return comparePositions(arrived, this.from) < 0 ? arrived : this.from;
  }

  /** Gives a test to be shown consecutive moments. The motion itself ends only where it is `allowed` to. */
  private stops(allowed: (position: Position) => boolean): (moment: Moment) => Arrival | undefined {
    const detectors = this.breakpoints.map((breakpoint) => detectorOf(this.recording, this.expressions, breakpoint));
    return (moment) => {
      if (!moment.isPosition) return undefined;
      const position = positionOf(moment);
      const hits = detectors.map((detect) => detect(moment));
      const breakpoint = hits.findIndex((hit, i) => hit && !this.isSteppedTo(this.breakpoints[i], moment, hit.pid));
      if (breakpoint >= 0) return { ...hits[breakpoint]!, position, reason: 'breakpoint', breakpoint };
      if (!this.endsAt(moment) || !allowed(position)) return undefined;
      return { position, pid: this.motion.pid ?? moment.pid, reason: 'step', breakpoint: null, text: '' };
    };
  }

  /** Stepping stops where a process comes to a statement, so its breakpoint must not stop it again where it goes on. */
  private isSteppedTo({ kind }: Breakpoint, moment: Moment, pid: number | null): boolean {
    if (kind !== 'line' || moment.statements < Infinity || (this.motion.pid ?? pid) !== pid) return false;
    return this.reaches(pid!, moment.execution.process(pid!).frame!.depth);
  }

  private reaches(pid: number, depth: number): boolean {
    const { kind } = this.motion;
    return (
      kind === 'into' || (kind === 'over' && depth <= this.depths[pid]) || (kind === 'out' && depth < this.depths[pid])
    );
  }

  private endsAt({ step, statements, pid: running, execution }: Moment): boolean {
    const { events } = this.recording;
    const followed = this.motion.pid;
    const pid = running ?? followed;
    if (pid === null) return this.motion.kind === 'into' || this.motion.kind === 'over';
    if (followed !== null && pid !== followed) return false;
    const process = execution.process(pid);
    const depth = process.status === 'running' ? process.frame!.depth : -1;
    if (!this.reaches(pid, depth)) return false;
    if (statements < Infinity) return true;
    const strand = events[step - 1]?.strand ?? pid;
    // Following all processes, a switch is worth seeing even in the middle of a statement.
    if (followed === null && (strand !== pid || events[step]?.strand !== strand)) return true;
    return strand === pid && process.status !== 'dormant' && (depth < 0 || isAtStatement(process));
  }
}

export function* travel(
  recording: Recording,
  expressions: UserExpressions,
  from: Position,
  motion: Motion,
  breakpoints: readonly Breakpoint[],
): Pausable<Arrival> {
  for (const [breakpoint, candidate] of breakpoints.entries()) {
    const text = faultOf(recording, expressions, candidate);
    if (text) return { position: from, pid: motion.pid, reason: 'error', breakpoint, text };
  }
  const journey = new Journey(recording, expressions, momentAt(recording, from), motion, breakpoints);
  const arrival = yield* journey[motion.direction]();
  if (arrival) return arrival;
  const reason = motion.direction === 'forward' ? 'end' : 'start';
  const edge = momentAt(recording, reason === 'end' ? { step: recording.events.length } : { step: 0, statements: 0 });
  const text = `Reached the ${reason} of the trace`;
  return { position: positionOf(edge), pid: motion.pid ?? edge.pid, reason, breakpoint: null, text };
}
