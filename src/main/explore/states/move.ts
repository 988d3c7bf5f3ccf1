import type { Step } from '../../../common/schedule';
import type { LocalState } from '../../machine/cache/local-states';
import { type Access, type Effects, racing } from '../../machine/effects';
import type { Machine } from '../../machine/machine';
import type { Cell } from '../../machine/memory/block';
import { storeBuffer } from '../../machine/memory/queues';
import { type AgentSet, everyone, firstOf, properties, setOf } from './agent-set';

/** All that the search needs to know of an attempted step, except for the values. Many attempts share one. */
export class Move {
  readonly step: Step;
  /** Its own agent, as a set. */
  readonly agents: AgentSet;
  /** The position of that set's bit. */
  readonly group: number;
  /** Under weak memory a process and its store buffer's agent are no rivals, but each can make way for the other. */
  readonly partner: AgentSet;
  readonly blocked: boolean;
  /** It leads to another state. If it is not blocked either, it is a turn of a spin loop. */
  readonly enabled: boolean;
  readonly writes: boolean;
  readonly ends: boolean;
  /** It writes, or ends its process. */
  readonly progresses: boolean;
  readonly recurs: boolean;
  /** For a join, the first pid that it names. */
  readonly joins: number | undefined;
  /** All that it does is to take its agent to another local state, with no choice. So it can be put off. */
  readonly onlyReads: boolean;
  /** Bit masks of the cells. */
  readonly readCells: number;
  readonly writtenCells: number;
  /** Those that can race. */
  readonly accesses: readonly Access[];
  /** Bit masks of those accesses' cells: the low half for atomic ones and the high half for the rest. */
  readonly accessMarks: number;
  readonly writeMarks: number;
  /** The marks of another move that could race with these. */
  readonly exposedAccesses: number;
  readonly exposedWrites: number;
  /** If it is blocked at a barrier: the agents that must all get there first. Otherwise 0. */
  readonly meets: AgentSet;
  /** Whose step may have become safe after it. This only guides the search. */
  readonly wakes: AgentSet;
  /** The agents that are known to be able to interfere with it, in some state. */
  rivals: AgentSet = 0;
  /** The agents that the search has taken not to be its rivals. */
  trusted: AgentSet = 0;
  /** Whether it is put off, and whether this pass has settled that. */
  mayWait: boolean;
  judged = false;
  /** The first step that was seen to follow it. If that is not safe, the one that does follow is not even looked up. */
  follower: Move | null = null;
  /** It is a property's result that nobody has looked at yet. */
  isNews: boolean;

  constructor(
    readonly id: number,
    readonly agent: number,
    machine: Machine,
    effects: Effects,
    local: LocalState,
    next: LocalState,
    branches: boolean,
  ) {
    const isProperty = agent >= machine.agents;
    this.step = { pid: machine.pidOf(agent), kind: effects.kind, choices: effects.choices };
    const processes = machine.model.processes.length;
    this.agents = isProperty ? properties : setOf(agent);
    this.group = firstOf(this.agents);
    this.partner = machine.agents > processes && !isProperty ? setOf((agent + processes) % machine.agents) : 0;
    this.blocked = effects.blocked || isProperty;
    this.writes = effects.writes.size > 0;
    this.enabled = !this.blocked && (this.writes || next !== local);
    this.ends = this.enabled && !next.active;
    this.progresses = this.writes || this.ends;
    this.recurs = effects.recurs;
    this.joins = effects.kind === 'join' ? effects.peers[0] : undefined;
    // A start makes its thread one that the program waits for, and a turn of an endless loop shows that it is not stuck.
    this.onlyReads = this.enabled && !this.progresses && !branches && !this.recurs && effects.kind !== 'start';
    this.mayWait = this.onlyReads;
    this.readCells = maskOfCells(effects.reads.keys());
    this.writtenCells = maskOfCells(effects.writes.keys());
    this.accesses = effects.aborted || isProperty ? [] : racing(effects.accesses);
    const written = this.accesses.filter(({ write }) => write);
    this.accessMarks = maskOf(this.accesses, 1, plain);
    this.writeMarks = maskOf(written, 1, plain);
    this.exposedAccesses = maskOf(this.accesses, plain, plain | 1);
    this.exposedWrites = maskOf(written, plain, plain | 1);
    this.meets = effects.blocked && effects.kind === 'depart' ? within(machine, effects.peers) : 0;
    this.wakes = this.ends
      ? everyone
      : [...effects.writes.keys()].reduce((all, cell) => all | wokenBy(machine, cell), 0);
    this.isNews = isProperty;
  }

  /** For a search that begins again. */
  refresh(): void {
    this.trusted = 0;
    this.mayWait = this.onlyReads;
    this.judged = false;
  }
}

function maskOfCells(cells: Iterable<Cell>): number {
  return [...cells].reduce((mask, { id }) => mask | (1 << id), 0);
}

const plain = 1 << 15;

function maskOf(accesses: readonly Access[], ifAtomic: number, otherwise: number): number {
  return accesses.reduce((mask, { cell, atomic }) => mask | ((atomic ? ifAtomic : otherwise) << (cell.id % 15)), 0);
}

/** The bits that stand for none but these processes. */
function within({ initial }: Machine, pids: readonly number[]): AgentSet {
  const members = new Set(pids);
  return ~initial.reduce((set, _, agent) => (members.has(agent) ? set : set | setOf(agent)), properties);
}

function wokenBy({ model }: Machine, { role, pid, peer }: Cell): AgentSet {
  if (role === 'queue') return setOf(pid) | setOf(peer === storeBuffer ? pid + model.processes.length : peer);
  if (role === 'started') return setOf(pid);
  return role === 'arrived' ? everyone : 0;
}
