/** Mutexes, condition variables, semaphores, spawn, join and barriers, each as reads and writes of cells. */
import type { Span } from '../../../common/source';
import { add, less, type Scalar } from '../../model/arithmetic';
import type { Expression } from '../../model/expression';
import type { Family } from '../../model/model';
import type {
  BarrierStatement,
  ObjectStatement,
  ProcessStatement,
  TrylockStatement,
  WaitStatement,
} from '../../model/statement';
import { flagOf, requireOneMutex, requireUsable } from '../c/synchronizers';
import type { Context } from '../context';
import { cellAt, drain } from '../memory/access';
import { type Cell, cellName } from '../memory/block';
import type { ProcessState } from '../process-state';
import { Pointer } from '../values/value';
import { compileExpression } from './expressions';
import type { Behaviour, Instruction } from './instruction';
import { dereference, within } from './places';
import { countRound, roundIn } from './rounds';
import { compileAssign } from './variables';

/** `inUse` says that the process already holds the object, or waits on it. */
function compileObject(expression: Expression, span: Span): (context: Context, inUse?: boolean) => Cell {
  const pointer = compileExpression(expression);
  return (context, inUse = false) => {
    const { block, offset } = dereference(context, pointer(context), 1, expression, span);
    const cell = cellAt(context, block, offset, span);
    if (context.model.language === 'c' && !inUse) requireUsable(context, flagOf(cell), span);
    context.effects.objects.push(cell);
    return cell;
  };
}

/** The holder notes a mutex in its ledger, so that no cell names a pid. */
export function heldKey(mutex: Cell): string {
  return `holds ${mutex.id}`;
}

export function heldMutexes({ ledger }: ProcessState): Cell[] {
  const pointers = [...ledger].flatMap(([key, value]) => (key.startsWith('holds ') ? [value as Pointer] : []));
  return pointers.map(({ block, offset }) => block.cells[offset]!);
}

function addressOf({ block, number }: Cell): Pointer {
  return new Pointer(block!, number, number, number + 1);
}

function tryLock(context: Context, mutex: Cell): boolean {
  if (context.read(mutex) !== 0) return false;
  context.write(mutex, 1);
  context.note(heldKey(mutex), addressOf(mutex));
  return true;
}

function unlock(context: Context, mutex: Cell, span: Span, verb: string): true {
  if (!context.state.ledger.has(heldKey(mutex))) {
    context.fail('lock-misuse', span, `${verb} ${cellName(mutex)} without holding it`);
  }
  context.write(mutex, 0);
  context.note(heldKey(mutex), 0);
  return true;
}

function notify(context: Context, condition: Cell, all: boolean, span: Span): true {
  const flag = (pid: number): Cell => context.map.control('waits', pid, condition.id);
  const waiters = context.environment.pids.filter((pid) => pid !== context.pid && context.read(flag(pid)) !== 0);
  requireOneMutex(
    context,
    condition,
    waiters.map((pid) => context.read(flag(pid))),
    span,
  );
  context.effects.peers = all || waiters.length === 0 ? waiters : [context.choose(waiters)];
  for (const pid of context.effects.peers) context.write(flag(pid), 0);
  return true;
}

/** Each returns false to block. */
const operations: Record<ObjectStatement['kind'], (context: Context, object: Cell, span: Span) => boolean> = {
  lock: tryLock,
  unlock: (context, mutex, span) => unlock(context, mutex, span, 'unlocks'),
  notify: (context, condition, span) => notify(context, condition, false, span),
  notifyAll: (context, condition, span) => notify(context, condition, true, span),
  acquire(context, semaphore, span) {
    const permits = context.read(semaphore) as Scalar;
    context.write(semaphore, add(permits, -1));
    return context.test(less(0, permits), span);
  },
  release(context, semaphore) {
    context.write(semaphore, add(context.read(semaphore) as Scalar, 1));
    return true;
  },
};

export function compileObjectStatement({ kind, object, span }: ObjectStatement, next: Instruction): Behaviour {
  const [cell, operation] = [compileObject(object, span), operations[kind]];
  return {
    steps: [kind],
    run: (context) => (drain(context) && operation(context, cell(context, kind === 'unlock'), span) ? next : null),
  };
}

