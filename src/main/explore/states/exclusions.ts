/**
 * What keeps two steps from interfering, whichever cells they use. While one process is about to take its step:
 * - no other can use or take a mutex that it holds;
 * - no other that meets it at a barrier can be in another round, except to leave the last one.
 */
import type { LocalState } from '../../machine/cache/local-states';
import { roundIn } from '../../machine/code/rounds';
import { heldMutexes } from '../../machine/code/synchronization';
import type { Effects } from '../../machine/effects';
import type { Machine } from '../../machine/machine';
import type { Cell } from '../../machine/memory/block';
import type { ProcessState } from '../../machine/process-state';
import { TupleTable } from '../../machine/values/tuple-table';
import type { Family, Model } from '../../model/model';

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
const anyRound = -1;

function maskAt(barrier: number): number {
  return barrier < 0 ? 0 : ((1 << bitsOfRound) - 1) << (bitsOfRound * barrier);
}

export class Exclusions {
  private readonly model: Model;
  private readonly barriers: readonly (Family | null)[];
  /** By pid: the bits of `rounds` that belong to the barriers where it meets. */
  private readonly masks: number[];
  private readonly keys = new TupleTable();
  private readonly situations: Situation[] = [];
  /** By the id of a ledger. */
  private readonly ofLedgers: Situation[] = [];
  private readonly fresh = this.intern(0, [], []);
  /** Excludes nothing. */
  readonly unknown = this.intern(anyRound, [], []);

  constructor({ model, environment }: Machine) {
    this.model = model;
    // Before the point that a search goes on from, an outsider may have stood in unseen.
    const families = model.language === 'c' && environment.prefix?.length ? [] : model.families;
    this.barriers = [null, ...families.filter(({ size }) => size > 1)].slice(0, mostBarriers);
    this.masks = model.processes.map(({ family }) => maskAt(0) | maskAt(this.barriers.indexOf(family)));
  }

  situationOf({ state }: LocalState, { kind, objects, meeting }: Effects): Situation {
    const { ledger } = state;
    const own = ledger.size === 0 ? this.fresh : (this.ofLedgers[ledger.id!] ??= this.inState(state));
    // A barrier's own steps are what hands one round over to the next.
    if (meeting !== undefined) return this.intern(anyRound, own.held, own.held);
    const taken = kind === 'lock' ? objects[0] : kind === 'wake' ? objects[1] : undefined;
    return taken ? this.intern(own.rounds, own.held, [...own.held, taken]) : own;
  }

  /** In C an outsider can stand in for a member, whose rounds then say nothing. Returns whether that is news. */
  noteOutsider(pid: number, { meeting }: Effects): boolean {
    if (!meeting || this.model.processes[pid].family === meeting) return false;
    const mask = maskAt(this.barriers.indexOf(meeting));
    if ((this.masks[meeting.firstPid] & mask) === 0) return false;
    this.masks.forEach((bits, member) => (this.masks[member] = bits & ~mask));
    return true;
  }

  /** Whether `other` cannot take its step while `agent` is about to take its own. A store buffer is in every round. */
  excludes(agent: number, own: Situation, other: number, its: Situation): boolean {
    if (own.held.some((mutex) => its.needed.includes(mutex))) return true;
    if (own.rounds === anyRound || its.rounds === anyRound) return false;
    return ((own.rounds ^ its.rounds) & (this.masks[agent] ?? 0) & (this.masks[other] ?? 0)) !== 0;
  }

  private inState(state: ProcessState): Situation {
    const rounds = this.barriers.reduce(
      (all, family, i) => all | (roundIn(state.ledger, family) << (bitsOfRound * i)),
      0,
    );
    const held = heldMutexes(state);
    return this.intern(rounds, held, held);
  }

  private intern(rounds: number, held: readonly Cell[], needed: readonly Cell[]): Situation {
    const id = this.keys.intern([rounds, held.length, ...needed.map((mutex) => mutex.id)]);
    return (this.situations[id] ??= { id, rounds, held, needed });
  }
}
