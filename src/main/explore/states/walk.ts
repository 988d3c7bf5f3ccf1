import type { Step } from '../../../common/schedule';
import { Expander, type Reductions } from './expander';
import type { Space } from './space';
import { TrueJoins } from './symmetry/true-joins';

/**
 * One execution through the reduced states, with its true steps. Symmetry shuffles the members of a family after each
 * step, so a walk remembers which process stands in each place.
 */
export class Walk {
  readonly steps: Step[] = [];
  /** By place. */
  readonly pids: number[];
  /** Holds the state that the walk has reached. */
  readonly at: Expander;
  private readonly trueJoins: TrueJoins | null;

  constructor(space: Space, reductions: Reductions) {
    this.pids = space.machine.environment.pids.slice();
    this.trueJoins = space.teams.length > 0 ? new TrueJoins() : null;
    this.at = new Expander(space, reductions);
    this.at.makeInitial();
    this.at.load(this.at.successors, 0);
  }

  take(attempt: number): void {
    const { at, pids } = this;
    const before = at.space.sorters.length > 0 ? pids.slice() : null;
    at.made = 0;
    at.take(attempt, pids);
    for (let i = 0; i < at.chainLength; i++) {
      const move = at.chain[i];
      const step = before ? renamed(move.step, before) : move.step;
      if (this.trueJoins) this.steps.push(...this.trueJoins.after(step, move.joins));
      else this.steps.push(step);
    }
    at.load(at.successors, 0);
  }
}

function renamed({ pid, kind, choices }: Step, pids: readonly number[]): Step {
  const choosesProcess = kind === 'receive' || kind === 'notify';
  return { pid: pids[pid], kind, choices: choosesProcess ? choices.map((choice) => pids[choice]) : choices };
}
