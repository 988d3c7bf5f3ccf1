import { Frame, isActive, type Ledger, ProcessState, type Status } from '../process-state';
import type { Stop } from '../stop';
import { TupleTable } from '../values/tuple-table';
import type { Value } from '../values/value';
import type { ValueTable } from '../values/value-table';
import type { Decision } from './decision';

/** A process's state at a stop, without what can no longer matter. It names no pid, so a family shares them. */
export class LocalState {
  readonly status: Status;
  readonly active: boolean;
  readonly stop: Stop | null;
  /** The id of the instruction that it stands at, or -1. */
  readonly at: number;
  /** See `LocalStates.coreOf`. */
  core: number | undefined;
  /** The decision tree of the pending step, by agent. */
  readonly roots: (Decision | undefined)[] = [];

  constructor(
    readonly id: number,
    readonly state: ProcessState,
  ) {
    this.status = state.status;
    this.active = isActive(state.status);
    this.stop = state.stop;
    this.at = state.frame?.at.id ?? -1;
  }
}

export class LocalStates {
  readonly all: LocalState[] = [];
  private readonly stateKeys = new TupleTable();
  private readonly coreKeys = new TupleTable();
  private readonly callers: Frame[] = [];
  private readonly callerKeys = new TupleTable();
  private readonly ledgerKeys = new TupleTable();

  constructor(private readonly values: ValueTable) {}

  /** `state` must not run again, except through `fork`. */
  intern(state: ProcessState): LocalState {
    const { status } = state;
    const frame = status === 'running' ? state.frame! : null;
    const keepsLedger = frame !== null || status === 'exiting' || status === 'flushing';
    const key = this.keyOf(state);
    key.push(keepsLedger ? this.ledgerId(state.ledger) : -1);
    const id = this.stateKeys.intern(key);
    if (id === this.all.length) {
      const top = frame && keep(frame, frame.at.live, this.internCallers(frame.caller));
      const kept = new ProcessState(status, top, frame ? state.variables : []);
      kept.stop = state.stop;
      kept.phase = state.phase;
      kept.carried = state.carried;
      if (keepsLedger) kept.ledger = state.ledger;
      this.all.push(new LocalState(id, kept));
    }
    return this.all[id];
  }

  /** Equal for local states that differ only in their ledgers. */
  coreOf(local: LocalState): number {
    return (local.core ??= this.coreKeys.intern(this.keyOf(local.state)));
  }

  private keyOf({ status, stop, frame, phase, carried, variables }: ProcessState): number[] {
    const { values } = this;
    if (status !== 'running') {
      const key = [~values.atom(status), status === 'spinning' ? phase : 0];
      return stop ? [...key, values.atom(stop.span), values.atom(stop.kind ?? stop.message)] : key;
    }
    const { at, caller } = frame!;
    const key = [at.id, this.internCallers(caller)?.id ?? -1, phase, values.codeOf(carried)];
    for (const slot of at.live) key.push(this.codeIn(frame!, slot));
    for (const value of variables) key.push(values.codeOf(value));
    return key;
  }

  private internCallers(nearest: Frame | null): Frame | null {
    if (!nearest || nearest.id !== undefined) return nearest && this.callers[nearest.id!];
    const pending: Frame[] = [];
    let frame: Frame | null = nearest;
    for (; frame && frame.id === undefined; frame = frame.caller) pending.push(frame);
    let interned = frame && this.callers[frame.id!];
    for (frame = pending.pop() ?? null; frame; frame = pending.pop() ?? null) {
      const { at } = frame;
      const key = [at.id, interned?.id ?? -1];
      for (const slot of at.liveInCall) key.push(this.codeIn(frame, slot));
      const id = this.callerKeys.intern(key);
      if (id === this.callers.length) this.callers.push(Object.assign(keep(frame, at.liveInCall, interned), { id }));
      if (frame.frozen) frame.id = id;
      interned = this.callers[id];
    }
    return interned;
  }

  private codeIn({ at: { printedOnly }, slots }: Frame, slot: number): number {
    const isIrrelevant = printedOnly.length > 0 && typeof slots[slot] === 'number' && printedOnly.includes(slot);
    return isIrrelevant ? 0 : this.values.codeOf(slots[slot]);
  }

  private ledgerId(ledger: Ledger): number {
    if (ledger.size === 0) return -1;
    if (ledger.id === undefined) {
      const key: number[] = [];
      const sorted = [...ledger.keys()].sort();
      for (const name of sorted) key.push(this.values.atom(name), this.values.codeOf(ledger.get(name)));
      ledger.id = this.ledgerKeys.intern(key);
    }
    return ledger.id;
  }
}

/** A frozen copy of a frame, with only its live slots. */
function keep({ at, slots }: Frame, live: readonly number[], caller: Frame | null): Frame {
  const kept = new Frame(at, new Array<Value>(slots.length).fill(undefined), caller);
  for (const slot of live) kept.slots[slot] = slots[slot];
  kept.frozen = true;
  return kept;
}
