/**
 * Who uses which cell is learnt while searching. The search trusts what is known so far; if it later meets a rival that
 * it had trusted not to be one, the footprints are `stale`, and it must begin again with what it has learnt.
 *
 * Until then a move's rivals change only where that alters no decision already made, so that expanding a state again
 * always gives the same successors.
 */
import type { Machine } from '../../machine/machine';
import type { Cell } from '../../machine/memory/block';
import { type AgentSet, namedIn, properties, setOf } from './agent-set';
import type { Move } from './move';
import type { Orbits } from './symmetry/orbits';
import { type Touch, Use } from './touches';

interface User {
  readonly agent: number;
  readonly use: Use;
  /** The processes that the agent has always joined, or is yet to spawn, when it uses the cell in this way. */
  joined: AgentSet;
}

interface Footprint {
  readonly users: Map<number, User>;
  readonly moves: { readonly move: Move; readonly conflicts: number }[];
}

export class Footprints {
  private readonly byCell = new Map<Cell, Footprint>();
  private readonly moves: Move[] = [];
  /** Rivals that were trusted not to be, and so must wait for the search to begin again. */
  private readonly deferred = new Map<Move, AgentSet>();
  /** By agent: the processes that it may or may not have joined in one and the same local state. */
  private readonly doubtful: AgentSet[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly orbits: Orbits,
  ) {}

  get stale(): boolean {
    return this.deferred.size > 0;
  }

  /** For a search that begins again. */
  refresh(): void {
    for (const [move, rivals] of this.deferred) move.rivals |= rivals;
    this.deferred.clear();
    for (const move of this.moves) move.refresh();
  }

  /** A `pinned` move is made by one that has never changed places, so it says nothing of other members. */
  add(move: Move, touches: readonly Touch[], joined: AgentSet, pinned: boolean): void {
    this.moves.push(move);
    const surelyJoined = this.orbits.closedPart(joined & ~this.doubtful[move.agent]);
    for (const { cell, use, conflicts } of touches) {
      const { users, moves } = this.of(cell);
      for (const user of users.values()) this.compare(move, conflicts, user);
      moves.push({ move, conflicts });
      if (use === Use.None || !this.addUser(cell, move.agent, use, surelyJoined) || pinned) continue;
      for (const [agent, like] of this.orbits.usesLike(move.agent, cell)) this.addUser(like, agent, use, surelyJoined);
    }
  }

  /** An agent's local state does not tell, after all, whether it has joined these processes. */
  doubt(agent: number, processes: AgentSet): void {
    if ((processes & ~this.doubtful[agent]) === 0) return;
    this.doubtful[agent] |= processes;
    for (const [cell, { users }] of this.byCell) {
      for (const { agent: user, use, joined } of users.values()) {
        if (user === agent) this.addUser(cell, agent, use, this.orbits.closedPart(joined & ~processes));
      }
    }
  }

  private of(cell: Cell): Footprint {
    if (!this.byCell.has(cell)) this.byCell.set(cell, { users: new Map(), moves: [] });
    return this.byCell.get(cell)!;
  }

  /** Returns whether that is news. */
  private addUser(cell: Cell, agent: number, use: Use, joined: AgentSet): boolean {
    const { users, moves } = this.of(cell);
    const key = agent * 8 + use;
    const known = users.get(key);
    if (known && (known.joined & ~joined) === 0) return false;
    const user = { agent, use, joined: known ? known.joined & joined : joined };
    users.set(key, user);
    for (const { move, conflicts } of moves) this.compare(move, conflicts, user);
    return true;
  }

  private compare(move: Move, conflicts: number, { agent, use, joined }: User): void {
    const { machine } = this;
    const { pid } = move.step;
    const isProperty = agent >= machine.agents;
    if ((use & conflicts) === 0 || move.agent >= machine.agents) return;
    // Waiting to be spawned is the one thing that a thread does beforehand.
    if (move.step.kind === 'start') joined = 0;
    if (!isProperty && (machine.pidOf(agent) === pid || (joined & namedIn([pid])) !== 0)) return;
    const rival = isProperty ? properties : setOf(agent);
    if ((move.trusted & rival & ~move.rivals) === 0) move.rivals |= rival;
    else this.deferred.set(move, (this.deferred.get(move) ?? 0) | rival);
  }
}
