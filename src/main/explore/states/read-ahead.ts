/**
 * A read changes nothing that others see, so it can wait until its own process is about to write, or until another's
 * write is about to change what comes of it. So each agent is run ahead through its reads, up to its next other step.
 * Any read may also be taken as a step like the others, so running ahead can stop wherever it does not pay.
 */
import { type AgentSet, everyone } from './agent-set';
import type { Attempts } from './attempts';
import type { Move } from './move';
import type { StepTable } from './step-table';

const mostReads = 24;

/** Adds the attempts that follow reads, and lists those reads as put off. Throws Overflow. */
export function readAhead(table: StepTable, at: Attempts): void {
  for (let first = 0; first < at.pending; first++) {
    if (!at.moves[first].mayWait) continue;
    const { count, putOffCount } = at;
    while (!runAhead(table, at, first)) {
      at.count = count;
      at.putOffCount = putOffCount;
      at.isStep[first] = true;
    }
  }
}

/** Returns false if it has gone past a read that is better taken at once, and has to be done again. */
function runAhead(table: StepTable, at: Attempts, first: number): boolean {
  const { moves, leaves, earlier, isStep, putOff } = at;
  const { agent } = moves[first];
  const state = at.copyOfState();
  const start = table.positionOf(agent, state);
  let last = first;
  let judged = true;
  for (let reads = 0; reads < mostReads && moves[last].mayWait; reads++) {
    const read = last;
    isStep[read] = false;
    judged &&= moves[read].judged;
    const position = table.positionAfter(leaves[read]);
    let met = earlier[read];
    while (met >= 0 && table.positionAfter(leaves[met]) !== position) met = earlier[met];
    // A spin loop, all of whose positions are listed by now.
    if (met >= 0 || position === start) return judged || judge([...at.movesBefore(read), moves[read]], everyone);
    putOff[at.putOffCount++] = read;
    table.apply(leaves[read], state, 0);
    last = at.count;
    at.add(agent, table.pending(agent, state, 0), state, read);
  }
  return judged || judge(at.movesBefore(last), moves[last].rivals);
}

/**
 * Once a read is made, its rivals may no longer be its agent's, so that closed sets shrink. That is worth more than
 * putting it off. A read is judged when a pass first meets it, so expanding a state again gives the same successors.
 */
function judge(reads: readonly Move[], laterRivals: AgentSet): boolean {
  for (const read of reads) {
    if (!read.judged) read.mayWait = (read.rivals & ~laterRivals) === 0;
    read.judged = true;
  }
  return reads.every(({ mayWait }) => mayWait);
}
