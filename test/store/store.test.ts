import fc from 'fast-check';
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { defaultSearchOptions } from '../../src/common/options';
import { emptyResult } from '../../src/common/result';
import { packSteps } from '../../src/main/store/packed-steps';
import { withStore, type Store } from '../../src/main/store/store';
import { test } from '../support/sandbox-test';
import { anyTrace, options } from './traces';

const newRun = { kind: 'check', name: 'a.mmp', options, search: defaultSearchOptions } as const;
const [sample] = fc.sample(anyTrace, { seed: 1, numRuns: 1 });

function addFinishedRun({ runs, traces }: Store, count = 1) {
  const run = runs.add(newRun);
  const [trace] = traces.add(run, sample, Array(count).fill(sample));
  runs.finish(run, emptyResult);
  return { run, trace };
}

test('gives back any trace as it was stored', ({ sandbox }) =>
  withStore(sandbox.database, ({ runs, traces }) => {
    const run = runs.add(newRun);
    const roundTrip = fc.property(anyTrace, (trace) => {
      expect(traces.load(traces.add(run, trace, [trace])[0])).toEqual(trace);
    });
    fc.assert(roundTrip, { seed: 1 });
  }));

test('pruning gives the space back while the file stays open', ({ sandbox }) =>
  withStore(sandbox.database, (store) => {
    const bytes = () => statSync(sandbox.database).size + statSync(`${sandbox.database}-wal`).size;
    addFinishedRun(store, 5000);
    const before = bytes();
    store.runs.prune(0);
    expect(bytes()).toBeLessThan(before / 5);
  }));

test('a step that neither switches nor chooses takes one byte', () => {
  const steps = [
    { pid: 0, kind: 'write', choices: [] },
    { pid: 200, kind: 'choose', choices: [3] },
    { pid: 200, kind: 'flush', choices: [] },
  ] as const;
  expect([...packSteps(steps)]).toEqual([4, 23, 200, 1, 1, 3, 112]);
});

test('never reuses an id', async ({ sandbox }) => {
  await withStore(sandbox.database, (store) => {
    addFinishedRun(store);
    store.runs.prune(0);
  });
  expect(await withStore(sandbox.database, addFinishedRun)).toEqual({ run: 2, trace: 2 });
});

test('deletes all the runs named or none, and never a running one', ({ sandbox }) =>
  withStore(sandbox.database, (store) => {
    const { run, trace } = addFinishedRun(store);
    const running = store.runs.add(newRun);
    expect(() => store.runs.delete([run, 99])).toThrow('there is no run 99');
    expect(() => store.runs.delete([run, running])).toThrow('still running');
    expect(store.runs.prune(0)).toEqual([run]);
    expect(() => store.traces.load(trace)).toThrow(`there is no trace ${trace}`);
    expect(store.database.all('SELECT * FROM programs')).toEqual([]);
  }));

test("another machine's run is running until its heartbeat stops", ({ sandbox }) =>
  withStore(sandbox.database, ({ runs, database }) => {
    const run = runs.add(newRun);
    database.run("UPDATE runs SET host = 'elsewhere', pid = 99999999");
    expect(runs.get(run).status).toBe('running');
    database.run('UPDATE runs SET heartbeat = heartbeat - 120000');
    expect(runs.get(run).status).toBe('interrupted');
    runs.beat(run, emptyResult.stats);
    expect(runs.get(run).status).toBe('running');
  }));

describe('refuses by name, and leaves untouched', () => {
  const pragma = (text: string) => (path: string) => withStore(path, ({ database }) => database.run(`PRAGMA ${text}`));
  const cases: [string, (path: string) => unknown, string][] = [
    ['a newer database', pragma('user_version = 99'), 'comes from a newer MiniMP'],
    ["another program's database", pragma('application_id = 0'), 'is not a MiniMP database'],
    ['a text file', (path) => writeFileSync(path, 'notes\n'.repeat(200)), 'is damaged'],
    ['a truncated database', (path) => truncateSync(path, 10_000), 'is damaged'],
    [
      'an overwritten page',
      (path) => writeFileSync(path, readFileSync(path).fill(7, 12 * 4096, 13 * 4096)),
      'is damaged',
    ],
  ];
  test.for(cases)('%s', async ([, spoil, reason], { sandbox }) => {
    await withStore(sandbox.database, (store) => addFinishedRun(store, 500));
    await spoil(sandbox.database);
    const before = readFileSync(sandbox.database);
    await expect(withStore(sandbox.database, addFinishedRun)).rejects.toThrow(`${sandbox.database} ${reason}`);
    expect(readFileSync(sandbox.database).equals(before)).toBe(true);
    expect(readdirSync(sandbox.home)).toEqual(['minimp.db']);
  });
});
