import type { TraceLabel } from '../../common/runs';
import type { Execution } from '../machine/execution';

/** Names the limit that cut a trace short, if one did: one that stopped a process, or else one of the search's own. */
export function limitOf({ processes }: Execution, { role, note }: TraceLabel): string | undefined {
  const stop = processes.find(({ status }) => status === 'cut')?.stop;
  if (stop) return `line ${stop.span.line}: ${stop.message}`;
  return role === 'incomplete' ? note : undefined;
}
