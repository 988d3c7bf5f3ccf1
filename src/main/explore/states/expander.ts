/**
 * Finds the successors of one state, leaving out orders that cannot matter: it tries only a closed set of agents, puts
 * off their reads, and follows each branch with the steps that are safe. A safe step has no live rival. It is taken at
 * once, and only the state at the end of such a chain is stored.
 */
import { grown } from '../../machine/values/tuple-table';
import { type AgentSet, everyone, firstOf, groups, properties, setOf } from './agent-set';
import { Attempts } from './attempts';
import { Branches } from './branches';
import { smallestClosedSet } from './closed-sets';
import { setIndexAt } from './layout';
import type { Move } from './move';
import { readAhead } from './read-ahead';
import type { Space } from './space';
import type { StepTable } from './step-table';

export interface Reductions {
  /** Whether to try the steps of only some agents. */
  readonly selects: boolean;
  readonly putsOffReads: boolean;
  /** The longest chain of safe steps, counting the step that it follows. */
  readonly chain: number;
}

export class Expander {
  readonly at: Attempts;
  readonly branches: Branches;
  /** The states that `take` has made, one after the other. */
  successors = new Int32Array(64);
  made = 0;
  private readonly chain: Move[] = [];
  private chainLength = 0;
  private readonly table: StepTable;

  constructor(
    readonly space: Space,
    private readonly reductions: Reductions,
  ) {
    this.table = space.table;
    this.at = new Attempts(space);
    this.branches = new Branches(space, this.at);
  }

  /** Makes the machine's initial state the only successor. Like all that follows, it throws Overflow. */
  makeInitial(): void {
    const { layout, machine } = this.space;
    const indices = machine.initial.map(({ id }, agent) => layout.indexOf(agent, id));
    this.successors = new Int32Array(16 * layout.words);
    indices.forEach((index, agent) => setIndexAt(this.successors, 0, layout.places[agent], index));
    this.made = 1;
  }

  /** Lists the branches of the state that `at` holds, and returns the agents that they are taken from. */
  plan(inFull: boolean): AgentSet {
    const { at, reductions } = this;
    if (reductions.putsOffReads) readAhead(this.table, at);
    const agents = inFull || !reductions.selects ? everyone : smallestClosedSet(at);
    this.branches.list(agents);
    return agents;
  }

  /** Adds the state after a branch and the safe steps that follow. `pids` is permuted along with the processes. */
  take(branch: number, pids: number[] | null): void {
    const { space, at, branches } = this;
    const { state, moves } = at;
    const { attempts, bases } = branches;
    const length = state.length;
    const start = this.made * length;
    if (start + length > this.successors.length) this.successors = grown(this.successors, start + length);
    const { successors } = this;
    for (let i = 0; i < length; i++) successors[start + i] = state[i];
    let readers = 0;
    for (; bases[branch] >= 0; branch = bases[branch]) {
      at.apply(attempts[branch], successors, start);
      readers |= moves[attempts[branch]].agents;
    }
    at.apply(attempts[branch], successors, start);
    this.takeSafeSteps(moves[attempts[branch]], readers, start);
    for (let i = 0; i < space.sorters.length; i++) space.spent += space.sorters[i].sort(successors, start, pids);
    space.spent += 4 + (length >> 2);
    this.made++;
  }

  /** Every move on the way to the last successor, which that branch gave. */
  movesOf(branch: number): Move[] {
    const { at } = this;
    const { attempts, bases } = this.branches;
    const moves: Move[] = [];
    for (; bases[branch] >= 0; branch = bases[branch]) {
      moves.push(...at.movesBefore(attempts[branch]), at.moves[attempts[branch]]);
    }
    return moves.concat(at.movesBefore(attempts[branch]), this.chain.slice(0, this.chainLength));
  }

  /**
   * Stays with one agent for as long as its steps are safe, and then turns to those that the steps may have woken.
   * `taken` is the step that the agent at hand has just made, or null if it has made none or could not go on.
   */
  private takeSafeSteps(first: Move, woken: AgentSet, start: number): void {
    const { table, successors, chain } = this;
    const longest = this.reductions.chain;
    const { agents } = this.space.machine;
    let { live } = this.at;
    let todo = woken;
    /** As in Brent's cycle detection, the chain ends if it comes back to this leaf. */
    let marked = 0;
    let length = 0;
    let probes = 0;
    let { agent } = first;
    for (let taken: Move | null = first; ;) {
      if (taken !== null) {
        chain[length++] = taken;
        if (length === longest) break;
        if (taken.ends && agents <= groups) live &= ~taken.agents;
        todo |= taken.wakes & ~(agents <= groups ? taken.agents : 0);
      }
      if (taken === null || taken.ends || (taken.follower !== null && (taken.follower.rivals & live) !== 0)) {
        if (agent + groups < agents) agent += groups;
        else if ((todo &= live & ~properties) === 0) break;
        else todo &= ~setOf((agent = firstOf(todo)));
        taken = null;
      }
      const leaf = table.pending(agent, successors, start);
      probes++;
      const move: Move | null = leaf < 0 && table.moveAt(leaf).enabled ? table.moveAt(leaf) : null;
      if (taken !== null) taken.follower ??= move;
      if (move === null || (move.rivals & live) !== 0) {
        taken = null;
        continue;
      }
      if (taken !== null) taken.follower!.trusted |= live;
      if (leaf === marked) break;
      if ((length & (length - 1)) === 0) marked = leaf;
      move.trusted |= live;
      table.apply(leaf, successors, start);
      taken = move;
    }
    this.chainLength = length;
    this.space.spent += probes + length;
  }
}
