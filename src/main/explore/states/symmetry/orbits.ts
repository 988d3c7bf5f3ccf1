import type { Machine } from '../../../machine/machine';
import type { Cell } from '../../../machine/memory/block';
import { type AgentSet, groups, namedIn } from '../agent-set';

/** The pids of processes that can take each other's places: a symmetric family, or a team of C's threads. */
export type Members = readonly number[];

/** Which agents and cells take each other's places when members are permuted. */
export class Orbits {
  /** By pid. */
  private readonly members: (Members | undefined)[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly families: readonly Members[],
    teams: readonly Members[],
  ) {
    for (const members of [...families, ...teams]) for (const pid of members) this.members[pid] = members;
  }

  /** Those that the agent's process is one of, if any. */
  membersWith(agent: number): Members | undefined {
    const { machine } = this;
    return agent < 0 || agent >= machine.agents ? undefined : this.members[machine.pidOf(agent)];
  }

  /** One for each member, in order. */
  agentsLike(agent: number): number[] {
    return this.membersWith(agent)?.map((pid) => agent - this.machine.pidOf(agent) + pid) ?? [agent];
  }

  /** The member that a cell moves with, or -1. A channel between two members stays empty. */
  ownerOf({ role, block, pid, peer }: Cell): number {
    if (block || role === 'freshNumber') return -1;
    const owners = (role === 'queue' ? [pid, peer] : [pid]).filter((end) => this.membersWith(end));
    return owners.length === 1 ? owners[0] : -1;
  }

  cellsLike(cell: Cell): Cell[] {
    const owner = this.ownerOf(cell);
    const { role, pid, peer, number } = cell;
    if (owner < 0 || role === 'data' || role === 'life') return [cell];
    const { map } = this.machine;
    return this.agentsLike(owner).map((member) =>
      owner === pid ? map.control(role, member, peer, number) : map.control(role, pid, member, number),
    );
  }

  /** Every agent and cell that a permutation can turn an agent's use of a cell into. */
  usesLike(agent: number, cell: Cell): [number, Cell][] {
    const [agents, cells] = [this.agentsLike(agent), this.cellsLike(cell)];
    const isOwn = agents.length > 1 && this.ownerOf(cell) === this.machine.pidOf(agent);
    return agents.flatMap((user, i) => (isOwn ? [cells[i]] : cells).map((like): [number, Cell] => [user, like]));
  }

  /** The part of a set of processes that every permutation keeps within it. Teams are joined by place, and need none. */
  closedPart(processes: AgentSet): AgentSet {
    return this.families.reduce((kept, family) => {
      const members = namedIn(family);
      const whole = (kept & members) === members && family.at(-1)! < groups;
      return whole ? kept : kept & ~members;
    }, processes);
  }
}
