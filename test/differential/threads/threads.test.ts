import { expect, test } from 'vitest';
import { defaultSearchOptions } from '../../../src/common/options';
import type { FoundTrace } from '../../../src/common/result';
import { search } from '../../../src/main/explore/search';
import { compile } from '../../../src/main/language/compile';
import { answerFaults, answerOf, replayFaults } from '../compare';
import { type Edit, edits, teamFaults, withoutTeams } from '../faults/faults';
import { settings } from '../settings';
import { generateThreads } from './generate';

const everyKind = ['verified', 'assertion', 'deadlock', 'livelock', 'stuck', 'data-race', 'leak'];
const mostPrograms = 1000;
const count = Math.ceil(settings.count / 4);

async function searchWith(edit: Edit): Promise<typeof search> {
  return (await import(/* @vite-ignore */ `../../../src/main/explore/search.ts?fault=${edits.indexOf(edit)}`)).search;
}

async function compare(seed: number, tested: typeof search) {
  const model = compile({ name: 'generated.c', text: generateThreads(seed) }, { threads: 4, spurious: seed % 9 === 0 });
  const options = { ...defaultSearchOptions, strategy: 'states' as const, all: true, keep: 3, timeout: 20 };
  const quiet = { trace() {}, progress() {}, cancelled: () => false };
  const traces: FoundTrace[] = [];
  const expected = await (await searchWith(withoutTeams))(model, options, quiet);
  const actual = await tested(model, options, { ...quiet, trace: (found) => traces.push(found) });
  // A line that follows a join may count as reached although only another member can finish, so more is allowed.
  const lines = actual.unreachedLines;
  const faults = [
    ...answerFaults(answerOf(expected), answerOf(actual), true),
    ...replayFaults(model, actual, traces),
    ...lines.filter((line) => !expected.unreachedLines.includes(line)).map((line) => `misses line ${line}`),
    ...(['finishes', 'reasons'] as const)
      .filter((key) => String(actual[key]) !== String(expected[key]))
      .map((key) => `has ${key} ${actual[key]}, not ${expected[key]}`),
  ];
  return { faults, actual, isReduced: actual.stats.states < expected.stats.states };
}

test('sorting C’s threads changes no answer', { timeout: 120_000 + count * 1000 }, async () => {
  const [mismatches, kindsWhenReduced] = [[] as string[], new Set<string>()];
  let reduced = 0;
  for (let seed = settings.firstSeed; seed < settings.firstSeed + count; seed++) {
    const { faults, actual, isReduced } = await compare(seed, search);
    if (faults.length > 0) mismatches.push(`${generateThreads(seed)}// seed ${seed} ${faults.join('; ')}`);
    if (!isReduced) continue;
    reduced++;
    kindsWhenReduced.add(actual.verdict);
    for (const { kind } of [...actual.violations, ...actual.warnings]) kindsWhenReduced.add(kind);
  }
  expect(mismatches.length, mismatches.slice(0, 2).join('\n\n')).toBe(0);
  if (!settings.coversEveryKind) return;
  expect(everyKind.filter((kind) => !kindsWhenReduced.has(kind))).toEqual([]);
  expect(reduced).toBeGreaterThan(count / 3);
});

test.for(teamFaults)('that test notices if $name', { timeout: 600_000 }, async (fault) => {
  const faulty = await searchWith(fault);
  for (let seed = fault.seed; seed < fault.seed + mostPrograms; seed++) {
    if ((await compare(seed, faulty)).faults.length === 0) continue;
    if (seed > fault.seed) console.info(`The first seed that shows "${fault.name}" is now ${seed}.`);
    expect((await compare(seed, search)).faults).toEqual([]);
    return;
  }
  expect.fail(`${mostPrograms} programs did not show the fault`);
});
