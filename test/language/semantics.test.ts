import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { run } from './helpers';

const folder = 'test/language/programs';

describe('programs that assert what C would do', () => {
  it.each(readdirSync(folder))('%s runs to its end', (name) => {
    expect(run(readFileSync(`${folder}/${name}`, 'utf8'))).toMatchObject({
      messages: [],
      rest: 'finished',
      printed: ['done'],
    });
  });
});

describe('errors at run time', () => {
  const declarations = 'shared int *p; int zero() { return 0; } int none() { } int *local() { int x = 1; return &x; }';
  it.each([
    ['assert 1 + 1 == 3;', 'assertion'],
    ['assert(zero() && "message");', 'assertion'],
    ['int x = 1 / 0;', 'division-by-zero'],
    ['1 % zero();', 'division-by-zero'],
    ['int a[2] = {0}; a[2];', 'out-of-bounds'],
    ['int a[2] = {0}; int x = a[2] + 1 / zero();', 'out-of-bounds'],
    ['int a[zero() - 1];', 'out-of-bounds'],
    ['int x = x + 1;', 'uninitialized'],
    ['int x = none();', 'uninitialized'],
    ['for (int i = 0; i < 2; i++) { int x; if (i == 0) x = 1; i += x - 1; }', 'uninitialized'],
    ['for (int i = 0; i < 2; i++) switch (i) { case 0: ; int x = 1; break; case 1: i += x; }', 'uninitialized'],
    ['{ int x = 1; p = &x; } *p = 2;', 'invalid-pointer'],
    ['while (true) { int x = 1; p = &x; break; } *p = 2;', 'invalid-pointer'],
    ['for (int i = 0; i < 1; i++) { int x = 1; p = &x; continue; } *p = 2;', 'invalid-pointer'],
    ['switch (1) { case 1: ; int x = 1; p = &x; } *p = 2;', 'invalid-pointer'],
    ['*local() = 2;', 'invalid-pointer'],
  ])('%s is %s', (body, kind) => {
    expect(run(`${declarations} void main() { ${body} }`).findings).toEqual([kind]);
  });
});

describe('the top level', () => {
  it('initializes each variable after those that it mentions', () => {
    const { outcome } = run(
      `
      output int y = x + 1, z = twice(y), last = a[n - 1];
      shared int x = N;
      input int a[n];
      input int n {0 < n && n <= N};
      const int N = M + 1, M = 2;
      int twice(int v) { return 2 * v; }
      void main() { }`,
      { inputs: { n: 2, a: [5, 6] } },
    );
    expect(outcome).toEqual({ y: 4, z: 8, last: 6 });
  });

  it('counts what the functions of an initial value mention, unless that needs the value itself', () => {
    const { outcome } = run(`
      output int early = outer(), first = peek(), second = first + 1;
      shared int late = 5;
      int outer() { for (int i = 0; i < 1; i++) if (true) return inner(); }
      int inner() { return late; }
      int peek() { return second + 7; }
      void main() { }`);
    expect(outcome).toEqual({ early: 5, first: 7, second: 8 });
  });

  it('gives each process its own process variables', () => {
    const { outcome } = run(`
      output int seen[NPROCS];
      int mine = 10 * next, cells[PID + 1];
      const int next = PID + 1;
      process worker[id : 2] { cells[id] = mine++; seen[worker[id]] = cells[id] + mine; }`);
    expect(outcome).toEqual({ seen: [21, 41] });
  });
});
