/**
 * A Braun tree: the oldest message is the root, those at odd places are one subtree, and the rest are the other. Its
 * shape depends only on its length, so equal queues are equal node for node, and a change at either end shares all but
 * a logarithm of the nodes. The value table therefore never has to read a long queue again.
 */
import type { Message } from './value';

/** The messages that wait in a queue. An empty queue is 0. */
export type Messages = MessageQueue | 0;

export class MessageQueue {
  readonly length: number;
  /** Set by the value table. */
  code: number | undefined;

  constructor(
    readonly oldest: Message,
    readonly odd: Messages = 0,
    readonly even: Messages = 0,
  ) {
    this.length = 1 + lengthOf(odd) + lengthOf(even);
  }

  /** From 0, the oldest. */
  at(position: number): Message {
    if (position === 0) return this.oldest;
    return ((position % 2 === 1 ? this.odd : this.even) as MessageQueue).at((position - 1) >> 1);
  }

  toArray(): Message[] {
    return Array.from({ length: this.length }, (_, position) => this.at(position));
  }
}

export function lengthOf(queue: Messages): number {
  return queue === 0 ? 0 : queue.length;
}

export function withNewest(queue: Messages, message: Message): MessageQueue {
  if (queue === 0) return new MessageQueue(message);
  const { oldest, odd, even, length } = queue;
  return length % 2 === 1
    ? new MessageQueue(oldest, withNewest(odd, message), even)
    : new MessageQueue(oldest, odd, withNewest(even, message));
}

function withOldest(queue: Messages, message: Message): MessageQueue {
  if (queue === 0) return new MessageQueue(message);
  return new MessageQueue(message, withOldest(queue.even, queue.oldest), queue.odd);
}

function withoutOldest({ odd, even }: MessageQueue): Messages {
  return odd && new MessageQueue(odd.oldest, even, withoutOldest(odd));
}

export function without(queue: MessageQueue, position: number): Messages {
  let rest: Messages = queue;
  for (let taken = 0; taken <= position; taken++) rest = withoutOldest(rest as MessageQueue);
  for (let older = position - 1; older >= 0; older--) rest = withOldest(rest, queue.at(older));
  return rest;
}
