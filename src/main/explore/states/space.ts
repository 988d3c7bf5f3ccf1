import type { Machine } from '../../machine/machine';
import { Footprints } from './footprints';
import { Layout } from './layout';
import { Moves } from './moves';
import { StepTable } from './step-table';
import { symmetricFamilies } from './symmetry/families';
import { type Members, Orbits } from './symmetry/orbits';
import { Sorter } from './symmetry/sorter';
import { TeamSorter } from './symmetry/team-sorter';
import { TeamWatch } from './symmetry/team-watch';
import { teamsOf } from './symmetry/teams';

/** What has been learnt of a machine's states and steps. It outlives a pass over them. */
export class Space {
  readonly layout: Layout;
  readonly footprints: Footprints;
  readonly table: StepTable;
  readonly sorters: readonly (Sorter | TeamSorter)[];
  /** What walking the trees and storing states has cost. */
  spent = 0;

  constructor(
    readonly machine: Machine,
    readonly teams: readonly Members[] = teamsOf(machine),
  ) {
    const families = symmetricFamilies(machine);
    const orbits = new Orbits(
      machine,
      families.map(({ members }) => members),
      teams,
    );
    this.layout = new Layout(machine, orbits);
    this.footprints = new Footprints(machine, orbits);
    const teamWatch = teams.length > 0 ? new TeamWatch(machine, teams) : null;
    this.table = new StepTable(machine, this.layout, new Moves(machine, this.footprints, orbits, teamWatch));
    this.sorters = [
      ...families.map((family) => new Sorter(machine, this.layout, family)),
      ...teams.map((team) => new TeamSorter(machine, this.layout, team)),
    ];
  }

  get work(): number {
    return this.spent + this.table.work + this.machine.work;
  }

  /** Whether sorting changes local states, so that their own graph does not show every cycle. */
  get renames(): boolean {
    return this.sorters.some(({ renames }) => renames);
  }

  /** One that has learnt nothing but what its machine knows, and has cost as much. */
  anewWith(teams: readonly Members[]): Space {
    return Object.assign(new Space(this.machine, teams), { spent: this.spent + this.table.work });
  }

  /** False if no cycle of states can change anything, since no process has such a cycle of its own. */
  mayLoopWhileWriting(): boolean {
    return this.renames || this.table.moves.localGraph.hasWritingCycle();
  }
}
