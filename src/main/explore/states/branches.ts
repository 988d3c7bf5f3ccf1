/**
 * The ways to go on from a state. A branch takes one agent's step, with the reads before it that were put off. For each
 * other agent it takes either none of its reads, or those up to one that the step would spoil. The states in between
 * are never stored.
 */
import type { AgentSet } from './agent-set';
import type { Attempts } from './attempts';
import type { Space } from './space';
import type { StepTable } from './step-table';

export class Branches {
  count = 0;
  /** Whether some branch writes, or ends its process. */
  progresses = false;
  /** By branch: its last attempt. That is a read which it adds to its `base` branch, unless the base is -1. */
  readonly attempts: number[] = [];
  readonly bases: number[] = [];
  private readonly table: StepTable;

  constructor(
    private readonly space: Space,
    private readonly at: Attempts,
  ) {
    this.table = space.table;
  }

  /** `agents` must be a closed set. Throws Overflow. */
  list(agents: AgentSet): void {
    const { moves, count, isStep, putOffCount } = this.at;
    this.count = 0;
    this.progresses = false;
    for (let step = 0; step < count; step++) {
      if (!isStep[step] || (moves[step].agents & agents) === 0) continue;
      const first = this.count;
      this.add(step, -1);
      if (putOffCount > 0 && !this.addReaders(first)) return this.listPending(agents);
    }
    // A program that may be coming to rest is followed read by read, so that the state where it rests is stored.
    if (!this.progresses) this.listPending(agents);
  }

  /** With no read put off. */
  listPending(agents: AgentSet): void {
    const { moves, pending } = this.at;
    this.count = 0;
    this.progresses = false;
    for (let step = 0; step < pending; step++) {
      if (moves[step].enabled && (moves[step].agents & agents) !== 0) this.add(step, -1);
    }
  }

  /** Adds to a step's first branch those in which others read before it. Returns false if they are too many. */
  private addReaders(first: number): boolean {
    const { table, at } = this;
    const { moves, leaves, earlier, putOff, putOffCount } = at;
    const step = this.attempts[first];
    const { agent: writer, writtenCells } = moves[step];
    let after: Int32Array | null = null;
    for (let i = 0, reader = -1, withoutReader = 0; i < putOffCount; i++) {
      const read = putOff[i];
      const { agent, readCells } = moves[read];
      if ((readCells & writtenCells) === 0 || agent === writer) continue;
      if (!after) at.apply(step, (after = at.copyOfState()), 0);
      if (earlier[read] >= 0) table.apply(leaves[earlier[read]], after, 0);
      this.space.spent += 2;
      if (this.isAlike(table.pending(agent, after, 0), leaves[read])) continue;
      if (agent !== reader) withoutReader = this.count;
      reader = agent;
      for (let base = first; base < withoutReader; base++) this.add(read, base);
      // They multiply with the readers, until taking reads singly is cheaper.
      if (this.count - first > 2 * putOffCount) return false;
    }
    return true;
  }

  /** Whether a decision is a read that takes its agent to the same position as that other one. */
  private isAlike(decision: number, read: number): boolean {
    const { table } = this;
    return (
      decision < 0 && table.moveAt(decision).onlyReads && table.positionAfter(decision) === table.positionAfter(read)
    );
  }

  private add(attempt: number, base: number): void {
    this.progresses ||= this.at.moves[attempt].progresses;
    this.attempts[this.count] = attempt;
    this.bases[this.count++] = base;
  }
}
