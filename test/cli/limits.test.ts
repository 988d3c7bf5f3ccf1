import { expect, onTestFinished } from 'vitest';
import { withStore } from '../../src/main/store/store';
import { bin, corpus, type Sandbox } from '../support/cli';
import { failsThenRunsOn, greedy, longPrivateLoop, neverFinishes } from '../support/programs';
import { patiently, test } from '../support/sandbox-test';

const storedRuns = (sandbox: Sandbox) => () => withStore(sandbox.database, ({ runs }) => runs.list());

test.for([1, 2])('Ctrl-C prints and stores what was found, with %i files', async (count, { sandbox }) => {
  const files = Array(count).fill(sandbox.write('big.mmp', failsThenRunsOn));
  const { child, ended } = sandbox.start('check', ...files, '--all', '--json');
  await expect
    .poll(
      async () => (await storedRuns(sandbox)()).every((run) => run.findings.length > 0) && storedRuns(sandbox)(),
      patiently,
    )
    .toContainEqual(expect.objectContaining({ status: 'running', stats: expect.anything() }));
  child.kill('SIGINT');
  const { status, stdout } = await ended;
  const lines = stdout.trim().split('\n');
  expect([status, lines.length]).toEqual([1, count]);
  expect(JSON.parse(lines[0])).toMatchObject({
    violations: [{ kind: 'assertion' }],
    reasons: ['the search was cancelled'],
  });
  expect((await storedRuns(sandbox)())[0]).toMatchObject({ status: 'finished', result: { verdict: 'violation' } });
});

test('Ctrl-C and --timeout end a search that stays inside one step', async ({ sandbox }) => {
  sandbox.write('slow.mmp', longPrivateLoop);
  const { child, ended } = sandbox.start('check', 'slow.mmp');
  await expect.poll(storedRuns(sandbox), patiently).toHaveLength(1);
  // One that comes in the search's first moments waits for the step to end.
  const pressing = setInterval(() => child.kill('SIGINT'), 1500);
  onTestFinished(() => clearInterval(pressing));
  expect(await ended).toMatchObject({ status: 3, stdout: expect.stringContaining('cancelled') });
  expect(await sandbox.run('check', 'slow.mmp', '--timeout', '0.2')).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('time limit'),
  });
});

test('--max-memory and --max-steps give incomplete, with the figures so far', async ({ sandbox }) => {
  // A little more than Node takes by itself.
  const megabytes = process.version.startsWith('v20.') ? '120' : '160';
  const memory = await sandbox.json('check', sandbox.write('big.mmp', neverFinishes), '--max-memory', megabytes);
  expect(memory).toMatchObject({ status: 3, json: { reasons: [expect.stringContaining('memory')] } });
  expect(memory.json.stats.executions + memory.json.stats.states).toBeGreaterThan(0);
  expect((await sandbox.run('check', corpus('core/ring.mmp'), '--max-steps', '3')).status).toBe(3);
});

test('an endless private loop that never repeats a state gives incomplete, by itself', async ({ sandbox }) => {
  const file = sandbox.write('a.mmp', 'void main() { int i = 0; while (true) i++; }');
  expect(await sandbox.json('check', file)).toMatchObject({
    status: 3,
    json: { reasons: [expect.stringContaining('runs too long')] },
  });
});

test('a worker that runs out of memory is reported, and the other files are checked', async ({ sandbox }) => {
  sandbox.write('greedy.mmp', greedy);
  sandbox.env.NODE_OPTIONS = '--max-old-space-size=64';
  const { status, objects } = await sandbox.json('check', 'greedy.mmp', 'greedy.mmp', corpus('core/ring.mmp'));
  const died = { verdict: 'incomplete', reasons: [expect.stringContaining('memory')] };
  expect([status, objects]).toMatchObject([3, [died, died, { verdict: 'verified' }]]);
});

test.runIf(process.platform === 'linux')('shows progress on a terminal only', async ({ sandbox }) => {
  const command = `'${process.execPath}' '${bin}' check ${sandbox.write('big.mmp', neverFinishes)} --no-store --timeout 1`;
  sandbox.env.TERM = 'xterm';
  expect((await sandbox.spawn('script', '-qec', command, sandbox.path('typescript')).ended).stdout).toContain(
    '\r\x1b[K',
  );
  expect((await sandbox.spawn('sh', '-c', command).ended).stderr).toBe('');
});

test('a long search has a partner on a second thread', async ({ sandbox }) => {
  // The reads of `closed` look as if they could branch, so causality reduction is forecast to be hopeless.
  const text = `shared volatile int cell[6], closed, x;
    process side[id : 12] { if (closed == 0) cell[id / 2] += id; x = id; }
    process closer { join side; closed = 1; assert x >= 0; }`;
  sandbox.env.NODE_DEBUG = 'worker';
  const { stdout, stderr } = await sandbox.run('check', sandbox.write('pairs.mmp', text), '--json');
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'verified', stats: { strategy: 'mcr', behaviours: 5832 } });
  expect(stderr).toMatch(/starts worker script .*partner-worker/);
});
