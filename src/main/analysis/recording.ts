/**
 * A schedule, replayed once. It keeps what each step did and a checkpoint now and then; any other state is a
 * checkpoint plus replay. Messages are numbered, so that all synchronisation, like all data, is a read of some cell
 * from an earlier event's write.
 */
import { type CausalEvent, CausalGraph } from '../../common/causality';
import type { Step } from '../../common/schedule';
import type { Span } from '../../common/source';
import type { Cause } from '../../common/trace-source';
import type { LocalState } from '../machine/cache/local-states';
import type { Instruction } from '../machine/code/instruction';
import type { Access, Effects, Transfer } from '../machine/effects';
import type { Execution } from '../machine/execution';
import { pendingStep } from '../machine/interpreter';
import type { Machine } from '../machine/machine';
import type { Cell } from '../machine/memory/block';
import type { Value } from '../machine/values/value';
import type { Model } from '../model/model';
import { Checkpoints } from './checkpoints';
import { causesOf } from './happens-before';
import { couldGoOn } from './preemption';
import { startFunctionOf } from './threads';

export interface CellCode {
  readonly cell: Cell;
  readonly code: number;
}

export interface Read extends CellCode {
  /** The event that wrote it; null for the initial value. */
  readonly source: number | null;
}

/** Its `strand` is the machine's agent that took the step. */
export interface RecordedEvent extends CausalEvent {
  readonly index: number;
  readonly step: Step;
  /** Null for a step that is no statement, such as a flush. */
  readonly at: Instruction | null;
  readonly span: Span;
  readonly accesses: readonly Access[];
  readonly objects: readonly Cell[];
  readonly peers: readonly number[];
  readonly transfer: Transfer | null;
  readonly call: string | null;
  /** The first thing that the program learnt in it, such as the answer of `nempty`. */
  readonly told: Value;
  readonly printed: readonly string[];
  readonly reads: readonly Read[];
  readonly writes: readonly CellCode[];
  /** For a receive or flush, the event that posted its message. */
  readonly poster: number | null;
  /** The event before it in its strand. */
  readonly previous: number | null;
  /** Whether it brings its process back to a state that it has been in since it last wrote anything. */
  readonly repeats: boolean;
  readonly fails: boolean;
  readonly preempts: boolean;
}

const none: readonly never[] = [];

/** A long trace holds a great many lists, most of them empty. */
function compact<T>(items: readonly T[]): readonly T[] {
  return items.length === 0 ? none : items.slice();
}

/** A flush belongs to the statement that wrote the value. */
export function spanOf({ kind, span, transfer }: Effects): Span {
  return kind === 'flush' ? transfer!.message.span : span;
}

/** The statement that a step would run. */
export function instructionOf({ processes, machine }: Execution, step: Step): Instruction | null {
  const process = processes[machine.agentOf(step)];
  return process?.status === 'running' ? process.frame!.at : null;
}

export class Recording {
  readonly model: Model;
  readonly machine: Machine;
  readonly events: RecordedEvent[] = [];
  /** To look at, not to step. */
  readonly end: Execution;
  /** The most statements that one step, or the start, ran. Looking inside a step means running it again. */
  readonly longestStep: number;
  private readonly checkpoints: Checkpoints;
  private readonly lastOfStrand: (RecordedEvent | undefined)[] = [];
  /** By strand: the states that it has come to in a row of steps that write nothing. */
  private readonly idleStates: (Set<LocalState> | undefined)[] = [];
  private readonly localsBefore = new Map<number, LocalState>();
  private readonly lastWriters = new Map<Cell, number>();
  /** By pid: where the function of a C thread stands. Its first and last steps belong to no statement. */
  private readonly threadSpans = new Map<number, Span>();
  /** The last event that was no flush. */
  private running: RecordedEvent | undefined;
  private causalGraph: CausalGraph | undefined;

  /** Throws ScheduleMismatch. `take` lets a caller watch the steps being taken. */
  constructor(start: Execution, steps: readonly Step[], take = (step: Step): Effects => start.step(step)) {
    ({ model: this.model, machine: this.machine } = this.end = start);
    this.checkpoints = new Checkpoints(start, steps);
    this.longestStep = start.work;
    for (const step of steps) {
      const { work } = start;
      const [at, preempts] = [instructionOf(start, step), this.preempts(step)];
      this.record(step, at, take(step), preempts);
      this.longestStep = Math.max(this.longestStep, start.work - work);
      this.checkpoints.offer(start, start.work - work);
    }
  }

