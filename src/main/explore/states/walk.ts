import type { Step } from '../../../common/schedule';
import { Expander, type Reductions } from './expander';
import type { Move } from './move';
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
  readonly expander: Expander;
  private readonly trueJoins: TrueJoins | null;

  constructor(space: Space, reductions: Reductions) {
    this.pids = space.machine.environment.pids.slice();
    this.trueJoins = space.teams.length > 0 ? new TrueJoins() : null;
    const expander = (this.expander = new Expander(space, reductions));
    expander.makeInitial();
    expander.at.load(expander.successors, 0);
  }

  /** Takes one of the branches that the expander has planned. */
  take(branch: number): void {
    const { expander, pids } = this;
    const before = expander.space.sorters.length > 0 ? pids.slice() : pids;
    expander.made = 0;
    expander.take(branch, pids);
    for (const move of expander.movesOf(branch)) this.add(move, before);
    expander.at.load(expander.successors, 0);
  }

  /** Adds moves without following them: those that end the walk, or that leave the state as it is. */
  append(moves: readonly Move[]): Step[] {
    for (const move of moves) this.add(move, this.pids);
    return this.steps;
  }

  private add({ step, joins }: Move, pids: readonly number[]): void {
    const taken = this.expander.space.sorters.length > 0 ? renamed(step, pids) : step;
    if (this.trueJoins) this.steps.push(...this.trueJoins.after(taken, joins));
    else this.steps.push(taken);
  }
}

function renamed({ pid, kind, choices }: Step, pids: readonly number[]): Step {
  const choosesProcess = kind === 'receive' || kind === 'notify';
  return { pid: pids[pid], kind, choices: choosesProcess ? choices.map((choice) => pids[choice]) : choices };
}
