import { raceLine } from '../../machine/conclusion';
import { conflicts } from '../../machine/effects';
import type { Attempts } from './attempts';
import type { Move } from './move';

export interface Race {
  readonly line: number;
  /** The reads to take first. */
  readonly lead: readonly Move[];
}

const rememberedPairs = 1024;

/** Finds the races between a state's attempts. Most pairs are ruled out by bit masks, and the rest are looked at once. */
export class RaceWatch {
  /** A direct-mapped cache of the pairs of moves that have been looked at. */
  private seen: Int32Array | null = null;

  /** Adds the races that may not have been met before. */
  newRaces(at: Attempts, races: Race[]): void {
    const { moves, count } = at;
    let [written, accessed] = [0, 0];
    for (let i = 0; i < count; i++) {
      const move = moves[i];
      if (((move.exposedWrites & accessed) | (move.exposedAccesses & written)) !== 0) {
        for (let earlier = 0; earlier < i; earlier++) this.compare(at, earlier, i, races);
      }
      written |= move.writeMarks;
      accessed |= move.accessMarks;
    }
  }

  private compare(at: Attempts, one: number, other: number, races: Race[]): void {
    const first = at.moves[one];
    const second = at.moves[other];
    const meet = (second.exposedWrites & first.accessMarks) | (second.exposedAccesses & first.writeMarks);
    if (meet === 0 || first.agent === second.agent) return;
    const seen = (this.seen ??= new Int32Array(2 * rememberedPairs));
    const entry = 2 * ((Math.imul(first.id, 97) + second.id) & (rememberedPairs - 1));
    if (seen[entry] === first.id && seen[entry + 1] === second.id) return;
    seen[entry] = first.id;
    seen[entry + 1] = second.id;
    const lead = [...at.movesBefore(one), ...at.movesBefore(other)];
    for (const a of first.accesses) {
      for (const b of second.accesses) if (conflicts(a, b)) races.push({ line: raceLine(a, b), lead });
    }
  }
}
