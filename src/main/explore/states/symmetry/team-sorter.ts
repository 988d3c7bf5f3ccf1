/**
 * Puts those members of a team that are under way in order, each with the cells that it owns. The finished ones come
 * first, where `main` joins first, so that it never waits here unless it would wait in truth.
 */
import type { Machine } from '../../../machine/machine';
import { indexAt, type Layout, setIndexAt } from '../layout';
import type { Members } from './orbits';
import { Rows } from './rows';
import { isUnderWay } from './teams';

enum Rank {
  Pinned,
  Unfinished,
  Finished,
}

export class TeamSorter {
  readonly renames = false;
  /** The first is that of the local states. */
  private readonly columns: readonly (readonly number[])[];
  /** By the index of a local state. */
  private readonly ranks: Rank[] = [];
  private readonly rows: Rows;
  /** By row: whose it is, as a position in the team. */
  private readonly seats: Int32Array;

  constructor(
    private readonly machine: Machine,
    private readonly layout: Layout,
    private readonly team: Members,
  ) {
    this.columns = layout.columnsOf(team);
    this.rows = new Rows(team.length);
    this.seats = new Int32Array(team.length);
  }

  /** Permutes `pids` alike, and returns the work that it took. */
  sort(words: Int32Array, start: number, pids: number[] | null): number {
    const { team, columns, rows, seats } = this;
    const { places } = this.layout;
    const width = columns.length + 1;
    const keys = rows.keysFor(width);
    let count = 0;
    for (let seat = 0; seat < team.length; seat++) {
      const index = indexAt(words, start, places[team[seat]]);
      const rank = (this.ranks[index] ??= this.rankOf(index));
      if (rank === Rank.Pinned) continue;
      const row = count * width;
      keys[row] = rank;
      for (let i = 0; i < columns.length; i++) keys[row + 1 + i] = indexAt(words, start, places[columns[i][seat]]);
      seats[count++] = seat;
    }
    if (rows.sort(count, width)) this.permute(words, start, count, pids);
    return (team.length * width) >> 1;
  }

  private permute(words: Int32Array, start: number, count: number, pids: number[] | null): void {
    const { team, columns, seats } = this;
    const { places } = this.layout;
    const { keys, order } = this.rows;
    const before = pids?.slice();
    for (let place = 0; place < count; place++) {
      if (order[place] === place) continue;
      const [row, seat] = [order[place] * (columns.length + 1), seats[place]];
      for (let i = 0; i < columns.length; i++) setIndexAt(words, start, places[columns[i][seat]], keys[row + 1 + i]);
      if (before) pids![team[seat]] = before[team[seats[order[place]]]];
    }
  }

  private rankOf(index: number): Rank {
    const [{ model, locals }, [pid]] = [this.machine, this.team];
    const local = locals.all[this.layout.dictionaries[pid].codes[index]];
    if (local.status === 'finished') return Rank.Finished;
    return isUnderWay(model, pid, local) ? Rank.Unfinished : Rank.Pinned;
  }
}
