import { limits } from '../../../common/limits';
import type { Transition } from '../../machine/cache/decision';
import type { LocalState } from '../../machine/cache/local-states';
import { initialMemory, type Machine } from '../../machine/machine';
import { TupleTable } from '../../machine/values/tuple-table';
import { type CellLogs, Event } from './event';
import { including, type WriterSet } from './writer-set';

/**
 * What one agent has done, as a node in its tree of histories. A node adds one step that reads or chooses, and then
 * the steps that do neither, so that their writes are on offer as early as can be.
 */
export interface History {
  readonly id: number;
  readonly agent: number;
  /** Those that this node adds. */
  readonly events: readonly Event[];
  readonly last: Event | null;
  readonly local: LocalState;
  /** It has a pending step, and is short enough to follow further. */
  readonly open: boolean;
  /** Equal for histories in which the process was told the same things. */
  readonly told: number;
  /** What its first event writes, and what all of them do. */
  readonly firstWrites: WriterSet;
  readonly writes: WriterSet;
  /** Most nodes have one child. A null in `others` is a transition that only completes a turn of a spin loop. */
  first: History | null;
  others: Map<Transition, History | null> | null;
}

/** A run of steps that only write can be endless, and the search must get its turn. */
const eventsInNode = 1000;
const workInNode = 1_000_000;

export class Histories {
  private count = 0;
  private readonly toldTable = new TupleTable();
  /** By agent: the fewest events after which any of its histories is in a local state with each `core`. */
  private readonly earliest: Map<number, number>[];

  constructor(
    private readonly machine: Machine,
    private readonly logs: CellLogs,
    /** How often a history that writes may come back to one local state. */
    private readonly maxRepeats: number,
  ) {
    this.earliest = machine.initial.map((local) => new Map([[machine.locals.coreOf(local), 0]]));
  }

  root(agent: number): History {
    return this.extended(agent, [], null, this.machine.initial[agent], -1);
  }

  /** Null if the transition, which is not blocked, spins. */
  child(parent: History, transition: Transition): History | null {
    if (parent.first?.events[0].transition === transition) return parent.first;
    let child = parent.others?.get(transition);
    if (child !== undefined) return child;
    const event = this.eventAfter(parent.last, parent.local, transition);
    const told = transition.told < 0 ? parent.told : this.toldTable.intern([parent.told, transition.told]);
    child = event && this.extended(parent.agent, [event], event, transition.next, told);
    if (child && !parent.first) parent.first = child;
    else (parent.others ??= new Map()).set(transition, child);
    return child;
  }

  private extended(agent: number, events: Event[], last: Event | null, local: LocalState, told: number): History {
    const isOpen = (): boolean =>
      local.active && (!last || (last.repeats <= this.maxRepeats && last.index < limits.historySteps));
    const lastWork = this.machine.work + workInNode;
    while (isOpen() && events.length < eventsInNode && this.machine.work < lastWork) {
      const decision = this.machine.root(agent, local, initialMemory);
      const event = decision.isLeaf && !decision.blocked && this.eventAfter(last, local, decision);
      if (!event) break;
      events.push((last = event));
      local = decision.next;
    }
    const withWrites = (set: WriterSet, { writes }: Event): WriterSet =>
      writes.reduce((sum, { lane }) => including(sum, lane.writerId), set);
    const [firstWrites, writes] = [events.slice(0, 1), events].map((some) => some.reduce(withWrites, null));
    return {
      id: this.count++,
      agent,
      events,
      last,
      local,
      open: isOpen(),
      told,
      firstWrites,
      writes,
      first: null,
      others: null,
    };
  }

  /** Null if the transition leads back to an earlier local state with nothing written since. */
  private eventAfter(previous: Event | null, from: LocalState, transition: Transition): Event | null {
    const { agent, next, reads } = transition;
    const event = new Event(this.logs, agent, previous, reads, transition, from);
    const { locals } = this.machine;
    const core = locals.coreOf(next);
    const earliest = this.earliest[agent].get(core) ?? Infinity;
    let wrote = false;
    for (let since: Event | null = event; since && since.index >= earliest; since = since.previous) {
      wrote ||= since.writes.length > 0;
      if (since.from === next && !wrote) return null;
      if (locals.coreOf(since.from!) === core) event.repeats ||= (since.previous?.repeats ?? 0) + 1;
      if (wrote && event.repeats > 0) break;
    }
    if (event.index + 1 < earliest) this.earliest[agent].set(core, event.index + 1);
    return event;
  }
}
