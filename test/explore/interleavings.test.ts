import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { checkText } from '../support/check';

// These would answer nearly every question first.
vi.mock('../../src/main/explore/mcr/witness/shortcuts', () => ({
  splice: () => null,
  hoist: () => null,
  findsNothingLeft: () => false,
}));

test('witnesses from the search of interleavings alone give the same outcomes as the state search', async () => {
  const cell = fc.constantFrom('x', 'y');
  const value = fc.integer({ min: 0, max: 2 });
  const write = fc.tuple(cell, value).map(([name, written]) => `${name} = ${written};`);
  const statement = fc.oneof(
    { arbitrary: write, weight: 6 },
    { arbitrary: cell.map((name) => `seen = 4 * seen + ${name};`), weight: 3 },
    { arbitrary: fc.tuple(write, write).map((both) => `atomic { ${both.join(' ')} }`), weight: 1 },
    { arbitrary: fc.tuple(cell, value, write).map(([a, v, b]) => `atomic { if (${a} == ${v}) ${b} }`), weight: 1 },
  );
  const bodies = fc.array(fc.array(statement, { minLength: 4, maxLength: 5 }), { minLength: 3, maxLength: 3 });
  const agree = fc.asyncProperty(bodies, async (all) => {
    const processes = all.map((body, i) => `process p${i} { int seen = 0; ${body.join(' ')} out[${i}] = seen; }`);
    const text = `shared volatile int x, y; output int out[3]; ${processes.join('\n')}`;
    const outcomes = async (strategy: 'mcr' | 'states') =>
      (await checkText(text, { strategy, keep: 0 })).outcomes.map((outcome) => JSON.stringify(outcome)).sort();
    expect(await outcomes('mcr')).toEqual(await outcomes('states'));
  });
  await fc.assert(agree, { seed: 1, numRuns: 100, endOnFailure: true });
});
