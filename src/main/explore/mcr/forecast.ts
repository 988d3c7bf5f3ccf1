import type { Visit } from './visit';
import { union, type WriterSet } from './writer-set';

/** Making a forecast takes as long as the path is, so the next is made when the work has grown by this factor. */
const growth = 1.1;

/**
 * How much work the walk has left. Going up the path, each visit's untried branches are taken to cost as much as its
 * tried ones do on average, the unfinished one included. It errs mostly upwards, where branches meet again.
 */
export class Forecast {
  private last = { walked: 0, work: 0, total: 0 };

  /** `walked` is the work without that of the interpreter, whose share falls as more steps are cached. */
  workLeft(path: readonly Visit[], walked: number, work: number): number {
    const { last } = this;
    if (work > last.work * growth) {
      const recentRate = (work - last.work) / (walked - last.walked + 1);
      this.last = { walked, work, total: work + recentRate * this.walkLeft(path, walked) };
    }
    return this.last.total - work;
  }

  private walkLeft(path: readonly Visit[], walked: number): number {
    let left = 0;
    let below: WriterSet = null;
    for (let i = path.length - 1; i >= 0 && left < Infinity; i--) {
      const visit = path[i];
      below = union(below, visit.below);
      left += (visit.untried(below) * (walked - visit.walkedBefore + left)) / Math.max(visit.children, 1);
    }
    return left;
  }
}
