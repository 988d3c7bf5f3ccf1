/**
 * Channels and store buffers are queues of messages, and queues are expressed with cells. What a statement does with a
 * queue is written once, against `Queues`; which cells that takes depends on the search.
 */
import type { Context } from '../context';
import { lengthOf, type MessageQueue, type Messages, withNewest, without } from '../values/message-queue';
import type { Message } from '../values/value';

/** The `to` of a process's store buffer. */
export const storeBuffer = -1;

export interface Queues {
  /** The receiver's view: the first waiting message that `matches`, which is called on them from the oldest on. */
  find(context: Context, from: number, to: number, matches: (message: Message) => boolean): Message | undefined;
  /** Removes a message that `find` returned in this step. */
  take(context: Context, from: number, to: number, position: number): void;
  /** The remaining methods are the sender's. `watched` says that it will ask `newest` or `isEmpty` about it. */
  post(context: Context, to: number, message: Message, watched: boolean): void;
  holdsFewerThan(context: Context, to: number, count: number): boolean;
  /** The newest message with the tag, unless it has been taken. */
  newest(context: Context, to: number, tag: number): Message | undefined;
  isEmpty(context: Context, to: number): boolean;
}

function waiting(context: Context, from: number, to: number): Messages {
  return context.read(context.map.control('queue', from, to)) as Messages;
}

/** One cell holds a whole queue, so states that look alike are alike. */
export const wholeQueues: Queues = {
  find(context, from, to, matches) {
    const queue = waiting(context, from, to);
    for (let position = 0; queue && position < queue.length; position++) {
      if (matches(queue.at(position))) return queue.at(position);
    }
    return undefined;
  },

  take(context, from, to, position) {
    context.write(
      context.map.control('queue', from, to),
      without(waiting(context, from, to) as MessageQueue, position),
    );
  },

  post(context, to, message) {
    context.write(
      context.map.control('queue', context.pid, to),
      withNewest(waiting(context, context.pid, to), message),
    );
  },

  holdsFewerThan: (context, to, count) => lengthOf(waiting(context, context.pid, to)) < count,

  newest(context, to, tag) {
    const queue = waiting(context, context.pid, to);
    for (let position = lengthOf(queue) - 1; queue && position >= 0; position--) {
      if (queue.at(position).tag === tag) return queue.at(position);
    }
    return undefined;
  },

  isEmpty: (context, to) => waiting(context, context.pid, to) === 0,
};