export function compileTrylock({ lhs, object, span }: TrylockStatement, next: Instruction): Behaviour {
  const [mutex, assign] = [compileObject(object, span), compileAssign(lhs)];
  return {
    steps: ['trylock'],
    run(context) {
      if (!drain(context)) return null;
      assign(context, context.tell(Number(tryLock(context, mutex(context)))));
      return next;
    },
  };
}

export function compileWait(statement: WaitStatement, self: Instruction, next: Instruction): Behaviour {
  const { span } = statement;
  const [conditionOf, mutexOf] = [compileObject(statement.object, span), compileObject(statement.mutex, span)];
  return {
    steps: ['wait', 'wake'],
    run(context) {
      if (!drain(context)) return null;
      const wakes = context.state.phase === 1;
      const waits = context.map.control('waits', context.pid, conditionOf(context, wakes).id);
      const mutex = mutexOf(context, !wakes);
      if (wakes) {
        context.state.phase = 0;
        return context.read(waits) === 0 && tryLock(context, mutex) ? next : null;
      }
      unlock(context, mutex, span, 'waits on');
      // Chosen here, a spurious wake-up is possible but never rescues a program from a deadlock.
      if (!context.model.options.spurious || context.choose([0, 1]) === 0) {
        context.write(waits, context.model.language === 'c' ? addressOf(mutex) : 1);
      }
      context.state.phase = 1;
      return self;
    },
  };
}

function membersOf(context: Context, family: Family | null): readonly number[] {
  const { pids } = context.environment;
  return family ? pids.slice(family.firstPid, family.firstPid + family.size) : pids;
}

export function compileProcessStatement({ kind, processes, span }: ProcessStatement, next: Instruction): Behaviour {
  const pid = 'kind' in processes ? compileExpression(processes) : null;
  const named = (context: Context): readonly number[] => {
    if (!pid) return membersOf(context, processes as Family);
    const value = pid(context);
    return [
      within(context, value, context.model.processes.length, span) ??
        context.fail('out-of-bounds', span, `there is no process with pid ${context.integer(value, span)}`),
    ];
  };
  const spawn = (context: Context, thread: number): true => {
    const [started, { name, family }] = [context.map.control('started', thread), context.model.processes[thread]];
    if (!family.thread) context.fail('spawn-misuse', span, `${name} is not a thread`);
    if (context.read(started) === 1) context.fail('spawn-misuse', span, `${name} has already been spawned`);
    context.write(started, 1);
    return true;
  };
  const join = (context: Context, other: number): boolean => context.read(context.map.control('done', other)) === 1;
  return {
    steps: [kind],
    run(context) {
      const peers = (context.effects.peers = named(context));
      return drain(context) && peers.every((peer) => (kind === 'spawn' ? spawn : join)(context, peer)) ? next : null;
    },
  };
}

/**
 * Each process raises its flag for the round and waits for the others'. Where states have to repeat, three
 * rounds' flags are enough: whoever arrives in one round knows that all have left the round before last, and lowers
 * that flag for its next use.
 */
export function compileBarrier({ family }: BarrierStatement, self: Instruction, next: Instruction): Behaviour {
  const group = family ? family.firstPid : -1;
  return {
    steps: ['arrive', 'depart'],
    run(context) {
      const { state, pid, effects } = context;
      const round = roundIn(state.ledger, family);
      const repeats = context.environment.encoding !== 'histories';
      const flag = (member: number, turn: number): Cell =>
        context.map.control('arrived', member, group, repeats ? turn % 3 : turn);
      const members = (effects.peers = membersOf(context, family));
      if (!members.includes(pid)) return null;
      effects.meeting = family;
      if (state.phase === 0) {
        if (!drain(context)) return null;
        context.write(flag(pid, round), 1);
        if (repeats) context.write(flag(pid, round + 1), 0);
        state.phase = 1;
        return self;
      }
      if (members.some((member) => member !== pid && context.read(flag(member, round)) === 0)) return null;
      countRound(context, family);
      state.phase = 0;
      return next;
    },
  };
}
