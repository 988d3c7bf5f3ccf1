/**
 * If some passing schedule starts with a trace's first k steps, then one starts with its first k - 1. So the point of
 * no return can be found by bisection, and the schedule that turns off just before it is the nearest that passes.
 */
import { limits } from '../../../common/limits';
import type { Schedule, Step } from '../../../common/schedule';
import { isAwaited, restOf } from '../../machine/conclusion';
import { TupleTable } from '../../machine/values/tuple-table';
import type { Pausable } from '../pausable';
import type { Recording } from '../recording';
import { Branch } from './branch';
import { violationsAtEnd } from './goal';
import { type Candidate, stepsOf, successorsOf, survey, World } from './world';

/** By agent: the steps that it has yet to take. Null where a schedule has to finish in order to pass. */
type Quota = readonly number[] | null;

function finishesWell(world: World, schedule: Schedule): boolean {
  const hasFinished = restOf(world.machine, world) === 'finished';
  return hasFinished && world.violations().length === 0 && violationsAtEnd(world, schedule).length === 0;
}

/** Depth first, for a fixed amount of work. Those who owe steps go first, and of them the running process. */
function searchOn(start: World, schedule: Schedule, quota: Quota): Step[] | undefined {
  const { machine } = start;
  const [states, seen, startWork] = [new TupleTable(), new TupleTable(), machine.work];
  const stack: [Candidate, Quota][] = [[{ from: start, by: null, path: null }, quota]];
  for (let work = 0; stack.length > 0 && work + machine.work - startWork < limits.shrinkWork;) {
    const [{ from, by, path }, before] = stack.pop()!;
    work += from.work;
    const world = by ? from.clone().take(by) : from;
    const owed = before?.map((count, agent) =>
      world.locals[agent].active ? Math.max(0, count - Number(agent === by?.agent)) : 0,
    );
    const known = seen.size;
    if (seen.intern([world.keyIn(states), ...(owed ?? [])]) < known) continue;
    if (world.locals.some(({ stop }) => stop) || world.violations().length > 0) continue;
    const isPast = owed?.every((count) => count === 0) && restOf(machine, world) === 'moving';
    if (isPast || finishesWell(world, schedule)) return stepsOf(path);
    const urgency = ({ by: next }: Candidate): number =>
      (owed?.[next!.agent] ? 2 : 0) + Number(next!.agent === world.running);
    const successors = successorsOf(world, path).reverse();
    for (const next of successors.sort((a, b) => urgency(a) - urgency(b))) stack.push([next, owed ?? null]);
  }
  return undefined;
}

function finishingFrom(recording: Recording, schedule: Schedule, step: number): Step[] | undefined {
  const plain = new Branch(recording, step).runOn();
  if (finishesWell(plain.world, schedule)) return plain.steps;
  const rest = searchOn(World.at(recording, step), schedule, null);
  return rest && schedule.steps.slice(0, step).concat(rest);
}

/** Each process gets as far as it did in the trace, and one step further if it was `heldUp` there. */
function survivingFrom(
  recording: Recording,
  schedule: Schedule,
  step: number,
  heldUp: readonly boolean[],
): Step[] | undefined {
  const quota = heldUp.map(Number);
  for (const { pid, kind } of schedule.steps.slice(step)) if (kind !== 'flush') quota[pid]++;
  const rest = searchOn(World.at(recording, step), schedule, quota);
  return rest && schedule.steps.slice(0, step).concat(rest);
}

/** The schedule that `passingFrom` gives for the latest step before `doomed` from which it gives any. */
function* latest(doomed: number, passingFrom: (step: number) => Step[] | undefined): Pausable<Step[] | undefined> {
  let [saved, best] = [-1, undefined as Step[] | undefined];
  // Most faults lie near the end, so the first tries go back from there by growing strides.
  for (let stride = 1; doomed - saved > 1; stride *= 4) {
    yield;
    const step = best ? (saved + doomed) >> 1 : Math.max(0, doomed - stride);
    const steps = passingFrom(step);
    if (steps) [saved, best] = [step, steps];
    else doomed = step;
  }
  return best;
}

/**
 * Undefined if none is found, or if the trace passes as it is. A program that is meant to run for ever passes if it gets
 * past the failure.
 */
export function* nearestPassing(recording: Recording, schedule: Schedule): Pausable<Step[] | undefined> {
  const { machine, model, events } = recording;
  const { end, violations } = survey(recording);
  if (violations.size === 0 && finishesWell(end, schedule)) return undefined;
  const doomed = Math.min(events.length + 1, ...violations.values());
  const finishing = yield* latest(doomed, (step) => finishingFrom(recording, schedule, step));
  const isEndless = model.functions.some(({ locations }) => locations.some(({ loop }) => loop && !loop.hasWayOut));
  const standsStill = schedule.loopStart !== undefined || ['deadlock', 'livelock'].includes(restOf(machine, end));
  if (finishing || !isEndless || (violations.size === 0 && !standsStill)) return finishing;
  const heldUp = end.locals.map((local, agent) => standsStill && isAwaited(machine, agent, local));
  return yield* latest(doomed, (step) => survivingFrom(recording, schedule, step, heldUp));
}
