import type { Fold } from '../../common/trace-source';
import { counted } from '../../common/verdict';
import type { Block } from '../machine/memory/block';
import type { RecordedEvent, Recording } from './recording';
import { isMpiCall, isNotice } from './text/mpi-text';
import { isOfProgram, namesOf } from './words';

type Reason = Fold['reason'];

/** A fold takes a row of its own, so a shorter one would save nothing. */
const shortestFold = 3;

/** The blocks that a second process could not miss, or that one does touch in this trace. */
function sharedBlocks({ events, machine }: Recording): Set<Block> {
  const [shared, users] = [new Set(machine.map.shared), new Map<Block, number>()];
  for (const { accesses, step } of events) {
    for (const { cell } of accesses) {
      const user = users.get(cell.block!);
      if (user === undefined) users.set(cell.block!, step.pid);
      else if (user !== step.pid) shared.add(cell.block!);
    }
  }
  return shared;
}

/** Whether a step only works on memory, or is one of the notices that MPI's ranks post to each other. */
function isPlain({ step, objects, peers, transfer, call, fails }: RecordedEvent): boolean {
  if (fails) return false;
  if (isMpiCall(call) && transfer) return isNotice(transfer.message);
  const isOnMemory =
    ['read', 'write', 'allocate', 'deallocate'].includes(step.kind) || (call && step.kind === 'atomic');
  return Boolean(isOnMemory) && objects.length === 0 && peers.length === 0;
}

function keepsToItself({ accesses, writes }: RecordedEvent, shared: ReadonlySet<Block>): boolean {
  return (
    accesses.every(({ cell }) => !isOfProgram(cell) || !shared.has(cell.block!)) &&
    writes.every(({ cell }) => cell.role !== 'life' || !shared.has(cell.block!))
  );
}

/** Whether a fold that begins with `first` takes in the `next` event. A call takes in its private steps too. */
function continues(reason: Reason, first: RecordedEvent, nextReason: Reason | null, next: RecordedEvent): boolean {
  if (reason === 'spin' || reason === 'unrelated') return nextReason === reason;
  if (next.strand !== first.strand) return false;
  if (reason === 'private') return nextReason === reason;
  return (nextReason === 'call' || nextReason === 'private') && next.span === first.span;
}

/** `marked` events stay in sight. Given a failure's causal `past`, what lies outside it is folded too. */
export function foldsOf(recording: Recording, marked: readonly number[], past: Uint8Array | null): Fold[] {
  const { events, model } = recording;
  const [kept, shared] = [new Set(marked), sharedBlocks(recording)];
  const reasonOf = (event: RecordedEvent): Reason | null => {
    if (kept.has(event.index) || event.printed.length > 0) return null;
    if (past?.[event.index] === 0) return 'unrelated';
    if (event.repeats) return 'spin';
    if (!isPlain(event)) return null;
    if (model.processes.length > 1 && keepsToItself(event, shared)) return 'private';
    return event.call ? 'call' : null;
  };
  const folds: Fold[] = [];
  for (let from = 0, to = 1; from < events.length; from = to++) {
    const reason = reasonOf(events[from]);
    if (!reason) continue;
    while (to < events.length && continues(reason, events[from], reasonOf(events[to]), events[to])) to++;
    if (to - from < shortestFold) continue;
    const names = namesOf(model, [...new Set(events.slice(from, to).map(({ step }) => step.pid))]);
    const what = {
      spin: 'spinning',
      unrelated: 'that the failure does not depend on',
      private: 'on its own data',
      call: `in ${events[from].call}`,
    }[reason];
    folds.push({ from, to, reason, text: `${counted(to - from, 'step')} of ${names} ${what}` });
  }
  return folds;
}
