/**
 * Who uses which cell is learnt while searching. The search trusts what is known so far; if it later meets a rival that
 * it had trusted not to be one, the footprints are `stale`, and it must begin again with what it has learnt.
 *
 * Until then a move's rivals change only where that alters no decision already made, so that expanding a state again
 * always gives the same successors.
 */
import type { LocalState } from '../../machine/cache/local-states';
import type { Effects } from '../../machine/effects';
import type { Machine } from '../../machine/machine';
import type { Cell } from '../../machine/memory/block';
import { type AgentSet, namedIn, properties, setOf } from './agent-set';
import { Exclusions, type Situation } from './exclusions';
import type { Move } from './move';
import type { Orbits } from './symmetry/orbits';
import { type Touch, Use } from './touches';

/** What a process has behind it when it takes a step. */
export interface Past {
  readonly situation: Situation;
  /** The processes that it has always joined by then, or is yet to spawn. */
  joined: AgentSet;
}

interface User extends Past {
  readonly agent: number;
  readonly use: Use;
}

interface Exposure extends Past {
  readonly move: Move;
  /** The uses of the cell that would interfere with the move. */
  readonly conflicts: number;
}

interface Footprint {
  readonly users: Map<number, User>;
  readonly exposures: Exposure[];
}

/** Each user of a cell is compared with each of its moves. So beyond this many, situations are not told apart. */
const usersOfAgent = 32;

export class Footprints {
  private readonly exclusions: Exclusions;
  private readonly byCell = new Map<Cell, Footprint>();
  private readonly moves: Move[] = [];
  /** Rivals that were trusted not to be, and so must wait for the search to begin again. */
  private readonly deferred = new Map<Move, AgentSet>();
  /** By agent: the processes that it may or may not have joined in one and the same local state. */
  private readonly doubtful: AgentSet[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly orbits: Orbits,
  ) {
    this.exclusions = new Exclusions(machine);
  }

  get stale(): boolean {
    return this.deferred.size > 0;
  }

  /** For a search that begins again. */
  refresh(): void {
    for (const [move, rivals] of this.deferred) move.rivals |= rivals;
    this.deferred.clear();
    for (const move of this.moves) move.refresh();
  }

  situationOf(agent: number, local: LocalState, effects: Effects): Situation {
    if (this.exclusions.noteOutsider(agent, effects)) {
      for (const { users, exposures } of this.byCell.values()) {
        for (const exposure of exposures) for (const user of users.values()) this.compare(exposure, user);
      }
    }
    return this.exclusions.situationOf(local, effects);
  }

  /** A `pinned` move is made by one that has never changed places, so it says nothing of other members. */
  add(move: Move, touches: readonly Touch[], { joined, situation }: Past, pinned: boolean): void {
    this.moves.push(move);
    const surelyJoined = this.orbits.closedPart(joined & ~this.doubtful[move.agent]);
    for (const { cell, use, conflicts } of touches) {
      const { users, exposures } = this.of(cell);
      const exposure = { move, conflicts, situation, joined: surelyJoined };
      for (const user of users.values()) this.compare(exposure, user);
      exposures.push(exposure);
      const user = { agent: move.agent, use, situation, joined: surelyJoined };
      if (use === Use.None) continue;
      this.addUser(cell, user);
      if (pinned) continue;
      for (const [agent, like] of this.orbits.usesLike(move.agent, cell)) this.addUser(like, { ...user, agent });
    }
  }

  /** An agent's local state does not tell, after all, whether it has joined these processes. */
  doubt(agent: number, processes: AgentSet): void {
    if ((processes & ~this.doubtful[agent]) === 0) return;
    this.doubtful[agent] |= processes;
    for (const [cell, { users, exposures }] of this.byCell) {
      for (const exposure of exposures) {
        if (exposure.move.agent !== agent || (exposure.joined & processes) === 0) continue;
        exposure.joined = this.orbits.closedPart(exposure.joined & ~processes);
        for (const user of users.values()) this.compare(exposure, user);
      }
      for (const user of users.values()) {
        if (user.agent === agent)
          this.addUser(cell, { ...user, joined: this.orbits.closedPart(user.joined & ~processes) });
      }
    }
  }

  private of(cell: Cell): Footprint {
    if (!this.byCell.has(cell)) this.byCell.set(cell, { users: new Map(), exposures: [] });
    return this.byCell.get(cell)!;
  }

  private addUser(cell: Cell, { agent, use, situation: actual, joined }: User): void {
    const { users, exposures } = this.of(cell);
    const situation = users.size < usersOfAgent * this.machine.agents ? actual : this.exclusions.unknown;
    const key = (situation.id * (this.machine.agents + this.machine.model.properties.length) + agent) * 8 + use;
    const known = users.get(key);
    if (known && (known.joined & ~joined) === 0) return;
    const user = { agent, use, situation, joined: known ? known.joined & joined : joined };
    users.set(key, user);
    for (const exposure of exposures) this.compare(exposure, user);
  }

  private compare(exposure: Exposure, user: User): void {
    const { machine } = this;
    const [{ move }, { agent }] = [exposure, user];
    const isProperty = agent >= machine.agents;
    if ((user.use & exposure.conflicts) === 0 || move.agent >= machine.agents) return;
    if (!isProperty && this.areApart(exposure, user)) return;
    const rival = isProperty ? properties : setOf(agent);
    if ((move.trusted & rival & ~move.rivals) === 0) move.rivals |= rival;
    else this.deferred.set(move, (this.deferred.get(move) ?? 0) | rival);
  }

  private areApart({ move, situation, joined }: Exposure, user: User): boolean {
    const [{ pid, kind }, other] = [move.step, this.machine.pidOf(user.agent)];
    if (other === pid || (joined & namedIn([other])) !== 0) return true;
    // Waiting to be spawned is the one thing that a thread does beforehand.
    if (kind !== 'start' && (user.joined & namedIn([pid])) !== 0) return true;
    return this.exclusions.excludes(move.agent, situation, user.agent, user.situation);
  }
}
