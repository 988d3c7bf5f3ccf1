import { isFunction } from '../machine/values/value';
import type { ModelFunction } from '../model/model';
import type { RecordedEvent } from './recording';

/** The function that a step hands to a new thread of C, or with which its own thread begins. */
export function startFunctionOf({
  at,
  call,
  accesses,
}: Pick<RecordedEvent, 'at' | 'call' | 'accesses'>): ModelFunction | undefined {
  if (call !== 'pthread_create' && at?.owner.name !== '$thread') return undefined;
  return accesses.map(({ value }) => value).find(isFunction);
}
