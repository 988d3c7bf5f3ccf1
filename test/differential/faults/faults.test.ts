import { expect, test } from 'vitest';
import { generateCase } from '../cases';
import { compare } from '../compare';
import { strategies } from '../strategies';
import { edits, faults } from './faults';

const mostPrograms = 300;

test.for(faults)('the differential test notices if $name', { timeout: 600_000 }, async (fault) => {
  const faulty = await import(/* @vite-ignore */ `../compare.ts?fault=${edits.indexOf(fault)}`);
  for (let seed = fault.seed; seed < fault.seed + mostPrograms; seed++) {
    const tested = generateCase(seed, fault.profile);
    if ((await faulty.compare(tested, strategies.states)).faults.length === 0) continue;
    if (seed > fault.seed) console.info(`The first seed that shows "${fault.name}" is now ${seed}.`);
    expect((await compare(tested, strategies.states)).faults).toEqual([]);
    return;
  }
  expect.fail(`${mostPrograms} programs did not show the fault`);
});
