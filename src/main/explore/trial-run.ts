import { limits } from '../../common/limits';
import type { Transition } from '../machine/cache/decision';
import { Machine } from '../machine/machine';
import type { Cell } from '../machine/memory/block';
import type { Model } from '../model/model';
import { zeroOracle } from './inputs/example-oracle';

/** By a model's functions: a run that did not fill its pool, and so is the same with any pool that holds its threads. */
const knownRuns = new WeakMap<Model['functions'], readonly Transition[]>();

/** The start of one execution, in which the processes take turns and every input is 0. */
export function trialRun(model: Model): readonly Transition[] {
  const { threads = 0 } = model.options;
  const known = knownRuns.get(model.functions);
  if (known && threadsIn(known) <= threads) return known;
  const run = takeTurns(model);
  if (threadsIn(run) < threads) knownRuns.set(model.functions, run);
  return run;
}

function takeTurns(model: Model): Transition[] {
  const settings = { inputs: model.options.inputs, oracle: zeroOracle() };
  const machine = new Machine(model, { ...settings, encoding: 'states', blocks: 'counted' });
  const [locals, codes] = [[...machine.initial], new Map<Cell, number>()];
  const memory = (cell: Cell): number => codes.get(cell) ?? cell.initial;
  const run: Transition[] = [];
  for (let before = -1; before < run.length && run.length < limits.trialSteps;) {
    before = run.length;
    locals.forEach((local, agent) => {
      const taken = machine.pending(agent, local, memory).find(({ blocked }) => !blocked);
      if (!taken) return;
      taken.writes.cells.forEach((cell, i) => codes.set(cell, taken.writes.codes[i]));
      locals[agent] = taken.next;
      run.push(taken);
    });
  }
  return run;
}

function threadsIn(run: readonly Transition[]): number {
  return run.flatMap(({ writes }) => writes.cells.filter(({ role }) => role === 'started')).length;
}

export function threadsInTrialRun(model: Model): number {
  return threadsIn(trialRun(model));
}
