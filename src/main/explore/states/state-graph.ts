import type { Attempts } from './attempts';
import { Expander, type Reductions } from './expander';
import type { Move } from './move';
import type { Space } from './space';
import { Mark, type StateStore } from './state-store';
import { Walk } from './walk';

export interface Edge {
  readonly from: number;
  readonly to: number;
  /** -1 for a turn of a spin loop that stays in the state. */
  readonly branch: number;
  readonly moves: readonly Move[];
  /** For each place in the target, the place that its process had in the source. */
  readonly places: readonly number[];
}

/** The edges between stored states. None is stored: expanding a state again gives the same ones, and learns nothing. */
export class StateGraph {
  private readonly expander: Expander;

  constructor(
    readonly space: Space,
    readonly store: StateStore,
    readonly reductions: Reductions,
  ) {
    this.expander = new Expander(space, reductions);
  }

  /** Leaves out the turns of a spin loop that stay in the state. */
  pushSuccessors(id: number, list: number[]): void {
    const { expander } = this;
    this.load(id);
    this.plan(expander, id);
    for (let branch = 0; branch < expander.branches.count; branch++) list.push(this.targetOf(expander, branch, null));
  }

  edgesFrom(from: number): Edge[] {
    const { expander } = this;
    const { moves, pending } = this.load(from);
    const { pids } = this.space.machine.environment;
    this.plan(expander, from);
    const spins = moves.slice(0, pending).filter(({ blocked, enabled }) => !blocked && !enabled);
    const edges = spins.map((move): Edge => ({ from, to: from, branch: -1, moves: [move], places: pids }));
    for (let branch = 0; branch < expander.branches.count; branch++) {
      const places = pids.slice();
      const to = this.targetOf(expander, branch, places);
      edges.push({ from, to, branch, moves: expander.movesOf(branch), places });
    }
    return edges;
  }

  /** Follows the edges by which a state was first reached. */
  walkTo(target: number): Walk {
    const path: number[] = [];
    for (let id = target; id !== 0; id = this.store.parents[id]) path.push(id);
    const walk = new Walk(this.space, this.reductions);
    const { expander } = walk;
    for (let id = 0; path.length > 0; id = path.pop()!) {
      this.plan(expander, id);
      let branch = 0;
      while (branch < expander.branches.count && this.targetOf(expander, branch, null) !== path.at(-1)) branch++;
      walk.take(branch);
    }
    return walk;
  }

  /** Takes a walk that has reached an edge's source along it. */
  follow(walk: Walk, { from, branch, moves }: Edge): void {
    if (branch < 0) return void walk.append(moves);
    this.plan(walk.expander, from);
    walk.take(branch);
  }

  load(id: number): Attempts {
    this.expander.at.load(this.store.words, id * this.space.layout.words);
    return this.expander.at;
  }

  private plan(expander: Expander, id: number): void {
    expander.plan((this.store.marks[id] & Mark.Reopened) !== 0);
  }

  private targetOf(expander: Expander, branch: number, places: number[] | null): number {
    expander.made = 0;
    expander.take(branch, places);
    this.space.spent += 5;
    return this.store.idOf(expander.successors, 0);
  }
}
