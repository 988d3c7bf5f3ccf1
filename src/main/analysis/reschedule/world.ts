import { isSameStep, type Step } from '../../../common/schedule';
import type { Transition } from '../../machine/cache/decision';
import type { LocalState } from '../../machine/cache/local-states';
import { type State, testProperties } from '../../machine/conclusion';
import type { Machine } from '../../machine/machine';
import type { Memory } from '../../machine/memory/memory-map';
import { findingKey } from '../../machine/replay';
import type { TupleTable } from '../../machine/values/tuple-table';
import { couldGoOn } from '../preemption';
import type { Recording } from '../recording';

/** What a state costs besides its agents and cells, in the same unit. */
const workOfState = 40;

/** A state that moves by the machine's cached transitions. For trying many schedules, it beats an `Execution`. */
export class World implements State {
  private constructor(
    readonly machine: Machine,
    readonly locals: LocalState[],
    /** By cell; cells beyond its end have their initial values. */
    private readonly codes: number[],
    /** The process that took the last step, flushes aside. */
    public running: number | null,
  ) {}

  static start(machine: Machine): World {
    return new World(machine, machine.initial.slice(), [], null);
  }

  static at(recording: Recording, step: number): World {
    const { machine } = recording;
    const { locals, memory } = recording.at(step).state;
    const running = recording.findBefore(step, (event) => event.step.kind !== 'flush')?.strand ?? null;
    return new World(machine, locals.slice(), machine.map.cells.map(memory), running);
  }

  readonly memory: Memory = (cell) => (cell.id < this.codes.length ? this.codes[cell.id] : cell.initial);

  /** A measure of the time that copying, comparing and expanding it take. */
  get work(): number {
    return workOfState + 4 * this.locals.length + this.codes.length;
  }

  clone(): World {
    return new World(this.machine, this.locals.slice(), this.codes.slice(), this.running);
  }

  enabled(agent: number): Transition[] {
    return this.machine.pending(agent, this.locals[agent], this.memory).filter(({ blocked }) => !blocked);
  }

  /** The step's transition, if it is enabled. */
  matching(wanted: Step): Transition | undefined {
    return this.enabled(this.machine.agentOf(wanted)).find(({ step }) => isSameStep(step, wanted));
  }

  /** That, or else any step that the same agent can take. */
  closestTo(step: Step): Transition | undefined {
    return this.matching(step) ?? this.enabled(this.machine.agentOf(step))[0];
  }

  isPreemptedBy({ pid, kind }: Step): boolean {
    return kind !== 'flush' && pid !== this.running && this.couldGoOn(this.running);
  }

  /** Steps without preemptions, with the agents in turn, while any can go on. The caller takes each one. */
  *turns(): Generator<Transition> {
    const { agents } = this.machine;
    for (let [agent, idle] = [this.running ?? 0, 0]; idle < agents; agent = (agent + 1) % agents, idle++) {
      for (; this.couldGoOn(agent); idle = 0) yield this.enabled(agent)[0];
    }
  }

  couldGoOn(agent: number | null): boolean {
    return agent !== null && couldGoOn(this.machine, agent, this.locals[agent], this.memory);
  }

  take({ agent, step, next, writes }: Transition): this {
    const { codes, machine } = this;
    this.locals[agent] = next;
    if (step.kind !== 'flush') this.running = agent;
    writes.cells.forEach(({ id }, i) => {
      while (codes.length < id) codes.push(machine.map.cells[codes.length].initial);
      codes[id] = writes.codes[i];
    });
    return this;
  }

  /** A number that is the same for equal states. */
  keyIn(table: TupleTable): number {
    const { cells } = this.machine.map;
    const key = this.locals.map(({ id }) => id);
    this.codes.forEach((code, id) => code !== cells[id].initial && key.push(id, code));
    return table.intern(key);
  }

  /** The `findingKey` of each failed process and broken invariant. */
  violations(): string[] {
    const keys: string[] = [];
    for (const { stop } of this.locals)
      if (stop?.kind) keys.push(findingKey({ kind: stop.kind, line: stop.span.line }));
    return [...keys, ...this.broken('invariant')];
  }

  broken(kind: 'invariant' | 'finally'): string[] {
    const failed = testProperties(this.machine, kind, this.memory).filter(({ result }) => result.status === 'failed');
    return failed.map(({ property }) => findingKey({ kind, line: property.span.line }));
  }
}

/** The state at the end of a trace, and each violation on the way with the number of steps after which it shows. */
export function survey({ machine, events }: Recording): { end: World; violations: Map<string, number> } {
  const [end, violations] = [World.start(machine), new Map<string, number>()];
  for (let length = 0; ; length++) {
    for (const key of end.violations()) if (!violations.has(key)) violations.set(key, length);
    if (length === events.length) return { end, violations };
    end.take(end.matching(events[length].step)!);
  }
}

/** Steps as a list that shares its beginning with others, newest first. */
export interface Path {
  readonly step: Step;
  readonly earlier: Path | null;
}

/** A step that a search has yet to take, so that one that never comes up costs no copy of the state. */
export interface Candidate {
  readonly from: World;
  /** Null at the start of the search. */
  readonly by: Transition | null;
  readonly path: Path | null;
}

export function successorsOf(from: World, earlier: Path | null): Candidate[] {
  const transitions = from.locals.flatMap((_, agent) => from.enabled(agent));
  return transitions.map((by) => ({ from, by, path: { step: by.step, earlier } }));
}

export function stepsOf(path: Path | null): Step[] {
  const steps: Step[] = [];
  for (let link = path; link; link = link.earlier) steps.push(link.step);
  return steps.reverse();
}
