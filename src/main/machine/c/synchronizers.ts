/**
 * Each of the C library's locks, condition variables, semaphores and barriers has a flag `$destroyed`. It has no value
 * in fresh memory, is 0 once the object is initialized, and stands just before what the machine itself locks or waits on.
 */
import type { Span } from '../../../common/source';
import { countRound } from '../code/rounds';
import type { Context } from '../context';
import { cellAt } from '../memory/access';
import { type Cell } from '../memory/block';
import type { Place } from '../values/value';
import { objectName } from './format';

/** Fails unless the object with this flag may be used. */
export function requireUsable(context: Context, flag: Place, span: Span): void {
  const destroyed = context.read(cellAt(context, flag.block, flag.offset, span));
  if (destroyed === 0) return;
  const name = objectName(flag);
  if (destroyed === undefined) context.fail('uninitialized', span, `${name} is used before it is initialized`);
  context.fail('lock-misuse', span, `${name} is used after it was destroyed`);
}

export function flagOf({ block, number }: Cell): Place {
  return { block: block!, offset: number - 1 };
}

export function hasWaiters(context: Context, { block, offset }: Place): boolean {
  const { id } = context.map.cell(block, offset);
  const waits = (pid: number): boolean => context.read(context.map.control('waits', pid, id)) === 1;
  return context.environment.pids.some((pid) => pid !== context.pid && waits(pid));
}

/** A step of a wait at a barrier. Its rounds are counted if it needs every process, or as many as there are threads. */
export function meet(context: Context, parties: number, leaves: boolean): void {
  const { families, processes } = context.model;
  const threads = families.find(({ thread, size }) => thread && size === parties);
  context.effects.meeting = parties === processes.length ? null : threads;
  if (leaves && context.effects.meeting !== undefined) countRound(context, context.effects.meeting);
}
