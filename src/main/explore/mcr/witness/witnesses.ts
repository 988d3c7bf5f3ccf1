import type { CellCodes } from '../../../machine/cache/decision';
import type { Machine } from '../../../machine/machine';
import { type CellValue, type OrderConstraint, orderConstraints, solveOrder } from '../../../solver/order';
import type { Configuration } from '../configuration';
import { Event, type Use } from '../event';
import { OutOfReach } from '../out-of-reach';
import { Interleavings } from './interleavings';
import { type Edge, Saturation } from './saturation';
import { findsNothingLeft, hoist, splice } from './shortcuts';

/** A place in the parent's witness, or a whole new witness, or null if there is none. */
export type Placement = number | Event[] | null;

/** Forks that the search of interleavings may try before Z3 is the better bet. */
const forkBudget = 50_000;
const workOfFork = 100;
const workOfQuery = 200_000;

/** Answers the one ordering question that MCR has: does the configuration have a witness with one more event? */
export class Witnesses {
  /** Z3 has left a question open, which was then taken as a no. */
  undecided = false;
  private readonly saturation: Saturation;

  constructor(
    private readonly machine: Machine,
    private readonly configuration: Configuration,
    private readonly shortcuts: boolean,
  ) {
    this.saturation = new Saturation(configuration);
  }

  /** For the next event of a history. */
  placementOf(event: Event): Placement {
    const { configuration } = this;
    if (event.reads.length === 0) return configuration.witness.length;
    if (!this.shortcuts) return this.solve(event, []);
    const position = splice(configuration, event, event.previous ? [event.previous] : [], []);
    if (position !== null || findsNothingLeft(event)) return position;
    return hoist(configuration, event) ?? this.solve(event, []);
  }

  /**
   * Looks for a moment, after some events and before others, at which cells hold the given codes. Returns a witness,
   * and how many of its events lead to that moment.
   */
  probe(
    reads: CellCodes,
    after: readonly Event[],
    before: readonly Event[],
  ): { witness: Event[]; length: number } | null {
    const { logs, agents, witness } = this.configuration;
    const probe = new Event(logs, agents, null, reads, null, null);
    const length = this.shortcuts ? splice(this.configuration, probe, after, before) : null;
    if (length !== null) return { witness, length };
    const edges = [...after.map((event): Edge => [event, probe]), ...before.map((event): Edge => [probe, event])];
    const order = this.solve(probe, edges);
    return order && { witness: order.filter((event) => event !== probe), length: order.indexOf(probe) };
  }

  private solve(event: Event, edges: readonly Edge[]): Event[] | null {
    const { configuration, saturation } = this;
    configuration.add(event);
    let order: Event[] | null | undefined;
    const { lastWork } = configuration;
    if (this.shortcuts) {
      const forks = Math.min(forkBudget, (lastWork - configuration.work) / workOfFork);
      order = saturation.saturate(edges) ? new Interleavings(configuration, saturation).search(forks) : null;
    }
    // Such questions come in crowds.
    if (configuration.work > lastWork || (order === undefined && lastWork < Infinity && this.shortcuts)) {
      throw new OutOfReach('the orders of events are too tangled for causality reduction');
    }
    if (order === undefined) order = this.askZ3(edges);
    configuration.removeLast();
    this.machine.environment.pulse?.();
    return order;
  }

  private askZ3(edges: readonly Edge[]): Event[] | null {
    const { events } = this.configuration;
    const pairOf = ({ lane, code }: Use): CellValue => ({ cell: lane.log.cell.id, value: code });
    const constraints: OrderConstraint<unknown>[] = orderConstraints(
      events.map(({ agent, reads, writes }) => ({
        process: agent,
        reads: reads.map(pairOf),
        writes: writes.map(pairOf),
      })),
      (cell) => this.machine.map.cells[cell].initial,
    );
    for (const [first, second] of edges)
      constraints.push({ label: null, formula: { first: first.slot, second: second.slot } });
    const answer = solveOrder(events.length, constraints);
    this.configuration.work += workOfQuery + 10 * events.length ** 2;
    this.undecided ||= answer.kind === 'unknown';
    return answer.kind === 'order' ? answer.order.map((slot) => events[slot]) : null;
  }
}
