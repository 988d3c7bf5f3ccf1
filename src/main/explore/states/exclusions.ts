/**
 * What keeps two steps from interfering, whichever cells they use. While one process is about to take its step:
 * - no other can use or take a mutex that it holds;
 * - no other that meets it at a barrier can be in another round, except to leave the last one.
 */
import type { LocalState } from '../../machine/cache/local-states';
import { heldMutexes, roundKey } from '../../machine/code/synchronization';
import type { Effects } from '../../machine/effects';
import type { Cell } from '../../machine/memory/block';
import type { Ledger } from '../../machine/process-state';
import { TupleTable } from '../../machine/values/tuple-table';
import { type Model, statementsOf } from '../../model/model';

export interface Situation {
  readonly id: number;
  /** How often the process has left each barrier, in a few bits each. */
  readonly rounds: number;
  readonly held: readonly Cell[];
  /** Those, and the one that the step takes. */
  readonly needed: readonly Cell[];
}

const bitsOfRound = 3;
const mostBarriers = 10;

export class Exclusions {
  private readonly roundKeys: readonly string[];
  /** By pid: the bits of `rounds` that belong to the barriers where it meets. */
  private readonly masks: readonly number[];
  private readonly keys = new TupleTable();
  private readonly situations: Situation[] = [];
  /** By the id of a ledger. */
  private readonly ofLedgers: Situation[] = [];
  readonly none = this.intern(0, [], []);

  constructor({ functions, processes }: Model) {
    const used = statementsOf(functions).flatMap((statement) =>
      statement.kind === 'barrier' ? [statement.family] : [],
    );
    const barriers = [...new Set(used)].slice(0, mostBarriers);
    this.roundKeys = barriers.map(roundKey);
    this.masks = processes.map(({ family }) =>
      barriers.reduce(
        (mask, meeting, i) => (meeting && meeting !== family ? mask : mask | (7 << (bitsOfRound * i))),
        0,
      ),
    );
  }

  situationOf({ state }: LocalState, { kind, objects }: Effects): Situation {
    const { ledger } = state;
    const own =
      ledger.size === 0 ? this.none : (this.ofLedgers[ledger.id!] ??= this.inState(ledger, heldMutexes(state)));
    const taken = kind === 'lock' ? objects[0] : kind === 'wake' ? objects[1] : undefined;
    return taken ? this.intern(own.rounds, own.held, [...own.held, taken]) : own;
  }

  /** Whether `other` cannot take its step while `agent` is about to take its own. A store buffer's agent is in every round. */
  excludes(agent: number, own: Situation, other: number, its: Situation): boolean {
    const differing = (own.rounds ^ its.rounds) & (this.masks[agent] ?? 0) & (this.masks[other] ?? 0);
    return differing !== 0 || own.held.some((mutex) => its.needed.includes(mutex));
  }

  private inState(ledger: Ledger, held: readonly Cell[]): Situation {
    const rounds = this.roundKeys.reduce((all, key, i) => all | (Number(ledger.get(key) ?? 0) << (bitsOfRound * i)), 0);
    return this.intern(rounds, held, held);
  }

  private intern(rounds: number, held: readonly Cell[], needed: readonly Cell[]): Situation {
    const id = this.keys.intern([rounds, held.length, ...needed.map((mutex) => mutex.id)]);
    return (this.situations[id] ??= { id, rounds, held, needed });
  }
}
