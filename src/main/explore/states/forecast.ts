/** How much work a pass has left. The constants are fitted to the programs in bench/strategies and others like them. */
import type { Pass } from './pass';

/** A search with so few states waiting costs little more than one execution, which no strategy can avoid. */
const narrow = 100;
/** The sizes of the levels are taken to form a bell curve with this standard deviation. */
const spreadOfLevels = 2;
const stepsInLevel = 4;
/** In a long program the states are taken to grow with this power of the depth. */
const dimension = 2.5;

/** `workSoFar` includes earlier passes. `steps` is the length of the longest execution that is known. */
export function workLeftOf({ waiting, store, level, work }: Pass, workSoFar: number, steps: number): number {
  if (waiting <= narrow) return 0;
  // Most states are yet to be expanded for as long as their number is exploding.
  const growth = -Math.log(1 - waiting / store.size);
  const byGrowth = Math.exp((growth * spreadOfLevels) ** 2 / 2);
  const byDepth = (steps / stepsInLevel / (level + 1)) ** dimension;
  // A pass that has just begun again grows as fast as the first did, but from little.
  const base = Math.min(workSoFar, 8 * work);
  return Math.max(base * (Math.max(byGrowth, byDepth) - 1), workSoFar / 2);
}
