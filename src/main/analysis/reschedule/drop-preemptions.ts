/**
 * Tries a schedule without some of its preemptions: the process that was interrupted runs on until it gives way, or
 * else starts later, and the others keep their order. Values change, so the goal may be lost; a try counts only if it
 * is met again.
 */
import type { Step } from '../../../common/schedule';
import type { Transition } from '../../machine/cache/decision';
import type { Machine } from '../../machine/machine';
import type { Goal } from './goal';
import { World } from './world';

/** Steps that end at the first state that meets the goal. */
export interface Attempt {
  readonly steps: readonly Step[];
  /** The indices of the steps that preempt. */
  readonly preemptions: readonly number[];
}

const workOfStep = 10;
/** Tries that are made however long the schedule is. */
const fewestTries = 3;

export function compareAttempts(a: Attempt, b: Attempt): number {
  return a.preemptions.length - b.preemptions.length || a.steps.length - b.steps.length;
}

/** The guide's steps as far as they fit, and then any. Only a step that is `allowed` to, by its index, preempts. */
function* imitation(world: World, guide: readonly Step[], allowed: (index: number) => boolean): Generator<Transition> {
  const { machine } = world;
  /** By agent: how many of its steps in the guide it has already taken. */
  const ahead = world.locals.map(() => 0);
  for (const [index, step] of guide.entries()) {
    const agent = machine.agentOf(step);
    if (ahead[agent] > 0) {
      ahead[agent]--;
      continue;
    }
    while (!allowed(index) && world.isPreemptedBy(step)) {
      ahead[world.running!]++;
      yield world.enabled(world.running!)[0];
    }
    const transition = world.closestTo(step);
    if (transition) yield transition;
  }
  yield* world.turns();
}

/** Undefined if the imitation does not meet the goal. */
export function attempt(
  machine: Machine,
  goal: Goal,
  guide: readonly Step[],
  allowed: (index: number) => boolean,
): Attempt | undefined {
  const world = World.start(machine);
  const [steps, preemptions] = [[] as Step[], [] as number[]];
  const transitions = imitation(world, guide, allowed);
  while (!goal.strays(world) && steps.length <= 2 * guide.length) {
    if (goal.isMet(world)) return { steps, preemptions };
    const { done, value: transition } = transitions.next();
    if (done) break;
    if (world.isPreemptedBy(transition.step)) preemptions.push(steps.length);
    steps.push(transition.step);
    world.take(transition);
  }
  return undefined;
}

/** Moves the run of steps that is preempted at `index` to where its process next goes on. */
function postponed(steps: readonly Step[], index: number): Step[] {
  const isFlush = ({ kind }: Step): boolean => kind === 'flush';
  const { pid } = steps.slice(0, index).findLast((step) => !isFlush(step))!;
  const start = steps.slice(0, index).findLastIndex((step) => step.pid !== pid && !isFlush(step)) + 1;
  const resumes = steps.findIndex((step, later) => later > index && step.pid === pid && !isFlush(step));
  const [run, end] = [steps.slice(start, index), resumes < 0 ? steps.length : resumes];
  const [own, others] = [run.filter((step) => step.pid === pid), run.filter((step) => step.pid !== pid)];
  return [...steps.slice(0, start), ...others, ...steps.slice(index, end), ...own, ...steps.slice(end)];
}

type Variation = readonly [guide: readonly Step[], allowed: (index: number) => boolean];

/** Keeps just the first few preemptions, and then all but one, in either way. */
function* variations({ steps, preemptions }: Attempt): Generator<Variation> {
  const keeping = (indices: readonly number[]): Variation => {
    const kept = new Set(indices);
    return [steps, (index) => kept.has(index)];
  };
  for (let count = 0; count < preemptions.length; count = 2 * count || 1) yield keeping(preemptions.slice(0, count));
  for (let index = preemptions.length - 1; index >= 0; index--) {
    yield keeping(preemptions.toSpliced(index, 1));
    yield [postponed(steps, preemptions[index]), () => true];
  }
}

export function dropPreemptions(machine: Machine, goal: Goal, start: Attempt, budget: number): Attempt {
  const startWork = machine.work;
  let [best, tries] = [start, 0];
  const canTry = (): boolean =>
    tries < fewestTries || tries * start.steps.length * workOfStep + machine.work - startWork < budget;
  for (let remaining = variations(best); canTry(); tries++) {
    const { done, value } = remaining.next();
    if (done) break;
    const result = attempt(machine, goal, ...value);
    if (result && compareAttempts(result, best) < 0) [best, remaining] = [result, variations(result)];
  }
  return best;
}
