/**
 * Trying only some agents in a state could put the others off for ever, round a cycle that nothing leaves. The newest
 * state of such a cycle has no later successor, and each of its steps is on a cycle of its own process. So a state like
 * that is reopened, and all its steps are tried.
 *
 * Most states without a later successor have only met another path. That can be told once the processes' cycles are
 * known, so they wait until then.
 */
import type { Expander } from './expander';
import type { Space } from './space';

const workOfAnyLook = 2000;

export class Reopening {
  /** The states to reopen. */
  readonly due: number[] = [];
  private doubtful: number[] = [];
  private lastLook: number;

  constructor(
    private readonly space: Space,
    private readonly mayWait: boolean,
    /** Plans a state as it was planned before. */
    private readonly planned: (id: number) => Expander,
  ) {
    this.lastLook = space.work;
  }

  get isEmpty(): boolean {
    return this.due.length + this.doubtful.length === 0;
  }

  add(id: number): void {
    (this.mayWait ? this.doubtful : this.due).push(id);
  }

  /** Looks at the doubtful states when every other is expanded, and now and then before, since that may never be. */
  review(allExpanded: boolean): void {
    const { space, doubtful } = this;
    if (doubtful.length === 0 || !(allExpanded || space.work > 2 * this.lastLook)) return;
    const { localGraph } = space.table.moves;
    // Where one look follows hard on another, reopening is cheaper than looking.
    const cycles = localGraph.work < space.work - this.lastLook + workOfAnyLook ? localGraph.cycles() : null;
    this.doubtful = [];
    for (const id of doubtful) {
      if (!cycles || !this.movesOnForGood(id, cycles)) this.due.push(id);
      else if (!allExpanded) this.doubtful.push(id);
    }
    if (cycles) space.spent += localGraph.work;
    this.lastLook = space.work;
  }

  private movesOnForGood(id: number, cycles: Int32Array): boolean {
    const { layout } = this.space;
    const { at, branches } = this.planned(id);
    return branches.attempts.slice(0, branches.count).some((attempt) => {
      const { agent } = at.moves[attempt];
      const after = at.copyOfState();
      at.apply(attempt, after, 0);
      const [from, to] = [at.state, after].map((state) => cycles[layout.codeAt(state, 0, agent)]);
      return from === 0 || from !== to;
    });
  }
}
