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

/** A state, and a step from it between two local states that are not known to be on one cycle. */
interface Doubt {
  readonly id: number;
  readonly from: number;
  readonly to: number;
}

export class Reopening {
  /** The states to reopen. */
  readonly due: number[] = [];
  private unseen: number[] = [];
  private doubts: Doubt[] = [];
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
    return this.due.length + this.unseen.length + this.doubts.length === 0;
  }

  add(id: number): void {
    (this.mayWait ? this.unseen : this.due).push(id);
  }

  /** Looks at the waiting states when every other is expanded, and now and then before, since that may never be. */
  review(allExpanded: boolean): void {
    const { space, due, unseen, doubts } = this;
    if (due.length > 0 || this.isEmpty || !(allExpanded || space.work > 2 * this.lastLook)) return;
    const { localGraph } = space.table.moves;
    const work = localGraph.work + doubts.length;
    [this.unseen, this.doubts] = [[], []];
    // Where one look follows hard on another, reopening is cheaper than looking.
    if (work > space.work - this.lastLook + workOfAnyLook) {
      for (const id of unseen.concat(doubts.map(({ id }) => id))) due.push(id);
    } else {
      const cycles = localGraph.cycles();
      for (const doubt of doubts) this.sort([doubt], cycles);
      for (const id of unseen) this.sort(this.stepsFrom(id), cycles);
      space.spent += work;
    }
    // Reopening one state may show a cycle through another, so doubts end only when nothing is left to do.
    if (allExpanded && due.length === 0) this.doubts = [];
    this.lastLook = space.work;
  }

  /** Takes some steps of one state. */
  private sort(steps: readonly Doubt[], cycles: Int32Array): void {
    const onward = steps.find(({ from, to }) => cycles[from] === 0 || cycles[from] !== cycles[to]);
    if (onward) this.doubts.push(onward);
    else this.due.push(steps[0].id);
  }

  private stepsFrom(id: number): Doubt[] {
    const { layout } = this.space;
    const { at, branches } = this.planned(id);
    return branches.attempts.slice(0, branches.count).map((attempt) => {
      const { agent } = at.moves[attempt];
      const after = at.copyOfState();
      at.apply(attempt, after, 0);
      return { id, from: layout.codeAt(at.state, 0, agent), to: layout.codeAt(after, 0, agent) };
    });
  }
}
