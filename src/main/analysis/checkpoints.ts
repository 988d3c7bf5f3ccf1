import type { Step } from '../../common/schedule';
import type { Execution } from '../machine/execution';

/** In steps. A checkpoint lists every page of cells, so a program with very many gets fewer. */
const interval = 128;
const nearbyDistance = 32;
const cellsPerStep = 256;
const statementsPerStep = 32;

/** Copies of an execution from now and then. Any state of it is one of those plus replay. */
export class Checkpoints {
  private readonly kept: Execution[];
  /** One more, a little before the last step asked for, since the next is likely to be close. */
  private nearby: Execution;
  /** Of replaying from the last one, in steps. */
  private cost = 0;

  constructor(
    start: Execution,
    private readonly steps: readonly Step[],
  ) {
    this.kept = [(this.nearby = start.clone())];
  }

  /** Is shown the execution after each step, with the number of statements that the step ran. */
  offer(execution: Execution, statements: number): void {
    this.cost += 1 + statements / statementsPerStep;
    if (this.cost < Math.max(interval, execution.machine.map.cells.length / cellsPerStep)) return;
    this.kept.push(execution.clone());
    this.cost = 0;
  }

  /** A copy of the execution after `step` steps. */
  at(step: number): Execution {
    const checkpoint = this.kept.findLast(({ length }) => length <= step)!;
    if (this.nearby.length < checkpoint.length || this.nearby.length > step) this.nearby = checkpoint;
    if (step - this.nearby.length > 2 * nearbyDistance) this.nearby = this.advanced(this.nearby, step - nearbyDistance);
    return this.advanced(this.nearby, step);
  }

  private advanced(from: Execution, step: number): Execution {
    const execution = from.clone();
    while (execution.length < step) execution.step(this.steps[execution.length]);
    return execution;
  }
}
