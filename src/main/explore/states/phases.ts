import type { LocalState } from '../../machine/cache/local-states';
import { roundKey } from '../../machine/code/synchronization';
import { type Model, statementsOf } from '../../model/model';

const bitsOfRound = 3;
const mostBarriers = 10;

/**
 * A phase says how often a process has left each barrier. While one process has yet to arrive, no other that meets it
 * there can be in another round, except to leave the last one. So steps in different rounds never interfere.
 */
export class Phases {
  private readonly keys: readonly string[];
  /** By pid: the bits of a phase that belong to the barriers where it meets. */
  private readonly masks: readonly number[];

  constructor({ functions, processes }: Model) {
    const used = statementsOf(functions).flatMap((statement) =>
      statement.kind === 'barrier' ? [statement.family] : [],
    );
    const barriers = [...new Set(used)].slice(0, mostBarriers);
    this.keys = barriers.map(roundKey);
    this.masks = processes.map(({ family }) =>
      barriers.reduce(
        (mask, meeting, i) => (meeting && meeting !== family ? mask : mask | (7 << (bitsOfRound * i))),
        0,
      ),
    );
  }

  of({ state }: LocalState): number {
    let phase = 0;
    for (let i = 0; i < this.keys.length; i++)
      phase |= Number(state.ledger.get(this.keys[i]) ?? 0) << (bitsOfRound * i);
    return phase;
  }

  /** A store buffer's agent, like a property, is in every phase. */
  areApart(agent: number, phase: number, other: number, otherPhase: number): boolean {
    return ((phase ^ otherPhase) & (this.masks[agent] ?? 0) & (this.masks[other] ?? 0)) !== 0;
  }
}
