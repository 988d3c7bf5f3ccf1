/**
 * Time within a step. A step runs its visible statement and then private ones, and a source statement may be several
 * statements of the model. A moment lies before one of the model's statements, or at the end of a step. Those that
 * begin a source statement, and the ends of steps, are the positions that users see.
 */
import type { Position } from '../../../common/trace-source';
import type { Context } from '../../machine/context';
import { Execution } from '../../machine/execution';
import type { Pausable } from '../pausable';
import type { Recording } from '../recording';

/** Before statement `instruction` of those that lead up to position `step`; Infinity is after them all. */
export interface Instant {
  readonly step: number;
  readonly instruction: number;
}

export interface Moment extends Instant {
  /** Who runs; null once every process has been taken to its first step. */
  readonly pid: number | null;
  /** How many positions of this step lie before it; Infinity at the end of the step. */
  readonly statements: number;
  readonly isPosition: boolean;
  /** What the process has printed so far in an unfinished step. Like the execution, valid during the visit only. */
  readonly printed: readonly string[];
  readonly execution: Execution;
}

/** Gives undefined to go on. */
type Visitor<T> = (moment: Moment) => T | undefined;

/** In steps, between two pauses of a search. */
const longestStretch = 1024;

class Found<T> {
  constructor(readonly result: T) {}
}

export function positionOf({ step, statements }: Pick<Moment, 'step' | 'statements'>): Position {
  return statements === Infinity ? { step } : { step, statements };
}

/** Negative if the first is earlier. */
export function comparePositions(a: Position, b: Position): number {
  const [first, second] = [a.statements ?? Infinity, b.statements ?? Infinity];
  return a.step - b.step || (first === second ? 0 : first - second);
}

function endOfStep({ events }: Recording, execution: Execution): Moment {
  const step = execution.length;
  const pid = events[step - 1]?.step.pid ?? null;
  return { step, instruction: Infinity, pid, statements: Infinity, isPosition: true, printed: [], execution };
}

/** Visits the moments that lead up to each step from `first` to `last`, until the visitor gives a result. */
export function walk<T>(recording: Recording, first: number, last: number, visit: Visitor<T>): T | undefined {
  let [step, instruction, statements] = [first, 0, 0];
  // A step's own statement is where its process was already waiting, at the end of the step before.
  let waited = false;
  const offer = (moment: Moment): void => {
    const result = visit(moment);
    if (result !== undefined) throw new Found(result);
  };
  const observe = ({ pid, at, effects }: Context, execution: Execution): void => {
    const isPosition = at.location.startsStatement && !(waited && instruction === 0);
    offer({ step, instruction: instruction++, pid, statements, isPosition, printed: effects.printed, execution });
    if (isPosition) statements++;
  };
  try {
    const execution = first === 0 ? Execution.on(recording.machine, observe) : recording.at(first - 1);
    for (; step <= last; step++, instruction = statements = 0) {
      const taken = recording.events[step - 1]?.step;
      waited = taken?.kind !== 'start';
      if (taken) execution.step(taken, (context) => observe(context, execution));
      offer(endOfStep(recording, execution));
    }
    return undefined;
  } catch (thrown) {
    if (thrown instanceof Found) return thrown.result as T;
    throw thrown;
  }
}

/**
 * Looks at ever longer stretches of steps, going from `start` to `end` in either direction, so that the cost goes with
 * the distance. `search` gets the earliest and the latest step of a stretch.
 */
export function* searchStretches<T>(
  start: number,
  end: number,
  search: (first: number, last: number) => T | undefined,
): Pausable<T | undefined> {
  const distance = Math.abs(end - start);
  for (let near = 0, length = 2; near <= distance; near += length, length = Math.min(4 * length, longestStretch)) {
    const far = Math.min(distance, near + length - 1);
    const result = start <= end ? search(start + near, start + far) : search(start - far, start - near);
    if (result !== undefined) return result;
    yield;
  }
  return undefined;
}

function kept(moment: Moment): Moment {
  return { ...moment, printed: moment.printed.slice(), execution: moment.execution.clone() };
}

/** A position beyond the last of its step, or of the trace, means that one. The execution stays valid. */
export function momentAt(recording: Recording, position: Position): Moment {
  const step = Math.max(0, Math.min(recording.events.length, position.step));
  const wanted = position.statements ?? Infinity;
  if (wanted < Infinity) {
    return walk(recording, step, step, (at) => (at.isPosition && at.statements >= wanted ? kept(at) : undefined))!;
  }
  return endOfStep(recording, recording.at(step));
}

export function momentAtInstant(recording: Recording, { step, instruction }: Instant): Moment {
  return walk(recording, step, step, (at) => (at.instruction >= instruction ? kept(at) : undefined))!;
}
