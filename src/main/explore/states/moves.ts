import { stepKinds } from '../../../common/schedule';
import type { LocalState } from '../../machine/cache/local-states';
import type { Effects } from '../../machine/effects';
import type { Machine } from '../../machine/machine';
import { TupleTable } from '../../machine/values/tuple-table';
import { type Family, statementsOf } from '../../model/model';
import { type AgentSet, namedIn } from './agent-set';
import type { Footprints } from './footprints';
import { LocalGraph } from './local-graph';
import { Move } from './move';
import type { Orbits } from './symmetry/orbits';
import type { TeamWatch } from './symmetry/team-watch';
import { touchesOf } from './touches';

/** Sorts the steps that the interpreter runs into moves, and learns from them. */
export class Moves {
  readonly all: Move[] = [];
  readonly localGraph = new LocalGraph();
  private readonly keys = new TupleTable();
  /** Whether any step can ask if a process has finished: a `join`, or in C also the use of a thread-local. */
  readonly readsDone: boolean;
  /**
   * By agent, for those whose joins count: the processes that it had joined when it first reached each local state. A
   * thread that it is yet to spawn counts as joined, since that cannot be running either.
   */
  private readonly joined: (Map<LocalState, AgentSet> | undefined)[];
  /** The one process that is taken to spawn every thread, until another is seen to. */
  private readonly spawner: number | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly footprints: Footprints,
    orbits: Orbits,
    private readonly teamWatch: TeamWatch | null,
  ) {
    const { functions, families, processes } = machine.model;
    const joiners = functions.filter((owner) => statementsOf([owner]).some(({ kind }) => kind === 'join'));
    const inCallee = joiners.some((owner) => families.every(({ main }) => main !== owner));
    this.readsDone = joiners.length > 0 || (machine.model.language === 'c' && families.some(({ thread }) => thread));
    const spawns = ({ main }: Family): boolean =>
      machine.model.language === 'c' || statementsOf([main]).some(({ kind }) => kind === 'spawn');
    this.spawner = processes.find(({ family }) => !family.thread && family.size === 1 && spawns(family))?.pid;
    const dormant = processes.filter(
      ({ pid, family }) => family.thread && machine.map.control('started', pid).initial === 0,
    );
    // The members of a symmetric family take each other's places, so none has a past of its own.
    this.joined = processes.map(({ pid, family }) =>
      (inCallee || joiners.includes(family.main) || pid === this.spawner) && !orbits.membersWith(pid)
        ? new Map([[machine.initial[pid], pid === this.spawner ? namedIn(dormant.map(({ pid }) => pid)) : 0]])
        : undefined,
    );
  }

  /** `branches` says whether the step had more than one way to go. */
  of(agent: number, effects: Effects, local: LocalState, next: LocalState, branches: boolean): Move {
    const { machine } = this;
    this.teamWatch?.check(agent, effects, local, next);
    const isProperty = agent >= machine.agents;
    const joined = this.joined[agent]?.get(local) ?? 0;
    if (!isProperty && !effects.blocked) {
      this.localGraph.add(local.id, next.id, effects.writes.size > 0 && local.status !== 'flushing');
      let spawned = 0;
      for (const { role, pid } of effects.writes.keys()) if (role === 'started') spawned |= namedIn([pid]);
      if (this.spawner !== undefined && agent !== this.spawner) this.footprints.doubt(this.spawner, spawned);
      this.passOnJoined(agent, effects, joined & ~spawned, next);
    }
    const { kind, blocked, aborted, recurs, choices, reads, writes, accesses } = effects;
    const flags = +blocked | (+aborted << 1) | (+recurs << 2) | (+(next === local) << 3) | (+branches << 4);
    const after = next.active ? next.at : -2 - next.id;
    const situation = this.footprints.situationOf(agent, local, effects);
    const key = [agent, stepKinds.indexOf(kind), flags, joined, situation.id, after, choices.length];
    for (const choice of choices) key.push(choice);
    for (const cell of reads.keys()) key.push(cell.id);
    for (const cell of writes.keys()) key.push(~cell.id);
    for (const { cell, write, atomic, volatile, buffered, span } of accesses) {
      key.push(cell.id, span.line, +write | (+atomic << 1) | (+volatile << 2) | (+buffered << 3));
    }
    key.push(accesses.length);
    const id = this.keys.intern(key);
    if (id === this.all.length) {
      this.all.push(new Move(id, agent, machine, effects, local, next, branches));
      this.footprints.add(
        this.all[id],
        touchesOf(effects),
        { joined, situation },
        this.teamWatch?.pins(agent, local) ?? false,
      );
    }
    return this.all[id];
  }

  private passOnJoined(agent: number, { kind, aborted, peers }: Effects, before: AgentSet, next: LocalState): void {
    const joined = this.joined[agent];
    if (!joined || !next.active) return;
    const after = kind === 'join' && !aborted ? before | namedIn(peers) : before;
    const known = joined.get(next);
    if (known !== undefined) this.footprints.doubt(agent, known & ~after);
    else joined.set(next, after);
  }
}
