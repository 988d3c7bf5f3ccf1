/**
 * One breadth-first pass over the states, so that schedules are short and an endless branch hides no other.
 *
 * Where processes only spin, the last state of their cycle has no later successor, so livelock is looked for only there.
 */
import { grown } from '../../machine/values/tuple-table';
import type { Task } from '../strategy';
import { type AgentSet, everyone } from './agent-set';
import { Expander, type Reductions } from './expander';
import type { Inspector, Origin } from './inspector';
import { Overflow } from './layout';
import { Reopening } from './reopening';
import type { Space } from './space';
import { StateGraph } from './state-graph';
import { Mark, StateStore } from './state-store';
import type { Walk } from './walk';

enum Expansion {
  Partial,
  Quiet,
  Progressing,
}

const batchSize = 256;
const workOfStoring = 3;

export class Pass implements Origin {
  readonly store: StateStore;
  readonly graph: StateGraph;
  /** How many states have no step that leads on, and the first few of them. */
  endings = 0;
  readonly keptEndings: number[] = [];
  /** Whether any state is marked as `Turning`. */
  turns = false;
  /** Whether a step was left out because it would have been one too many. */
  reachedLimit = false;
  /** How many batches of steps lead to the first state that is yet to be expanded. */
  level = 0;
  /** That state, and where the next level starts. */
  private next = 0;
  private levelEnd = 1;
  private readonly expander: Expander;
  private readonly reopening: Reopening;
  /** States without a later successor, from which no step makes progress. */
  private readonly resting: number[] = [];
  private inspected = 0;
  /** For each successor in the batch: its parent, and how that was expanded. */
  private parents = new Int32Array(64);
  private expansions = new Int32Array(64);
  private batched = 0;
  private readonly firstWork: number;

  constructor(
    private readonly space: Space,
    private readonly inspector: Inspector,
    private readonly task: Task,
    readonly reductions: Reductions,
  ) {
    this.firstWork = space.work;
    this.store = new StateStore(space.layout, task.outOfMemory);
    this.graph = new StateGraph(space, this.store, reductions);
    this.expander = new Expander(space, reductions);
    // A state that waits is reopened on a later level than its own.
    const mayWait = task.options.maxSteps === null && !space.renames;
    this.reopening = new Reopening(space, mayWait, (id) => {
      this.visit(id, false);
      return this.expander;
    });
  }

  get ended(): boolean {
    return this.next > 0 && this.next === this.store.size && this.reopening.isEmpty && this.resting.length === 0;
  }

  get work(): number {
    return this.space.work - this.firstWork;
  }

  /** How many states wait to be expanded. */
  get waiting(): number {
    return this.store.size - this.next;
  }

  walk(): Walk {
    return this.graph.walkTo(this.inspected);
  }

  /** Expands a batch of states. Throws StoreFull. */
  advance(): void {
    try {
      this.reopening.review(this.waiting === 0);
      if (this.store.size === 0) this.start();
      else if (this.resting.length > 0) this.inspectResting();
      else if (this.reopening.due.length > 0) this.reopen();
      else this.expandBatch();
    } catch (thrown) {
      if (!(thrown instanceof Overflow)) throw thrown;
      this.storeBatch();
      this.repack();
    }
  }

  repack(): void {
    this.store.repack();
    this.space.spent += 200 + (this.store.size * (8 + this.space.layout.dictionaries.length)) / 8;
  }

  private start(): void {
    this.expander.makeInitial();
    this.store.add(this.expander.successors, this.parents, 1);
  }

  private expandBatch(): void {
    const { store, expander, task } = this;
    if (this.next === this.levelEnd) [this.level, this.levelEnd] = [this.level + 1, store.size];
    const atLimit = this.level === task.options.maxSteps;
    const end = Math.min(this.levelEnd, this.next + batchSize);
    for (; this.next < end && this.batched < batchSize; this.next++) {
      const agents = this.visit(this.next, false);
      if (expander.at.enabled === 0) this.noteEnding();
      else if (atLimit) this.stopAtLimit();
      else this.expand(this.next, agents);
    }
    this.storeBatch();
  }

  private reopen(): void {
    const reopening = this.reopening.due;
    while (reopening.length > 0 && this.batched < batchSize) {
      const id = reopening.at(-1)!;
      this.expand(id, this.visit(id, true));
      this.store.marks[reopening.pop()!] |= Mark.Reopened;
    }
    this.storeBatch();
  }

  private inspectResting(): void {
    for (const id of this.resting.splice(0)) {
      this.load(id);
      this.inspector.inspectRest(this.expander.at, this);
    }
  }

  private load(id: number): void {
    this.inspected = id;
    this.expander.at.load(this.store.words, id * this.space.layout.words);
  }

  /** Plans a state's branches, and reports what it shows along with the reads that they put off. */
  private visit(id: number, inFull: boolean): AgentSet {
    this.load(id);
    const agents = this.expander.plan(inFull);
    this.inspector.inspect(this.expander.at, this);
    return agents;
  }

  /** The successors join the batch only once all have been made. */
  private expand(id: number, agents: AgentSet): void {
    const { expander } = this;
    expander.made = this.batched;
    for (let branch = 0; branch < expander.branches.count; branch++) expander.take(branch, null);
    if (expander.made > this.parents.length) {
      this.parents = grown(this.parents, expander.made);
      this.expansions = grown(this.expansions, expander.made);
    }
    const full = expander.branches.progresses ? Expansion.Progressing : Expansion.Quiet;
    for (; this.batched < expander.made; this.batched++) {
      this.parents[this.batched] = id;
      this.expansions[this.batched] = agents === everyone ? full : Expansion.Partial;
    }
  }

  private storeBatch(): void {
    const { store, parents, expansions, batched } = this;
    this.batched = 0;
    store.add(this.expander.successors, parents, batched);
    this.space.spent += workOfStoring * batched;
    const { ids } = store;
    let leadsOn = false;
    for (let i = 0; i < batched; i++) {
      if (ids[i] > parents[i]) leadsOn = true;
      if (i + 1 < batched && parents[i + 1] === parents[i]) continue;
      if (!leadsOn) store.marks[parents[i]] |= Mark.Turning;
      this.turns ||= !leadsOn;
      if (!leadsOn && expansions[i] === Expansion.Partial) this.reopening.add(parents[i]);
      if (!leadsOn && expansions[i] === Expansion.Quiet) this.resting.push(parents[i]);
      leadsOn = false;
    }
  }

  private stopAtLimit(): void {
    this.reachedLimit = true;
    this.inspector.inspectRest(this.expander.at, this);
  }

  private noteEnding(): void {
    const { keep } = this.task.options;
    if (++this.endings <= (keep === 'all' ? Infinity : keep)) this.keptEndings.push(this.next);
  }
}
