import type { Place, TraceDebugger } from '../../common/debugger';
import type { Position } from '../../common/trace-source';
import { workbench } from '../connection';
import type { Live } from './open-trace.svelte';
import { selection } from './selection.svelte';

let lastTicket = 0;

/** The workbench's debugger for one stored trace. It gives up its questions, which then fail, once they are `unwanted`. */
export function debuggerOf(id: number, unwanted?: AbortSignal): TraceDebugger {
  return new Proxy({} as TraceDebugger, {
    get:
      (_, method: keyof TraceDebugger) =>
      async (...parameters: Parameters<TraceDebugger[typeof method]>) => {
        unwanted?.throwIfAborted();
        const ticket = ++lastTicket;
        const cancel = (): void => void workbench.cancelQuestion(ticket);
        unwanted?.addEventListener('abort', cancel);
        try {
          return await workbench.ask(id, method, parameters, ticket);
        } finally {
          unwanted?.removeEventListener('abort', cancel);
        }
      },
  });
}

/** Without a position, it opens at its last step. */
export function openStoredTrace(id: number, position?: Position, cameFrom?: Live['cameFrom']): Promise<void> {
  return selection.open(debuggerOf(id), { id, cameFrom, debugger: debuggerOf.bind(null, id) }, position);
}

/** Opens the trace that a question gives, unless the user has opened or closed one while waiting for it. */
export async function openPlace(answer: Place | Promise<Place>): Promise<void> {
  const asked = selection.trace;
  const { trace, position } = await answer;
  if (selection.trace !== asked || !asked?.live) return;
  const { live } = asked;
  await openStoredTrace(trace, position, trace === live.id ? live.cameFrom : { live, position: asked.position });
}

export async function returnToQuestion(): Promise<void> {
  const { live, position } = selection.trace?.live?.cameFrom ?? {};
  if (live) await openStoredTrace(live.id, position, live.cameFrom);
}
