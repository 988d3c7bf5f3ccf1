/**
 * A C program's threads come from one pool, and its text does not say which are alike. So a trial run guesses: a team
 * is the threads that it leaves in one and the same local state once they have entered their function. A wrong guess
 * only costs time, since team-watch.ts checks all that sorting a team relies on.
 */
import type { LocalState } from '../../../machine/cache/local-states';
import type { Machine } from '../../../machine/machine';
import type { Model } from '../../../model/model';
import { trialRun } from '../../trial-run';
import type { Members } from './orbits';

/** The process that runs a C program's `main`. */
export const mainPid = 0;

const known = new WeakMap<Model, Members[]>();

/** The members of each are in the order in which `main` joins them. */
export function teamsOf({ model, environment, startupStop }: Machine): readonly Members[] {
  const hasPool = model.language === 'c' && model.families.some(({ thread, size }) => thread && size > 1);
  if (!hasPool || model.options.memory !== 'sc' || environment.prefix?.length || startupStop) return [];
  if (!known.has(model)) known.set(model, guessTeams(model));
  return known.get(model)!;
}

/** Whether a thread is past the library's first steps, which look up its function and argument by its pid. */
export function isUnderWay(model: Model, pid: number, { status, state }: LocalState): boolean {
  const owner = state.frame?.at.owner;
  return status !== 'dormant' && owner !== model.prologue && owner !== model.processes[pid].family.main;
}

function guessTeams(model: Model): Members[] {
  const joined: number[] = [];
  /** By pid: how many threads had been joined when it was created. Each round of creating and joining has its own teams. */
  const rounds = new Map<number, number>();
  /** By pid: its round with each local state that it is in before it does more than read, as it may read its id. */
  const starts = new Map<number, string[]>();
  for (const { agent, step, reads, writes, next } of trialRun(model)) {
    if (agent === mainPid) {
      for (const { role, pid } of writes.cells) if (role === 'started') rounds.set(pid, joined.length);
      if (step.kind === 'join') joined.push(...reads.cells.map(({ pid }) => pid));
    } else if (starts.has(agent) && step.kind !== 'read') rounds.delete(agent);
    else if (rounds.has(agent) && isUnderWay(model, agent, next)) {
      if (!starts.has(agent)) starts.set(agent, []);
      starts.get(agent)!.push(`${rounds.get(agent)} ${next.id}`);
    }
  }
  const turnOf = (pid: number): number => (joined.includes(pid) ? joined.indexOf(pid) : joined.length + pid);
  return groupsOf(starts).map((team) => team.sort((a, b) => turnOf(a) - turnOf(b)));
}

/** The groups of two or more threads that have a start in common. */
function groupsOf(starts: ReadonlyMap<number, readonly string[]>): number[][] {
  const groups = new Map<string, number[]>();
  for (const [pid, own] of starts) {
    const group = own.map((start) => groups.get(start)).find(Boolean) ?? [];
    group.push(pid);
    for (const start of own) if (!groups.has(start)) groups.set(start, group);
  }
  return [...new Set(groups.values())].filter(({ length }) => length > 1);
}
