import { setImmediate } from 'node:timers/promises';
import type { DebuggerApi } from '../../../common/debugger';
import { methodsOf } from '../../../common/rpc';
import { UserError } from '../../../common/user-error';
import type { Pausable } from '../../analysis/pausable';
import { withSolver } from '../../solver/z3';
import type { TraceLibrary } from '../trace-library';
import { OpenTraces } from './open-traces';

/** How long a question keeps the thread before other calls get their turn. */
const turnMilliseconds = 10;

async function inTurns<T>(work: Pausable<T>, isCancelled: () => boolean): Promise<T> {
  for (;;) {
    if (isCancelled()) throw new UserError('The question was cancelled.');
    const end = performance.now() + turnMilliseconds;
    do {
      const { done, value } = work.next();
      if (done) return value;
    } while (performance.now() < end);
    await setImmediate();
  }
}

export function createDebugger(library: TraceLibrary): DebuggerApi {
  const traces = new OpenTraces(library);
  /** The tickets of the questions whose answers are still wanted. */
  const wanted = new Set<number | symbol>();

  function answer(trace: number, method: string, args: never[], isCancelled: () => boolean): unknown {
    const { quick, long } = traces.open(trace);
    const [atOnce, slowly] = [quick, long].map((answers) => methodsOf(answers)(method));
    if (atOnce) return atOnce(...args);
    if (slowly) return inTurns(slowly(...args) as Pausable<unknown>, isCancelled);
    throw new UserError(`The debugger has no question named ${method}.`);
  }

  function ask(trace: number, method: string, args: never[], ticket: number | symbol = Symbol()): Promise<unknown> {
    wanted.add(ticket);
    const answered = withSolver(() => answer(trace, method, args, () => !wanted.has(ticket)));
    return answered.finally(() => wanted.delete(ticket));
  }

  return { ask: ask as DebuggerApi['ask'], cancelQuestion: async (ticket) => void wanted.delete(ticket) };
}
