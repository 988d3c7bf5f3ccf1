import { TupleTable } from '../../../machine/values/tuple-table';
import type { Configuration } from '../configuration';
import type { CellLog, Event, Use } from '../event';
import type { Saturation } from './saturation';

/** A cell during the search. */
interface Tally {
  code: number;
  /** How many reads and writes are still to run, and how many of those reads want each code. */
  reads: number;
  writes: number;
  readonly wanted: Map<number, number>;
}

/** A place where several events could run. */
interface Fork {
  readonly length: number;
  readonly untried: Event[];
}

/** Searches the interleavings that keep the saturated orders, depth first. */
export class Interleavings {
  private readonly tallies = new Map<CellLog, Tally>();
  private readonly order: Event[] = [];
  private readonly done: number[];
  /** The codes that the writes in `order` replaced. */
  private readonly replaced: number[] = [];

  constructor(
    private readonly configuration: Configuration,
    private readonly saturation: Saturation,
  ) {
    this.done = configuration.histories.map(() => 0);
    for (const event of configuration.events) this.count(event, 1);
  }

  /** A witness, or null if there is none, or undefined after more than `budget` forks. */
  search(budget: number): Event[] | null | undefined {
    const contested = [...this.tallies].filter(([log]) => log.writers.length > 1).map(([, tally]) => tally);
    const forks: Fork[] = [];
    let visited: TupleTable | undefined;
    for (;;) {
      const ready = this.runHarmlessEvents();
      if (this.order.length === this.configuration.events.length) return this.order;
      if (ready.length > 1) {
        if (budget-- <= 0) return undefined;
        // Most searches never turn back, and so have no use for remembering.
        const key = visited && [...this.done, ...contested.map(({ code, reads }) => (reads > 0 ? code : 0))];
        if (key) this.configuration.work += key.length;
        if (visited && visited.size > visited.intern(key!)) ready.length = 0;
        else forks.push({ length: this.order.length, untried: ready.sort((a, b) => b.position - a.position) });
      }
      let next = ready.pop();
      for (; !next; next = forks[forks.length - 1].untried.pop()) {
        visited ??= new TupleTable();
        if (forks.at(-1)?.untried.length === 0) forks.pop();
        if (forks.length === 0) return null;
        while (this.order.length > forks[forks.length - 1].length) this.undo();
      }
      this.run(next);
    }
  }

  /** Runs every ready event that no witness needs to delay, and returns the other ready ones. */
  private runHarmlessEvents(): Event[] {
    const { histories } = this.configuration;
    for (;;) {
      const [ready, before]: [Event[], number] = [[], this.order.length];
      this.configuration.work += 8 + 2 * histories.length;
      for (let agent = 0; agent < histories.length; agent++) {
        for (const history = histories[agent]; this.done[agent] < history.length;) {
          const event = history[this.done[agent]];
          if (!this.isReady(event)) break;
          if (event.writes.every((write) => this.isHarmless(write))) this.run(event);
          else if (ready.push(event)) break;
        }
      }
      if (this.order.length === before) return ready;
    }
  }

  private isReady(event: Event): boolean {
    const waits = this.saturation.causesOf(event)?.some(({ agent, index }) => index >= this.done[agent]);
    return !waits && event.reads.every(({ lane, code }) => this.tallyOf(lane.log).code === code);
  }

  /**
   * No other event reads the cell any more. Or else none wants what it replaces, and either it is the last write or none
   * wants what it writes.
   */
  private isHarmless({ event, lane, code: written }: Use): boolean {
    const { code, reads, writes, wanted } = this.tallyOf(lane.log);
    const own = Number(event.reads.some((read) => read.lane === lane));
    return reads === own || ((wanted.get(code) ?? 0) === own && (writes === 1 || !wanted.get(written)));
  }

  private run(event: Event): void {
    this.order.push(event);
    this.done[event.agent]++;
    this.count(event, -1);
    for (const { lane, code } of event.writes) {
      const tally = this.tallyOf(lane.log);
      this.replaced.push(tally.code);
      tally.code = code;
    }
  }

  private undo(): void {
    const event = this.order.pop()!;
    this.done[event.agent]--;
    this.count(event, 1);
    for (let i = event.writes.length - 1; i >= 0; i--)
      this.tallyOf(event.writes[i].lane.log).code = this.replaced.pop()!;
  }

  private count({ reads, writes }: Event, change: number): void {
    this.configuration.work += 8;
    for (const { lane } of writes) this.tallyOf(lane.log).writes += change;
    for (const { lane, code } of reads) {
      const tally = this.tallyOf(lane.log);
      tally.reads += change;
      tally.wanted.set(code, (tally.wanted.get(code) ?? 0) + change);
    }
  }

  private tallyOf(log: CellLog): Tally {
    let tally = this.tallies.get(log);
    if (!tally) this.tallies.set(log, (tally = { code: log.cell.initial, reads: 0, writes: 0, wanted: new Map() }));
    return tally;
  }
}
