import { outputBlocks, restOf, type State, testProperties } from '../../machine/conclusion';
import type { LocalState } from '../../machine/cache/local-states';
import type { Report, Trail } from '../report';
import { properties } from './agent-set';
import type { Attempts } from './attempts';
import { type Race, RaceWatch } from './race-watch';
import type { Space } from './space';
import type { Walk } from './walk';

/** Says how the state that is being inspected was reached. */
export interface Origin {
  walk(): Walk;
}

const workOfConclusion = 100;

/** Reports what a state shows. Cheap tests come first, and the machine is asked only where they leave a doubt. */
export class Inspector {
  private readonly raceWatch = new RaceWatch();
  private readonly races: Race[] = [];
  private readonly seenStops = new Set<LocalState>();
  private readonly hasResults: boolean;
  private hasFinished = false;

  constructor(
    private readonly space: Space,
    private readonly report: Report,
  ) {
    const { machine } = space;
    this.hasResults =
      outputBlocks(machine).length > 0 || machine.model.properties.some(({ kind }) => kind === 'finally');
  }

  /** Unless the state has no successor, it leaves out the question that `inspectRest` asks. */
  inspect(at: Attempts, origin: Origin): void {
    if (at.accessing > 1) this.raceWatch.newRaces(at, this.races);
    if (this.races.length > 0) this.reportRaces(origin);
    if (at.hasNews) this.reportProperties(at, origin);
    if (at.hasStop) this.reportStops(at, origin);
    if (at.enabled === 0) this.inspectRest(at, origin);
  }

  /** Whether the program has come to rest, though its processes may be spinning. */
  inspectRest(at: Attempts, origin: Origin): void {
    const { machine } = this.space;
    const allEnded = at.live === properties;
    if (at.hasStop || at.progresses || (allEnded && this.hasFinished && this.endsLookAlike())) return;
    const state = this.stateOf(at);
    const rest = allEnded ? 'finished' : restOf(machine, state);
    this.report.rest(machine, rest, state.memory, trailOf(origin));
    this.hasFinished ||= rest === 'finished';
    this.space.spent += workOfConclusion;
  }

  /** Whether there is nothing to ask of a finished program's memory. */
  private endsLookAlike(): boolean {
    return !this.hasResults && this.space.machine.map.resources.length === 0;
  }

  private reportRaces(origin: Origin): void {
    for (const { line, lead } of this.races.splice(0)) {
      this.report.finding(this.space.machine, 'data-race', line, () => origin.walk().append(lead));
    }
  }

  private reportProperties(at: Attempts, origin: Origin): void {
    const { machine } = this.space;
    const { memory } = this.stateOf(at);
    for (let i = 0; i < at.pending; i++) at.moves[i].isNews = false;
    for (const kind of ['invariant', 'reachable'] as const) {
      for (const tested of testProperties(machine, kind, memory))
        this.report.property(machine, tested, trailOf(origin));
    }
  }

  private reportStops({ state }: Attempts, origin: Origin): void {
    const { machine, table } = this.space;
    for (const place of machine.environment.pids) {
      const local = table.localAt(state, 0, place);
      if (!local.stop || this.seenStops.has(local)) continue;
      this.seenStops.add(local);
      this.report.stopped(machine, local, () => {
        const { steps, pids } = origin.walk();
        return steps.slice(0, steps.findLastIndex(({ pid, kind }) => pid === pids[place] && kind !== 'flush') + 1);
      });
    }
  }

  private stateOf({ state }: Attempts): State {
    const { machine, table } = this.space;
    return {
      locals: machine.initial.map((_, agent) => table.localAt(state, 0, agent)),
      memory: (cell) => table.cellAt(state, 0, cell),
    };
  }
}

function trailOf(origin: Origin): Trail {
  return () => origin.walk().steps;
}
