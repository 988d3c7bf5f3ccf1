/**
 * Probabilistic concurrency testing (PCT). Each execution gives the agents random priorities and always runs the first
 * that can step; at a few random steps the running agent drops to the bottom. A violation that needs d such switches
 * among n agents and k steps is found by one execution in about n * k^d, however many interleavings there are.
 *
 * One that needs a whole crowd of agents to be held up would need a switch for each. So every other execution picks a
 * site in the program's text instead of steps, and whoever arrives there drops to the bottom.
 */
import type { Span } from '../../../common/source';
import type { LocalState } from '../../machine/cache/local-states';
import type { Machine } from '../../machine/machine';
import type { Progress, Strategy, Task } from '../strategy';
import { RandomExecution } from './random-execution';
import { RandomNumbers } from './random-numbers';
import { Sites } from './sites';

/** The executions without a site take these in turn. Infinity picks the agent anew at every step, which suits deep but wide violations. */
const switchCounts = [Infinity, 0, 1, 2, Infinity, 1, 3, 2, 6];
/** An execution may be endless, so it is left after so many steps for each agent. One to a new local state counts less. */
const firstRepeats = 100;
const freshStep = 1 / 200;
/** Without a time limit, the search gets this much work for each transition that it has met, up to the second. */
const workPerTransition = 40_000;
const mostWork = 500_000_000;

export class Random implements Strategy {
  readonly gaps = ['a random search tries only some schedules'];
  private readonly machine: Machine;
  private readonly random: RandomNumbers;
  private readonly sites: Sites;
  private readonly run = this.search();
  private spent = 0;
  private executions = 0;
  /** The length of the last execution, over which the next one spreads its switches. */
  private length = 1;

  constructor(private readonly task: Task) {
    this.machine = task.newMachine({ encoding: 'states', blocks: 'counted' });
    this.random = new RandomNumbers(task.options.seed);
    this.sites = new Sites(this.random);
  }

  get progress(): Progress {
    return { strategy: 'random', behaviours: 0, executions: this.executions, states: 0, work: this.work };
  }

  private get work(): number {
    return this.spent + this.machine.work;
  }

  advance(work: number): boolean {
    const until = this.work + work;
    while (this.work < until && !this.task.report.settled) if (this.run.next().done) return true;
    return this.task.report.settled;
  }

  private *search(): Generator<void> {
    const { machine, task } = this;
    const { model, options } = task;
    // Each class of symbolic inputs gets a search of its own, so none of them may use up the time.
    const symbolic = model.sharedVariables.some(
      ({ role, name }) => role === 'input' && !Object.hasOwn(machine.environment.inputs, name),
    );
    const endless = options.timeout !== null && !symbolic;
    do {
      // One execution in two may be twice as long, one in four four times, and so on.
      const number = ++this.executions;
      const patience = firstRepeats * machine.agents * (number & -number);
      if (number % 2 === 0) yield* this.execute(0, patience, this.sites.next());
      else yield* this.execute(switchCounts[(number >> 1) % switchCounts.length], patience);
    } while (endless || this.work < Math.min(workPerTransition * machine.transitions, mostWork));
  }

  private *execute(switches: number, patience: number, site?: Span): Generator<void> {
    const { machine, random } = this;
    const execution = new RandomExecution(machine, this.task.report, random);
    const order = random.shuffled(machine.initial.map((_, agent) => agent));
    const points = Array.from({ length: switches === Infinity ? 0 : switches }, () => 1 + random.below(this.length));
    /** The local states that the running agent has been in since it took over. */
    const recent = new Set<LocalState>();
    const visited = machine.initial.map(() => new Set<LocalState>());
    const longest = this.task.options.maxSteps ?? Infinity;
    for (let running = -1, quiet = false; patience > 0 && execution.steps.length < longest; yield) {
      if (switches === Infinity) random.shuffled(order);
      const rank = order.findIndex((agent) => {
        const taken = execution.step(agent);
        if (taken?.writes.cells.length) quiet = false;
        return taken;
      });
      if (order[rank] !== running) recent.clear();
      running = order[rank];
      // An agent that goes round in circles may be waiting for another, so it gives way.
      const circles = rank >= 0 && recent.has(execution.locals[running]);
      if ((rank < 0 || (circles && quiet)) && execution.isAtRest()) break;
      const local = execution.locals[running];
      const isHeld = this.sites.visit(running, local) === site;
      if (circles || isHeld || points.includes(execution.steps.length)) order.push(...order.splice(rank, 1));
      patience -= visited[running].has(local) ? 1 : freshStep;
      visited[running].add(local);
      recent.add(local);
      quiet ||= circles;
      this.spent += execution.work;
      execution.work = 0;
    }
    this.length = execution.steps.length;
    this.spent += execution.work + 100;
    this.task.report.execution(machine, execution.trail);
    yield;
  }
}
