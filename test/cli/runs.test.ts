import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect } from 'vitest';
import { withStore } from '../../src/main/store/store';
import { bin, corpus } from '../support/cli';
import { failsThenRunsOn } from '../support/programs';
import { patiently, test } from '../support/sandbox-test';

const lostUpdate = corpus('core/lost-update.mmp');
const manyBehaviours = 'output int x; process p { int a = choose(40), b = choose(40); x = (a + b) % 3; }';

test('lists, shows, deletes and prunes', async ({ sandbox }) => {
  expect((await sandbox.run('runs')).stdout).toContain('No runs are stored');
  await sandbox.run('check', ...Array(4).fill(lostUpdate));
  expect((await sandbox.run('runs')).stdout).toMatch(
    /run 4 .*lost-update.mmp +violation\n(.*\n)+ +trace \d+ +violation: assertion on line 11/,
  );
  expect((await sandbox.json('runs', 'show', '2')).objects).toMatchObject([{ id: 2, verdict: 'violation' }]);
  expect((await sandbox.run('runs', 'delete', '4', '9')).status).toBe(2);
  expect((await sandbox.json('runs', 'delete', '4')).json).toEqual({ deleted: [4] });
  expect((await sandbox.json('runs', 'prune', '--keep', '1')).json).toEqual({ deleted: [2, 1] });
  expect((await sandbox.json('runs')).objects).toMatchObject([{ id: 3 }]);
});

test('keeps a trace for each outcome, explored ones up to --keep, and says when that is fewer', async ({ sandbox }) => {
  const check = async (...flags: string[]) =>
    (await sandbox.run('check', sandbox.write('a.mmp', manyBehaviours), '--strategy', 'mcr', ...flags)).stdout;
  expect(await check()).toContain('1,003 traces, fewer than the 1,600 executions explored');
  await check('--keep', '0');
  expect(await check('--keep', 'all')).not.toContain('fewer');
  expect((await sandbox.json('runs')).objects.map(({ traceCounts }) => traceCounts)).toEqual([
    { outcome: 3, explored: 1000 },
    { outcome: 3 },
    { outcome: 3, explored: 1600 },
  ]);
});

test('lists ten traces of a run, the telling ones first', async ({ sandbox }) => {
  await sandbox.run('check', sandbox.write('a.mmp', manyBehaviours), '--strategy', 'mcr');
  expect((await sandbox.run('runs')).stdout).toMatch(
    /\n( +trace \d+ +outcome.*\n){3}( +trace \d+ +explored.*\n){7} +and 993 more/,
  );
  expect((await sandbox.run('runs', 'show', '1')).stdout.match(/ trace \d+/g)).toHaveLength(1003);
});

test('refuses a damaged database by name', async ({ sandbox }) => {
  sandbox.write('bad.db', 'x'.repeat(5000));
  for (const command of [['check', lostUpdate], ['runs'], ['replay', '1']]) {
    expect(await sandbox.run(...command, '--db', 'bad.db')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('bad.db is damaged'),
    });
  }
  expect(readFileSync(sandbox.path('bad.db'), 'utf8')).toBe('x'.repeat(5000));
});

test.runIf(process.platform === 'linux')('names a database that cannot be created', async ({ sandbox }) => {
  const stderr = expect.stringContaining('cannot use the database /proc/none/a.db');
  expect(await sandbox.run('check', lostUpdate, '--db', '/proc/none/a.db')).toMatchObject({ status: 2, stderr });
});

test('8 writers at once share a new database', async ({ sandbox }) => {
  sandbox.write('a.mmp', manyBehaviours);
  const results = await Promise.all(
    Array.from({ length: 8 }, () => sandbox.json('check', 'a.mmp', '--strategy', 'mcr')),
  );
  expect(results).toMatchObject(Array(8).fill({ status: 0, stderr: '' }));
  expect((await sandbox.json('runs')).objects).toMatchObject(
    Array(8).fill({ status: 'finished', traceCounts: { explored: 1000 } }),
  );
});

test('a killed search is marked as interrupted, and its finding replays', async ({ sandbox }) => {
  const { child, ended } = sandbox.start('check', sandbox.write('big.mmp', failsThenRunsOn), '--all');
  const runs = () => withStore(sandbox.database, (store) => store.runs.list());
  await expect.poll(runs, patiently).toMatchObject([{ status: 'running', findings: [{ role: 'violation' }] }]);
  child.kill('SIGKILL');
  await ended;
  const [{ status, findings }] = await runs();
  expect([status, (await sandbox.run('replay', String(findings[0].id))).status]).toEqual(['interrupted', 1]);
});

test('50 kills at random moments lose no finished run', async ({ sandbox }) => {
  const command = ['check', sandbox.write('a.mmp', manyBehaviours), '--strategy', 'mcr', '--keep', 'all', '--json'];
  const started = performance.now();
  const finished = [JSON.parse((await sandbox.run(...command)).stdout).run];
  const lifetime = performance.now() - started;
  for (const percent of fc.sample(fc.noBias(fc.integer({ min: 30, max: 110 })), { seed: 1, numRuns: 50 })) {
    const { child, ended } = sandbox.start(...command);
    await setTimeout((lifetime * percent) / 100);
    child.kill('SIGKILL');
    const { stdout, stderr } = await ended;
    expect(stderr).toBe('');
    if (stdout) finished.push(JSON.parse(stdout).run);
  }
  await withStore(sandbox.database, ({ database, runs }) => {
    expect(database.all('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
    const whole = runs.list().filter(({ status }) => status !== 'interrupted');
    expect(whole.map(({ id }) => id)).toEqual(expect.arrayContaining(finished));
    expect(whole).toMatchObject(whole.map(() => ({ status: 'finished', traceCounts: { explored: 1600, outcome: 3 } })));
  });
});

test.skipIf(process.platform === 'win32')(
  'a full disk loses no finished run, and the verdict is still given',
  async ({ sandbox }) => {
    await sandbox.run('check', lostUpdate);
    const big = sandbox.write('big.mmp', manyBehaviours.replaceAll('40', '150'));
    // A limit on the size of files makes writes fail as a full disk does.
    const full = await sandbox.spawn(
      'sh',
      '-c',
      'ulimit -f 300; exec "$@"',
      'sh',
      process.execPath,
      bin,
      'check',
      big,
      '--strategy',
      'mcr',
      '--keep',
      'all',
    ).ended;
    expect(full).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('verified'),
      stderr: expect.stringContaining(`cannot use the database ${sandbox.database}`),
    });
    const [before, during] = (await sandbox.json('runs')).objects;
    expect([before.verdict, during.status]).toEqual(['violation', 'interrupted']);
    expect((await sandbox.json('replay', String(before.traces[0].id))).json.replay.result).toBe('same');
  },
);
