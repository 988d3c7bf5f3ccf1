// What Electron and `minimp serve` both do for a window: answer the few calls that need the host, pass the rest to a
// workbench thread, and pass that thread's events back. The host's own thread does nothing slow.

import type { BirpcReturn } from 'birpc';
import { setTimeout } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { connect, methodsOf, type Method } from '../../common/rpc';
import type { HostApi, TextChannel, WorkbenchEvents } from '../../common/workbench';
import { channelOf, startThread } from './threads';

type Methods = Record<string, (...parameters: unknown[]) => unknown>;

interface Thread {
  readonly worker: Worker;
  readonly calls: BirpcReturn<Methods>;
}

/** In milliseconds. Searches stop sooner, but the workbench hears nothing while it works on a long question. */
const closingTime = 5000;

export class WindowHost {
  private readonly window: BirpcReturn<Methods>;
  private thread: Thread | undefined;
  private closed = false;

  constructor(
    channel: TextChannel,
    host: HostApi,
    private readonly database: string,
  ) {
    const forward = (name: string): Method => {
      return (...parameters) => (this.thread ??= this.start()).calls.$call(name, ...parameters);
    };
    this.window = connect<Methods>(channel, (name) =>
      this.closed ? undefined : (methodsOf(host)(name) ?? forward(name)),
    );
  }

  emit<Event extends keyof WorkbenchEvents>(event: Event, ...parameters: Parameters<WorkbenchEvents[Event]>): void {
    if (!this.closed) void this.window.$callEvent(event, ...parameters);
  }

  /** Resolves once the window's searches have stopped and stored what they had found. */
  async close(): Promise<void> {
    this.closed = true;
    const thread = this.thread;
    const stored = Promise.allSettled([thread?.calls.$call('close')]);
    await Promise.race([stored, setTimeout(closingTime, null, { ref: false })]);
    await thread?.worker.terminate();
  }

  private start(): Thread {
    const worker = startThread('workbench-worker', this.database, (reason) => {
      const message = `The workbench ${reason}. It starts again with your next action.`;
      this.thread = undefined;
      calls.$close(new Error(message));
      this.emit('problem', message);
    });
    const calls = connect<Methods>(channelOf(worker), (event) => this.emit.bind(this, event as keyof WorkbenchEvents));
    return { worker, calls };
  }
}
