import type { Progress, Strategy } from './strategy';

/** A strategy under `auto`. It is made at its first turn, and let go once it has ended. */
export class Contender<S extends Strategy = Strategy> {
  strategy: S | null = null;
  progress: Progress | null = null;
  /** Set once it has ended. */
  gaps: readonly string[] | null = null;
  /** The work that it has earned and not yet done. */
  credit = 0;
  private workBefore = 0;

  constructor(private readonly create: () => S) {}

  get work(): number {
    return this.workBefore + (this.progress?.work ?? 0);
  }

  isDue(leastCredit: number): boolean {
    return !this.gaps && this.credit > leastCredit;
  }

  started(): S {
    return (this.strategy ??= this.create());
  }

  /** Returns the work that it did. */
  advance(work: number): number {
    const [strategy, before] = [this.started(), this.work];
    if (strategy.advance(work)) this.end(strategy.gaps);
    this.progress = strategy.progress;
    return this.work - before;
  }

  /** Lets it begin again at its next turn. */
  retry(): void {
    [this.workBefore, this.progress, this.gaps, this.strategy] = [this.work, null, null, null];
  }

  end(gaps: readonly string[]): void {
    [this.gaps, this.strategy] = [gaps, null];
  }
}
