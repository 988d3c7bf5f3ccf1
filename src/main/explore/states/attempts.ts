import { type AgentSet, properties } from './agent-set';
import type { Move } from './move';
import type { Space } from './space';
import { finished, type StepTable, stopped } from './step-table';

/** One state, and each way to attempt a step in it, blocked ones and properties included. */
export class Attempts {
  state = new Int32Array(0);
  /** How many attempts there are. Those from `pending` on are made only after some reads that have been put off. */
  count = 0;
  pending = 0;
  /** By attempt. */
  readonly moves: Move[] = [];
  readonly leaves: number[] = [];
  /** By attempt: the read of the same agent that comes just before it, or -1. */
  readonly earlier: number[] = [];
  /** By attempt: whether it leads to another state, and is not put off. */
  readonly isStep: boolean[] = [];
  /** The attempts that are put off and lead to a further one, each agent's together and in order. */
  readonly putOff: number[] = [];
  putOffCount = 0;
  /** The agents with a pending attempt that leads to another state. */
  enabled: AgentSet = 0;
  /** The agents that have a next step, and the properties. */
  live: AgentSet = 0;
  /** Some pending attempt writes, or ends its process. */
  progresses = false;
  hasStop = false;
  hasNews = false;
  /** How many attempts have accesses that can race. */
  accessing = 0;
  private scratch = new Int32Array(0);
  private readonly table: StepTable;

  constructor(private readonly space: Space) {
    this.table = space.table;
  }

  /** Copies a state, and finds its pending attempts. Like `add`, it throws Overflow. */
  load(words: Int32Array, start: number): void {
    const { table, space, moves } = this;
    const length = space.layout.words;
    if (this.state.length !== length) [this.state, this.scratch] = [new Int32Array(length), new Int32Array(length)];
    const { state } = this;
    for (let i = 0; i < length; i++) state[i] = words[start + i];
    this.count = this.putOffCount = this.accessing = this.enabled = 0;
    this.progresses = this.hasStop = this.hasNews = false;
    this.live = properties;
    for (let agent = 0; agent < table.askers; agent++) {
      const decision = table.pending(agent, state, 0);
      if (decision === stopped) this.hasStop = true;
      else if (decision !== finished) this.add(agent, decision, state, -1);
    }
    this.pending = this.count;
    for (let i = 0; i < this.pending; i++) {
      const move = moves[i];
      this.live |= move.agents;
      if (move.enabled) this.enabled |= move.agents;
      if (move.progresses) this.progresses = true;
      if (move.isNews) this.hasNews = true;
    }
    space.spent += table.askers;
  }

  /** Adds an attempt for each leaf that an agent's decision can lead to in `state`. */
  add(agent: number, decision: number, state: Int32Array, earlier: number): void {
    if (decision >= 0) return this.addOptions(agent, decision, state, earlier, 0);
    const move = this.table.moveAt(decision);
    this.leaves[this.count] = decision;
    this.earlier[this.count] = earlier;
    this.isStep[this.count] = move.enabled;
    this.moves[this.count++] = move;
    this.space.spent++;
    if (move.accessMarks !== 0) this.accessing++;
  }

  /** The same array each time. */
  copyOfState(): Int32Array {
    const { state, scratch } = this;
    for (let i = 0; i < state.length; i++) scratch[i] = state[i];
    return scratch;
  }

  /** Changes a copy of the state as an attempt does, along with the reads before it. */
  apply(attempt: number, words: Int32Array, start: number): void {
    const { leaves, earlier } = this;
    if (earlier[attempt] >= 0) this.table.apply(leaves[earlier[attempt]], words, start);
    this.table.apply(leaves[attempt], words, start);
  }

  /** The reads that lead up to an attempt, in order. */
  movesBefore(attempt: number): Move[] {
    const moves: Move[] = [];
    for (let read = this.earlier[attempt]; read >= 0; read = this.earlier[read]) moves.unshift(this.moves[read]);
    return moves;
  }

  private addOptions(agent: number, choice: number, state: Int32Array, earlier: number, made: number): void {
    for (let option = 0, options = this.table.optionsAt(choice); option < options; option++) {
      const decision = this.table.chosen(agent, state, 0, choice, option, made);
      if (decision < 0) this.add(agent, decision, state, earlier);
      else this.addOptions(agent, decision, state, earlier, made + 1);
    }
  }
}