  get graph(): CausalGraph {
    return (this.causalGraph ??= new CausalGraph(this.events));
  }

  get preemptions(): number {
    return this.events.filter(({ preempts }) => preempts).length;
  }

  /** A copy of the execution after `step` steps. */
  at(step: number): Execution {
    return step >= this.events.length ? this.end.clone() : this.checkpoints.at(step);
  }

  nameOf(pid: number): string {
    return this.model.processes[pid].name;
  }

  lastEventOf(agent: number): RecordedEvent | undefined {
    return this.lastOfStrand[agent];
  }

  localBefore({ index, strand }: RecordedEvent): LocalState {
    if (!this.localsBefore.has(index)) this.localsBefore.set(index, this.localOf(this.at(index), strand));
    return this.localsBefore.get(index)!;
  }

  /** The latest of the first `step` events that matches. */
  findBefore(step: number, matches: (event: RecordedEvent) => boolean): RecordedEvent | undefined {
    for (let index = step - 1; index >= 0; index--) if (matches(this.events[index])) return this.events[index];
    return undefined;
  }

  /** The write that a read saw, even if a store buffer lay between; undefined for an initial value. */
  writerOf(reader: RecordedEvent, { cell, buffered }: Access): RecordedEvent | undefined {
    if (buffered) {
      return this.findBefore(
        reader.index,
        ({ strand, accesses }) => strand === reader.strand && accesses.some((made) => made.write && made.cell === cell),
      );
    }
    const source = reader.reads.find((read) => read.cell === cell)?.source ?? null;
    if (source === null) return undefined;
    const writer = this.events[source];
    return writer.step.kind === 'flush' ? this.events[writer.poster!] : writer;
  }

  private localOf({ processes }: Execution, agent: number): LocalState {
    return this.machine.locals.intern(processes[agent]);
  }

  /** Interning a state at every step would double a trace's memory, so it starts at the second step with no write. */
  private repeats(strand: number, writes: boolean): boolean {
    if (writes || this.lastOfStrand[strand]?.writes.length !== 0) {
      this.idleStates[strand] = undefined;
      return false;
    }
    const states = (this.idleStates[strand] ??= new Set());
    return states.size === states.add(this.localOf(this.end, strand)).size;
  }

  private preempts({ pid, kind }: Step): boolean {
    const { running } = this;
    if (!running || running.strand === pid || kind === 'flush') return false;
    // Asking the machine interns a state and interprets its step, which a write or allocation needs not: it never waits.
    const process = this.end.processes[running.strand];
    if (process.status === 'running' && ['write', 'allocate'].includes(pendingStep(process))) return true;
    return couldGoOn(this.machine, running.strand, this.localOf(this.end, running.strand), this.end.memory);
  }

  private record(step: Step, at: Instruction | null, effects: Effects, preempts: boolean): void {
    const { values } = this.machine;
    const [index, strand] = [this.events.length, this.machine.agentOf(step)];
    const reads: Read[] = [];
    const writes: CellCode[] = [];
    let poster: number | null = null;
    effects.reads.forEach((value: Value, cell) => {
      const source = this.lastWriters.get(cell) ?? null;
      if (cell.role === 'message' && value === effects.transfer?.message) poster ??= source;
      reads.push({ cell, code: values.codeOf(value), source });
    });
    effects.writes.forEach((value, cell) => {
      this.lastWriters.set(cell, index);
      writes.push({ cell, code: values.codeOf(value) });
    });
    const isOfNoStatement = spanOf(effects) === this.model.processes[step.pid].family.main.span;
    const event = {
      index,
      strand,
      step,
      at,
      span: (isOfNoStatement && this.threadSpans.get(step.pid)) || spanOf(effects),
      accesses: compact(effects.accesses),
      objects: compact(effects.objects),
      peers: compact(effects.peers),
      transfer: effects.transfer,
      call: effects.call,
      told: effects.told[0],
      printed: compact(effects.printed),
      reads: compact(reads),
      writes: compact(writes),
      poster,
      previous: this.lastOfStrand[strand]?.index ?? null,
      repeats: this.repeats(strand, writes.length > 0),
      fails: this.end.processes[strand].status === 'failed',
      preempts,
      causes: none as readonly Cause[],
    };
    event.causes = compact(causesOf(event, this.events));
    const start = event.peers.length > 0 && startFunctionOf(event);
    if (start) this.threadSpans.set(event.peers[0], start.span);
    this.events.push(event);
    this.lastOfStrand[strand] = event;
    if (step.kind !== 'flush') this.running = event;
  }
}
