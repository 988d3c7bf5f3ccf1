import { describe, expect, test } from 'vitest';
import type { FoundTrace } from '../../src/common/result';
import { dropPreemptions } from '../../src/main/analysis/reschedule/drop-preemptions';
import { goalOf } from '../../src/main/analysis/reschedule/goal';
import { shrink } from '../../src/main/analysis/shrink';
import { Trace } from '../../src/main/analysis/trace';
import { replaySchedule } from '../../src/main/explore/concrete';
import { exampleOracle } from '../../src/main/explore/inputs';
import { prospectOf, restOf } from '../../src/main/machine/conclusion';
import { Execution } from '../../src/main/machine/execution';
import { findingsAtRest, racesNow, violationsNow } from '../../src/main/machine/findings';
import { findingKey } from '../../src/main/machine/replay';
import type { Model } from '../../src/main/model/model';
import { checkText } from '../support/check';
import {
  corpusModel,
  corpusNames,
  modelOf,
  randomCases,
  randomFindings,
  randomSchedule,
  scheduleBy,
  scheduleOf,
} from './helpers';

/** Whether some schedule within both bounds shows the finding. It tries them all, on the plain interpreter. */
function someScheduleShows(model: Model, key: string, mostPreemptions: number, mostSteps: number) {
  const triedWithSteps = new Map<string, number>();
  const tryAll = (execution: Execution, last: number | null, preemptions: number, steps: number): boolean => {
    const { machine, state, memory } = execution;
    const situation = `${state.locals.map(({ id }) => id)} ${machine.map.cells.map(memory)} ${last} ${preemptions}`;
    if (preemptions < 0 || steps <= (triedWithSteps.get(situation) ?? -1)) return false;
    triedWithSteps.set(situation, steps);
    const atRest = findingsAtRest(execution, restOf(machine, state));
    if ([...violationsNow(execution), ...racesNow(execution), ...atRest].map(findingKey).includes(key)) return true;
    const isBusy = last !== null && prospectOf(machine, last, state.locals[last], memory) === 'moves';
    return execution.moves().some((step) => {
      const next = execution.clone();
      next.step(step);
      return tryAll(next, step.pid, preemptions - Number(isBusy && step.pid !== last), steps - 1);
    });
  };
  return tryAll(
    Execution.start(
      model,
      {},
      exampleOracle(() => 0),
    ),
    null,
    mostPreemptions,
    mostSteps,
  );
}

function shrunk(model: Model, found: FoundTrace) {
  const result = shrink(model, found);
  const { findings, checksum, mismatch } = replaySchedule(model, result.schedule);
  expect(mismatch).toBeNull();
  expect(findings.map(findingKey)).toContain(findingKey(found.finding!));
  expect(result.schedule.checksum ?? checksum).toBe(checksum);
  return {
    ...result,
    steps: result.schedule.steps.length,
    preemptions: new Trace(model, result).recording.preemptions,
  };
}

function failureOf(model: Model, schedule: FoundTrace['schedule']): FoundTrace {
  return { role: 'violation', schedule, finding: replaySchedule(model, schedule, 'end').findings[0] };
}

describe('on the core corpus no schedule has fewer preemptions, or as few and fewer steps', () => {
  test.each(corpusNames('core'))('%s', async (name) => {
    const model = corpusModel(name);
    const { traces, violations, warnings } = await checkText(model.sources[0].text, { strategy: 'mcr' });
    const searched = traces.filter(({ finding }) => finding);
    expect(searched).toHaveLength(violations.length + warnings.length);
    for (const found of searched) {
      const { steps, preemptions } = shrunk(model, found);
      const shows = (switches: number, length: number) =>
        someScheduleShows(model, findingKey(found.finding!), switches, length);
      expect(shows(preemptions, steps)).toBe(true);
      expect(shows(preemptions - 1, Infinity)).toBe(false);
      expect(shows(preemptions, steps - 1)).toBe(false);
    }
  });
});

test('a shrunk trace of a random program replays to its finding, and is no worse', () => {
  let count = 0;
  for (const { model, label } of randomCases(1, 0)) {
    for (const found of randomFindings(model, 2)) {
      expect(shrunk(model, found).preemptions, label).toBeLessThanOrEqual(
        new Trace(model, found).recording.preemptions,
      );
      count++;
    }
  }
  expect(count).toBeGreaterThan(10);
});

describe('with too many states to search', () => {
  test('twenty philosophers deadlock with one preemption', () => {
    const model = corpusModel('core/philosophers', { defines: { N: '20' } });
    const found = failureOf(model, scheduleOf(model, Array.from({ length: 20 }, (_, pid) => pid).join(' ')));
    expect(shrunk(model, found)).toMatchObject({ steps: 20, preemptions: 1 });
  });

  test('a hundred needless preemptions are dropped, although that changes the values', () => {
    const model = modelOf(
      'shared int c; process w[6] { for (int i = 0; i < 20; i++) c++; } process a { join w; assert c == 120; }',
    );
    const found = failureOf(model, randomSchedule(model, 0, 1000));
    expect(new Trace(model, found).recording.preemptions).toBeGreaterThan(100);
    expect(shrunk(model, found).preemptions).toBe(1);
  });

  test('a process that starts too early starts later instead', () => {
    const model = modelOf(`shared int x, y, own;
      process early { own = 1; y = x; }
      process giver { x = 1; }
      process checker { assert !y; }`);
    const { finding, schedule } = failureOf(model, scheduleOf(model, '0 1 1 0 0 0 2'));
    const { recording } = new Trace(model, { role: 'violation', schedule });
    const start = { steps: schedule.steps, preemptions: [1] };
    const best = dropPreemptions(recording.machine, goalOf(recording, finding!, schedule), start, 10_000);
    expect([best.steps.map(({ pid }) => pid), best.preemptions]).toEqual([[1, 1, 0, 0, 0, 0, 2], []]);
  });

  test('bystanders and spinning are left out', () => {
    const model = modelOf(`
      shared volatile int go, x, noise[12];
      process checker { while (!go); for (int i = 0; i < 300; i++) x = i; assert x == 0; }
      process starter { go = 1; }
      process bystander[id : 12] { for (int i = 0; i < 50; i++) noise[id]++; }`);
    const result = shrunk(model, failureOf(model, randomSchedule(model, 1, 5000)));
    expect(result.preemptions).toBe(0);
    expect(result.steps).toBeLessThan(1600);
  });

  test('a trace beyond the limit is left as it is', () => {
    const model = modelOf('shared int x; process p { for (int i = 0; i < 21000; i++) x = i; assert false; }');
    const found = failureOf(
      model,
      scheduleBy(model, ([move]) => move),
    );
    expect(shrink(model, found)).toBe(found);
  });
});

test('the way to a loop is shrunk, and the loop kept', () => {
  const model = corpusModel('endless/stuck-behind-a-loop');
  const schedule = { ...scheduleOf(model, '2 2 0 2 2 1 2 2 2 2'), loopStart: 6 };
  const finding = { kind: 'stuck', file: 'test.mmp', line: null, message: 'left never moves again' } as const;
  const { steps, loopStart } = shrink(model, { role: 'violation', finding, schedule }).schedule;
  expect([steps.length, loopStart]).toEqual([6, 2]);
  expect(steps.slice(2)).toEqual(schedule.steps.slice(6));
});
