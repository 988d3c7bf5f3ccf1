import { format } from 'd3';
import type { AccessView, TraceEvent, TraceSummary } from '../../../common/trace-source';
import type { ProcessStatus } from '../../../common/trace-state';

const accessesShown = 12;

export const withCommas = format(',');

export const statusWords: Readonly<Record<ProcessStatus, string>> = {
  ready: 'ready',
  blocked: 'blocked',
  spinning: 'spinning',
  dormant: 'not spawned',
  finished: 'finished',
  failed: 'failed',
  'assumed-false': 'stopped by a false assumption',
};

/** People count steps from 1. */
export function stepNumber(event: number): string {
  return withCommas(event + 1);
}

/** What kind of trace it is, in a word or two. */
export function titleOf({ finding, role, outcome }: TraceSummary): string {
  if (finding) return finding.kind.replaceAll('-', ' ').replace(/^mpi\b/, 'MPI');
  if (role === 'reachable' || role === 'incomplete') return role;
  return outcome ? 'passes' : 'unfinished';
}

function describeAccess({ kind, name, value, buffered }: AccessView): string {
  return `${kind} ${name} = ${value}${buffered ? ' (store buffer)' : ''}`;
}

/** For a tooltip: all that a lane or a label has no room for. */
export function describeEvent({ index, span, text, accesses, printed, preempts }: TraceEvent): string {
  return [
    `Step ${stepNumber(index)}, line ${span.line}: ${text}`,
    ...(accesses.length > 1 ? accesses.slice(0, accessesShown).map(describeAccess) : []),
    ...(printed ? [`prints ${printed.trimEnd()}`] : []),
    ...(preempts ? ['Takes over from a process that could have gone on.'] : []),
  ].join('\n');
}

/** For SVG text, which does not shorten itself. It keeps the end, where a value or an index is. */
export function shorten(text: string, characters: number): string {
  if (text.length <= characters) return text;
  const tail = Math.floor(characters / 2);
  return `${text.slice(0, characters - tail - 1).trimEnd()}…${text.slice(-tail).trimStart()}`;
}
