/**
 * If some passing schedule starts with a trace's first k steps, then one starts with its first k - 1. So the point of
 * no return can be found by bisection, and the schedule that turns off just before it is the nearest that passes.
 */
import { limits } from '../../../common/limits';
import type { Schedule, Step } from '../../../common/schedule';
import { restOf } from '../../machine/conclusion';
import { TupleTable } from '../../machine/values/tuple-table';
import type { Pausable } from '../pausable';
import type { Recording } from '../recording';
import { Branch } from './branch';
import { violationsAtEnd } from './goal';
import { type Candidate, stepsOf, successorsOf, survey, World } from './world';

function passes(world: World, schedule: Schedule): boolean {
  const hasFinished = restOf(world.machine, world) === 'finished';
  return hasFinished && world.violations().length === 0 && violationsAtEnd(world, schedule).length === 0;
}

/** Depth first, and the running process first, for a fixed amount of work. */
function searchOn(start: World, schedule: Schedule): Step[] | undefined {
  const { machine } = start;
  const [states, startWork] = [new TupleTable(), machine.work];
  const stack: Candidate[] = [{ from: start, by: null, path: null }];
  for (let work = 0; stack.length > 0 && work + machine.work - startWork < limits.shrinkWork;) {
    const { from, by, path } = stack.pop()!;
    work += from.work;
    const world = by ? from.clone().take(by) : from;
    const known = states.size;
    if (world.keyIn(states) < known || world.locals.some(({ stop }) => stop) || world.violations().length > 0) continue;
    if (passes(world, schedule)) return stepsOf(path);
    const isRunning = (candidate: Candidate): number => Number(candidate.by!.agent === world.running);
    for (const next of successorsOf(world, path)
      .reverse()
      .sort((a, b) => isRunning(a) - isRunning(b)))
      stack.push(next);
  }
  return undefined;
}

function passingFrom(recording: Recording, schedule: Schedule, step: number): Step[] | undefined {
  const plain = new Branch(recording, step).runOn();
  if (passes(plain.world, schedule)) return plain.steps;
  const rest = searchOn(World.at(recording, step), schedule);
  return rest && schedule.steps.slice(0, step).concat(rest);
}

/** Undefined if none is found, or if the trace passes as it is. */
export function* nearestPassing(recording: Recording, schedule: Schedule): Pausable<Step[] | undefined> {
  const { end, violations } = survey(recording);
  if (violations.size === 0 && passes(end, schedule)) return undefined;
  let doomed = Math.min(recording.events.length + 1, ...violations.values());
  let [saved, best] = [-1, undefined as Step[] | undefined];
  // Most faults lie near the end, so the first tries go back from there by growing strides.
  for (let stride = 1; doomed - saved > 1; stride *= 4) {
    yield;
    const step = best ? (saved + doomed) >> 1 : Math.max(0, doomed - stride);
    const steps = passingFrom(recording, schedule, step);
    if (steps) [saved, best] = [step, steps];
    else doomed = step;
  }
  return best;
}
