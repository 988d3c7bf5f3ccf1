/**
 * A model has a fixed number of processes, and each costs time even while dormant. So unless the user sizes a C
 * program's pool of threads, a trial run does, and a search that fills the pool is made again with a larger one.
 */
import { limits } from '../../common/limits';
import type { ProgramOptions } from '../../common/options';
import type { SearchResult } from '../../common/result';
import type { SourceFile } from '../../common/source';
import { threadsInTrialRun } from '../explore/trial-run';
import { compile, withThreads } from '../language/compile';
import type { Model } from '../model/model';

/** For a program that seems to create threads without end, where a small pool still shows most faults. */
const poolOfEndlessProgram = 4;

export function compileWithPool(
  program: SourceFile | readonly SourceFile[],
  overrides: Partial<ProgramOptions>,
): Model {
  const model = compile(program, overrides);
  if (overrides.threads !== undefined || model.options.threads !== limits.defaultThreads) return model;
  let needed = threadsInTrialRun(model);
  if (needed === limits.defaultThreads) needed = threadsInTrialRun(withThreads(model, limits.automaticThreads));
  return withThreads(model, needed === limits.automaticThreads ? poolOfEndlessProgram : Math.max(1, needed));
}

/** The size to try next, if only a full pool has kept the search from a verdict. */
export function largerPool({ threads = Infinity }: ProgramOptions, { verdict, reasons }: SearchResult): number | null {
  const wasFull = verdict === 'incomplete' && reasons.every((reason) => / threads is full\b/.test(reason));
  return wasFull && threads < limits.defaultThreads ? Math.min(2 * threads + 1, limits.defaultThreads) : null;
}
