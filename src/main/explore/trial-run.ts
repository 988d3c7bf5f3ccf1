import { limits } from '../../common/limits';
import type { Transition } from '../machine/cache/decision';
import { Machine } from '../machine/machine';
import type { Cell } from '../machine/memory/block';
import type { Model } from '../model/model';
import { exampleOracle } from './inputs/example-oracle';

/** The start of one execution, in which the processes take turns and every input is 0. */
export function trialRun(model: Model): Transition[] {
  const settings = { inputs: model.options.inputs, oracle: exampleOracle(() => 0) };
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

export function threadsInTrialRun(model: Model): number {
  return trialRun(model).flatMap(({ writes }) => writes.cells.filter(({ role }) => role === 'started')).length;
}
