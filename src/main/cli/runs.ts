import type { Run, TraceRole, TraceSummary } from '../../common/runs';
import {
  counted,
  describeAssumptions,
  describeKept,
  describeStats,
  formatValues,
  keptCount,
} from '../../common/verdict';
import { withStore, type Store } from '../store/store';
import { databasePath } from '../workbench/paths';
import { print, printJson, styled, verdictStyles, type Line } from './terminal';

export interface RunsFlags {
  readonly db?: string;
  readonly json?: boolean;
}

/** How many of a run's traces the list of all runs shows. */
const listedTraces = 10;

function localTime(milliseconds: number): string {
  const offset = new Date(milliseconds).getTimezoneOffset() * 60_000;
  return new Date(milliseconds - offset).toISOString().slice(0, 16).replace('T', ' ');
}

function runLine({ id, started, name, kind, status, result }: Run): Line {
  const state = result ? styled(verdictStyles[result.verdict], result.verdict) : kind === 'manual' ? kind : status;
  return [styled('bold', `run ${id}`), `  ${localTime(started)}  ${name}  `, state];
}

function traceLine({ id, role, name, finding, outcome, note, steps }: TraceSummary): Line {
  const what = finding
    ? `${finding.kind}${finding.line === null ? '' : ` on line ${finding.line}`}`
    : (note ?? (outcome && formatValues(outcome)));
  const parts = [name && `"${name}"`, what ? `${role}: ${what}` : role, counted(steps, 'step')];
  return `  trace ${id}  ${parts.filter(Boolean).join(', ')}`;
}

/** Explored traces come last, since they say the least. */
function firstTraces({ traces }: Store, { id: run, traceCounts }: Run, most: number): TraceSummary[] {
  const roles = (Object.keys(traceCounts) as TraceRole[]).filter((role) => role !== 'explored');
  const telling = traces.list({ run, roles, offset: 0, limit: most });
  return telling.concat(traces.list({ run, roles: ['explored'], offset: 0, limit: most - telling.length }));
}

function printRun(store: Store, run: Run, most: number, json?: boolean): void {
  const { findings, ...fields } = run;
  if (json) return printJson({ ...fields, verdict: run.result?.verdict ?? null, traces: store.traces.all(run.id) });
  const figures = [describeAssumptions(run), run.stats && describeStats(run.stats), describeKept(run)];
  const more = keptCount(run.traceCounts) - most;
  print([
    runLine(run),
    [styled('dim', `  ${figures.filter(Boolean).join('; ')}`)],
    ...firstTraces(store, run, most).map(traceLine),
    ...(more > 0 ? [`  and ${more} more: minimp runs show ${run.id}`] : []),
  ]);
}

function printDeleted(ids: readonly number[], json?: boolean): void {
  if (json) printJson({ deleted: ids });
  else print([`Deleted ${counted(ids.length, 'run')}.`]);
}

export function listRuns({ db, json }: RunsFlags): Promise<void> {
  return withStore(databasePath(db), (store) => {
    const runs = store.runs.list().reverse();
    if (runs.length === 0 && !json) print([`No runs are stored in ${store.database.path}.`]);
    for (const run of runs) printRun(store, run, listedTraces, json);
  });
}

export function showRun(id: number, { db, json }: RunsFlags): Promise<void> {
  return withStore(databasePath(db), (store) => printRun(store, store.runs.get(id), Number.MAX_SAFE_INTEGER, json));
}

export function deleteRuns(ids: readonly number[], { db, json }: RunsFlags): Promise<void> {
  return withStore(databasePath(db), (store) => printDeleted(store.runs.delete(ids), json));
}

export function pruneRuns({ db, json, keep }: RunsFlags & { readonly keep: number }): Promise<void> {
  return withStore(databasePath(db), (store) => printDeleted(store.runs.prune(keep), json));
}
