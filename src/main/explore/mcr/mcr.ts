/**
 * Maximal causality reduction: one execution for each combination of values that the processes can observe, however
 * many interleavings give it. docs/search.md explains the method; explorer.ts is the place to start reading.
 *
 * A waiting loop that writes has endless histories, so the search bounds how often one may repeat a local state, and
 * begins again with a higher bound if it was reached. A search that never reaches its bound is complete.
 */
import { limits } from '../../../common/limits';
import type { Machine } from '../../machine/machine';
import type { Progress, Strategy, Task } from '../strategy';
import { Conclusions } from './conclusions';
import { endlessHistoryGap, Explorer } from './explorer';
import { OutOfReach } from './out-of-reach';
import { Scene } from './scene';

const firstBound = 4;
const boundGrowth = 8;
/** What a round that has reached its bound, and so cannot be complete, may still spend on looking for violations. */
const workAfterBound = 20_000_000;
/** What the rounds after the second may spend in all, before the program is taken for endless. */
const workOfLateRounds = 100_000_000;

/** For one step of the walk, while another strategy waits for its turn or the round cannot be complete. */
export const workOfLongestStep = 30_000_000;

interface Round {
  readonly bound: number;
  readonly scene: Scene;
  readonly conclusions: Conclusions;
  readonly explorer: Explorer;
  /** The work at which it is given up. */
  lastWork: number;
}

export class Mcr implements Strategy {
  gaps: readonly string[] = [];
  /** The most work for one step of the walk, and whether it has ended at a step that took more. */
  longestStep = Infinity;
  gaveUp = false;
  private readonly machine: Machine;
  private round: Round | null = null;
  private lastWork = Infinity;
  private earlier = { work: 0, executions: 0 };

  constructor(private readonly task: Task) {
    this.machine = task.newMachine({ encoding: 'histories', blocks: 'counted', exhaustive: true });
  }

  get progress(): Progress {
    const { behaviours = 0, executions = 0 } = this.round?.conclusions ?? {};
    return {
      strategy: 'mcr',
      behaviours,
      executions: this.earlier.executions + executions,
      states: 0,
      work: this.work,
    };
  }

  /** Whether a history has reached its bound, as those of an endless program do. */
  get seemsEndless(): boolean {
    return this.round !== null && (this.round.bound > firstBound || this.round.explorer.gaps.has(endlessHistoryGap));
  }

  /** A forecast. The end of a path says nothing of what lies beyond it, so it is at least a part of the work so far. */
  get workLeft(): number {
    return Math.max(this.round?.explorer.workLeft ?? 0, this.work / 16);
  }

  private get work(): number {
    return this.earlier.work + (this.round?.scene.configuration.work ?? 0) + this.machine.work;
  }

  advance(work: number): boolean {
    const until = this.work + work;
    try {
      let round = this.round ?? this.startRound(firstBound);
      while (this.work < until && !this.task.report.settled) {
        const { configuration } = round.scene;
        const longest = Math.min(this.longestStep, round.lastWork < Infinity ? workOfLongestStep : Infinity);
        configuration.lastWork = configuration.work + longest;
        const goesOn = round.explorer.step();
        const bounded = round.explorer.gaps.size > 0 && round.explorer.gaps.has(endlessHistoryGap);
        if (bounded) round.lastWork = Math.min(round.lastWork, this.work + workAfterBound);
        if (goesOn && this.work < round.lastWork) continue;
        const retries = goesOn ? round.bound === firstBound : bounded && round.bound < limits.historySteps;
        if (!retries) return this.end(goesOn ? [endlessHistoryGap] : []);
        round = this.startRound(round.bound * boundGrowth);
      }
      return this.task.report.settled;
    } catch (thrown) {
      if (!(thrown instanceof OutOfReach)) throw thrown;
      this.gaveUp = !this.seemsEndless;
      return this.end([this.seemsEndless ? endlessHistoryGap : thrown.message]);
    }
  }

  private startRound(bound: number): Round {
    const { executions, work } = this.progress;
    this.earlier = { executions, work: work - this.machine.work };
    const scene = new Scene(this.machine, this.task, bound);
    const conclusions = new Conclusions(scene);
    const explorer = new Explorer(scene, conclusions, this.task.options.maxSteps);
    if (bound > firstBound * boundGrowth) this.lastWork = Math.min(this.lastWork, work + workOfLateRounds);
    return (this.round = { bound, scene, conclusions, explorer, lastWork: this.lastWork });
  }

  private end(gaps: readonly string[]): true {
    const undecided = this.round?.scene.witnesses.undecided ? ['Z3 could not decide whether an order exists'] : [];
    this.gaps = [...new Set([...gaps, ...(this.round?.explorer.gaps ?? []), ...undecided])];
    return true;
  }
}
