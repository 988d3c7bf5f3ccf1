import type { LocalState } from '../machine/cache/local-states';
import { prospectOf } from '../machine/conclusion';
import type { Machine } from '../machine/machine';
import type { Memory } from '../machine/memory/memory-map';

/** In steps. It is looked for at every switch, so a longer spin loop counts as progress. */
const longestSpin = 32;

/** Whether switching away from a process is a preemption. One that would only spin gives way freely. */
export function couldGoOn(machine: Machine, agent: number, local: LocalState, memory: Memory): boolean {
  const prospect = prospectOf(machine, agent, local, memory, longestSpin);
  return prospect === 'moves' || prospect === 'undecided';
}
