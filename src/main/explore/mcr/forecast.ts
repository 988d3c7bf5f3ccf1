/**
 * How much work the walk has left. Going up the path, each visit's untried branches are taken to cost as much as its
 * tried ones do on average, the unfinished one included. It errs mostly upwards, where branches meet again.
 */
import type { Visit } from './visit';
import { union, type WriterSet } from './writer-set';

export function workLeftOn(path: readonly Visit[], work: number): number {
  let left = 0;
  let below: WriterSet = null;
  for (let i = path.length - 1; i >= 0 && left < Infinity; i--) {
    const visit = path[i];
    below = union(below, visit.below);
    left += (visit.untried(below) * (work - visit.firstWork + left)) / Math.max(visit.children, 1);
  }
  return left;
}
