import type { Step, StepKind } from '../../../common/schedule';
import type { Transition } from '../../machine/cache/decision';
import type { LocalState } from '../../machine/cache/local-states';
import { raceLine, racesOf, restOf, testProperties } from '../../machine/conclusion';
import { conflicts } from '../../machine/effects';
import { pendingStep } from '../../machine/interpreter';
import type { Machine } from '../../machine/machine';
import type { Memory } from '../../machine/memory/memory-map';
import type { Report } from '../report';
import { PendingAccesses } from './pending-accesses';
import type { RandomNumbers } from './random-numbers';

const accessing = new Set<StepKind>(['read', 'write', 'atomic', 'await', 'select']);

/** One execution on cached transitions, which reports what it passes. Its caller picks the agents. */
export class RandomExecution {
  readonly steps: Step[] = [];
  readonly locals: LocalState[];
  work = 0;
  private readonly codes = new Map<number, number>();
  private readonly pending = new PendingAccesses();
  readonly memory: Memory = (cell) => this.codes.get(cell.id) ?? cell.initial;
  readonly trail = (): readonly Step[] => this.steps;

  constructor(
    private readonly machine: Machine,
    private readonly report: Report,
    private readonly random: RandomNumbers,
  ) {
    this.locals = machine.initial.slice();
    for (const local of this.locals) report.stopped(machine, local, this.trail);
    if (!machine.startupStop) this.testProperties();
    for (const pid of machine.environment.pids) this.lookForRaces(pid);
  }

  /** Takes the agent's step, with random choices, unless it is blocked. */
  step(agent: number): Transition | undefined {
    const { machine, report } = this;
    const taken = this.locals[agent].active ? this.pick(agent) : undefined;
    if (!taken) return undefined;
    machine.confirm(taken);
    const { cells, codes } = taken.writes;
    for (let i = 0; i < cells.length; i++) this.codes.set(cells[i].id, codes[i]);
    this.locals[agent] = taken.next;
    this.steps.push(taken.step);
    if (taken.next.stop) report.stopped(machine, taken.next, this.trail);
    if (cells.length > 0 && machine.model.properties.length > 0) this.testProperties();
    this.lookForRaces(agent);
    this.work += 10;
    return taken;
  }

  /** Reports how the program has come to rest, if it has. */
  isAtRest(): boolean {
    const rest = restOf(this.machine, this);
    this.report.rest(this.machine, rest, this.memory, this.trail);
    this.work += 30 * this.locals.length;
    return rest !== 'moving';
  }

  private pick(agent: number): Transition | undefined {
    const { machine, memory, random } = this;
    const root = machine.root(agent, this.locals[agent], memory);
    let [decision, chose] = [root, false];
    while (!decision.isLeaf) {
      chose ||= !decision.cell;
      decision = machine.follow(
        decision,
        decision.cell ? memory(decision.cell) : random.pick(decision.options),
        memory,
      );
    }
    this.work += 5;
    if (!decision.blocked) return decision;
    const leaves = chose ? machine.leaves(root, memory) : [];
    this.work += 5 * leaves.length;
    return random.pick(leaves.filter(({ blocked }) => !blocked));
  }

  /** An agent has come to a new step. What the others are about to do may have changed since, so that is only a hint. */
  private lookForRaces(agent: number): void {
    const { machine, pending, report } = this;
    const local = this.locals[agent];
    const mayAccess = local.active && accessing.has(pendingStep(local.state));
    const accesses = mayAccess ? machine.pending(agent, local, this.memory).flatMap(({ accesses }) => accesses) : [];
    pending.replace(agent, accesses);
    this.work += 10;
    for (const own of accesses) {
      const others = pending.beside(agent, own);
      this.work += 5 * others.length;
      if (others.some((other) => conflicts(own, other) && report.wants('data-race', raceLine(own, other))))
        this.reportRaces();
    }
  }

  private reportRaces(): void {
    for (const [one, other] of racesOf(this.machine, this)) {
      this.report.finding(this.machine, 'data-race', raceLine(one.access, other.access), this.trail);
    }
    this.work += 25 * this.locals.length;
  }

  private testProperties(): void {
    const { machine } = this;
    for (const kind of ['invariant', 'reachable'] as const) {
      for (const tested of testProperties(machine, kind, this.memory))
        this.report.property(machine, tested, this.trail);
    }
    this.work += 30 * machine.model.properties.length;
  }
}
