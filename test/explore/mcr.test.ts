import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkText } from '../support/check';

const mcr = { strategy: 'mcr' } as const;
const model = (name: string, size: number) =>
  checkText(readFileSync(`bench/models/${name}.mmp`, 'utf8'), mcr, { defines: { N: String(size) } });

describe('runs each behaviour once', () => {
  test.each([
    ['readers', 5, 32],
    ['last-zero', 5, 64],
    ['hash-insert', 12, 8],
    ['philosophers', 6, 1],
    ['same-value', 6, 1],
    ['locked-counter', 3, 90],
  ])('%s with N=%i has %i', async (name, size, behaviours) => {
    const { verdict, stats } = await model(name, size);
    expect(verdict).toBe('verified');
    expect(stats).toMatchObject({ behaviours, executions: behaviours, solverQueries: 0 });
  });

  test('with every question sent to Z3', async () => {
    const text = readFileSync('bench/models/last-zero.mmp', 'utf8');
    const [quick, solved] = [await checkText(text, mcr), await checkText(text, { solver: 'z3' })];
    expect(solved.stats.solverQueries).toBeGreaterThan(solved.stats.behaviours);
    expect([solved.stats.behaviours, solved.stats.executions]).toEqual([
      quick.stats.behaviours,
      quick.stats.executions,
    ]);
  });
});

test('a program that barriers order is one execution, however many processes it has', async () => {
  const result = await checkText(readFileSync('bench/strategies/stencil.mmp', 'utf8'), mcr, { defines: { N: '24' } });
  expect(result).toMatchObject({ verdict: 'verified', warnings: [], stats: { executions: 1 } });
});

test('a loop that comes back to one local state many times is followed to its end', async () => {
  const result = await checkText('output int n; process p { while (n < 1000) n++; }', mcr);
  expect(result).toMatchObject({ verdict: 'verified', outcomes: [{ n: 1000 }] });
});

test('a bug beside an endless loop is found, and its absence is never taken for proof', async () => {
  const program = (limit: number) => `
    shared volatile int tick;
    process clock { while (true) tick = 1 - tick; }
    process watcher { assert tick < ${limit}; }`;
  expect((await checkText(program(1), { ...mcr, all: false })).found).toEqual(['assertion 4']);
  expect((await checkText('shared int x; process p { while (true) x = 1; }', mcr)).verdict).toBe('incomplete');
});

test('an invariant over many cells is tested only on values that can occur together', async () => {
  const sum = Array.from({ length: 20 }, (_, i) => `inside[${i}]`).join(' + ');
  const program = (most: number) => `
    shared int inside[20];
    invariant ${sum} <= ${most};
    process p { for (int i = 0; i < 20; i++) { inside[i] = 1; inside[i] = 0; } }`;
  expect((await checkText(program(1), mcr)).verdict).toBe('verified');
  expect((await checkText(program(0), mcr)).found).toEqual(['invariant 3']);
});

test('C’s threads start before a read that they may overtake, so that their starts do not multiply', async () => {
  const text = `#include <pthread.h>
    _Atomic long x;
    void *run(void *arg) { x = (long)arg; return 0; }
    int main(void) {
      pthread_t t[24];
      for (long i = 0; i < 24; i++) pthread_create(&t[i], 0, run, (void *)(i + 1));
      long seen = x;
      for (int i = 0; i < 24; i++) pthread_join(t[i], 0);
    }`;
  const { verdict, stats } = await checkText(
    { name: 'test.c', text },
    { strategy: 'mcr', timeout: 30 },
    { threads: 24 },
  );
  expect([verdict, stats.behaviours]).toEqual(['verified', 25]);
});

test('writes that nobody reads do not multiply the orders that a witness is sought among', async () => {
  const { verdict, stats } = await checkText(readFileSync('bench/strategies/blind-writes.mmp', 'utf8'), mcr);
  expect([verdict, stats.behaviours, stats.solverQueries]).toEqual(['verified', 90, 0]);
});
