import type { Transition } from '../../machine/cache/decision';
import { type CellLog, type Event, type Lane, unwritten } from './event';
import type { History } from './histories';
import { has, union, type WriterSet } from './writer-set';

/**
 * A configuration on the path from the first, and who is still to be tried from it.
 *
 * A write below that must come after the step first tried can never be read by it. If all writes of the cells that the
 * step reads are like that, as when messages or barriers order a program, no other agent need be tried.
 */
export class Visit {
  /** The agents to try, of which `tried` have been started on. */
  readonly todo: number[] = [];
  tried = 0;
  /** Those of the latest agent, of which `attempted` have been dealt with. */
  attempts: readonly Transition[] = [];
  attempted = 0;
  /** How many attempts have led to a new configuration. */
  children = 0;
  /** Who writes what, in any attempt or event below. */
  below: WriterSet = null;
  /** The part of that which comes from configurations seen before, where it is not known what the writes follow. */
  private recalled: WriterSet = null;
  /** The cells that any attempt reads, even a blocked one, each with its lane's `fewestBeforeWrite` from above. */
  private readonly watched: Lane[] = [];
  private readonly saved: number[] = [];

  constructor(
    readonly id: number,
    /** The configuration's work when the walk got here. */
    readonly walkedBefore: number,
    /** The history that was extended to get here, and the witness before that if it had to be reordered. */
    readonly parent: History | null,
    readonly replacedWitness: Event[] | null,
  ) {}

  watch(log: CellLog, agent: number): void {
    const lane = log.laneOf(agent);
    if (this.watched.at(-1) === lane) return;
    this.watched.push(lane);
    this.saved.push(lane.fewestBeforeWrite);
    lane.fewestBeforeWrite = unwritten;
  }

  recall(writes: WriterSet): void {
    this.below = union(this.below, writes);
    this.recalled = union(this.recalled, writes);
  }

  /** Adds the agents whose writes a tried step might read if they went first, and says whether there are any. */
  addWriters(current: readonly History[]): boolean {
    const { todo, watched, below } = this;
    if (todo.length === 1 && !watched.some((lane) => this.mayBeOvertaken(lane, current[lane.agent]))) return false;
    for (const lane of watched) {
      for (const { agent, writerId } of lane.log.writers) {
        if (!current[agent].open || !has(below, writerId)) continue;
        lane.wasOvertaken ||= agent !== lane.agent;
        if (!todo.includes(agent)) todo.push(agent);
      }
    }
    return todo.length > this.tried;
  }

  /** Roughly how many more branches it will have, given who writes what further down. */
  untried(below: WriterSet): number {
    const agents = new Set(this.todo);
    for (const { log } of this.watched) {
      for (const { agent, writerId } of log.writers) if (has(below, writerId)) agents.add(agent);
    }
    return agents.size - this.tried + this.attempts.slice(this.attempted).filter(({ blocked }) => !blocked).length;
  }

  /** Hands what was learnt to the visit above. `writes` are those of the events that led here. */
  returnTo(above: Visit, writes: WriterSet): void {
    above.below = union(above.below, union(this.below, writes));
    above.recalled = union(above.recalled, this.recalled);
    this.watched.forEach((lane, i) => (lane.fewestBeforeWrite = Math.min(lane.fewestBeforeWrite, this.saved[i])));
  }

  private mayBeOvertaken({ log, agent, fewestBeforeWrite }: Lane, { last }: History): boolean {
    if (fewestBeforeWrite <= (last ? last.index + 1 : 0)) return true;
    return log.writers.some((writer) => writer.agent !== agent && has(this.recalled, writer.writerId));
  }
}
