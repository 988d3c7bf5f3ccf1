import { expect, test } from 'vitest';
import { checkText } from '../support/check';

const philosophers = `shared mutex fork[40];
  process philosopher[id : 40] { lock(fork[id]); lock(fork[(id + 1) % 40]); unlock(fork[(id + 1) % 40]); unlock(fork[id]); }`;

test.for([0, 1, 2])('seed %d soon holds up a whole crowd at one site', async (seed) => {
  const { found, stats } = await checkText(philosophers, { strategy: 'random', all: false, seed });
  expect(found).toEqual(['deadlock']);
  expect(stats.executions).toBeLessThanOrEqual(10);
});

test('a race is found whichever of its steps is reached first', async () => {
  for (const accesses of [
    'process a { x = 1; } process b { y = 1; y = x; }',
    'process a { y = x; } process b { x = 1; }',
  ]) {
    const { warnings } = await checkText(`shared int x; shared volatile int y; ${accesses}`, { strategy: 'random' });
    expect(warnings.map(({ kind }) => kind)).toEqual(['data-race']);
  }
});

test('by default, what most schedules of a long program break is found in the first random execution', async () => {
  const { found, stats } = await checkText(
    `process sender[id : 8] { for (int k = 0; k < 100; k++) send(id, receiver); }
     process receiver { int v; for (int i = 0; i < 800; i++) recv(v, any); assert v == 7; }`,
    { all: false },
  );
  expect([found, stats.strategy, stats.executions]).toEqual([['assertion 2'], 'random', 1]);
});
