import type { Step } from '../../../common/schedule';
import type { Memory } from '../../machine/memory/memory-map';
import { type CellLog, CellLogs, countWhile, type Event, type Use } from './event';

/** The events of one history for each agent, and a witness: an order of them in which every read sees its value. */
export class Configuration {
  readonly logs = new CellLogs();
  /** In the order of addition. They leave in the reverse order. */
  readonly events: Event[] = [];
  /** By agent, in program order. The last is for a probe. */
  readonly histories: Event[][];
  witness: Event[] = [];
  /** In the units of `Progress.work`. */
  work = 0;
  /** Where hard questions are not worth their time: the work at which to give up. */
  lastWork = Infinity;

  constructor(readonly agents: number) {
    this.histories = Array.from({ length: agents + 1 }, () => []);
  }

  /** Memory after the witness. */
  readonly memory: Memory = (cell) => this.lastWrite(this.logs.of(cell), Infinity)?.code ?? cell.initial;

  readonly trail = (): Step[] => stepsOf(this.witness);

  /** Adds an event, which is then still to be placed in the witness. */
  add(event: Event): void {
    event.slot = this.events.length;
    event.position = this.witness.length;
    this.events.push(event);
    this.histories[event.agent].push(event);
    for (const use of event.reads) use.lane.reads.push(use);
    for (const use of event.writes) use.lane.writes.push(use);
  }

  removeLast(): void {
    const event = this.events.pop()!;
    this.histories[event.agent].pop();
    for (const use of event.reads) use.lane.reads.pop();
    for (const use of event.writes) use.lane.writes.pop();
  }

  place(event: Event, position: number): void {
    const { witness } = this;
    this.work += witness.length - position;
    for (let i = witness.length; i > position; i--) (witness[i] = witness[i - 1]).position = i;
    (witness[position] = event).position = position;
  }

  unplace({ position }: Event): void {
    const { witness } = this;
    for (let i = position + 1; i < witness.length; i++) (witness[i - 1] = witness[i]).position = i - 1;
    witness.pop();
  }

  /** Returns the witness that it replaces. */
  reorder(witness: Event[]): Event[] {
    const replaced = this.witness;
    this.witness = witness;
    this.work += witness.length;
    for (let position = 0; position < witness.length; position++) witness[position].position = position;
    return replaced;
  }

  /** The cell's last write before a position in the witness. */
  lastWrite({ writers }: CellLog, position: number): Use | undefined {
    let last: Use | undefined;
    for (const { writes } of writers) {
      if (writes.length === 0) continue;
      let write = writes[writes.length - 1];
      if (write.event.position >= position) {
        const count = countWhile(writes, ({ event }) => event.position < position);
        if (count === 0) continue;
        write = writes[count - 1];
      }
      if (!last || write.event.position > last.event.position) last = write;
    }
    return last;
  }
}

export function stepsOf(events: readonly Event[]): Step[] {
  return events.map(({ transition }) => transition!.step);
}
