import { afterEach, describe, expect, test, vi } from 'vitest';
import { Mcr } from '../../src/main/explore/mcr/mcr';
import { States } from '../../src/main/explore/states/states';
import type { Strategy } from '../../src/main/explore/strategy';
import { checkText } from '../support/check';

afterEach(() => vi.restoreAllMocks());

/** Each turn's work so far and forecast of the whole, by the time that the search has ended. */
function watchTurns(prototype: Required<Pick<Strategy, 'advance' | 'progress' | 'workLeft'>>) {
  const turns: { work: number; total: number }[] = [];
  const { advance } = prototype;
  vi.spyOn(prototype, 'advance').mockImplementation(function (this: typeof prototype, work) {
    const ended = advance.call(this, work);
    turns.push({ work: this.progress.work, total: this.progress.work + this.workLeft });
    return ended;
  });
  return turns;
}

const readers = (count: number) => `shared volatile int x, seen[${count}];
  process writer { x = 42; }
  process reader[id : ${count}] { seen[id] = x; }
  process audit { join reader; for (int i = 0; i < ${count}; i++) assert seen[i] % 42 == 0; }`;

const tickets = (count: number) => `shared volatile int next; shared int owner[${count}];
  process taker[id : ${count}] { int t; atomic { t = next++; } owner[t] = id + 1; }
  finally forall {int i | 0 <= i && i < ${count}} owner[i] > 0;`;

test.each([
  ['mcr', 'branches on values', readers(13), Mcr],
  ['mcr', 'branches on who goes first', tickets(7), Mcr],
  ['states', 'has a bell curve of levels', readers(15), States],
] as const)('%s forecasts within a factor of 4 a program that %s', async (strategy, _, text, { prototype }) => {
  const turns = watchTurns(prototype);
  await checkText(text, { strategy });
  const error = Math.abs(Math.log(turns[0].total / turns.at(-1)!.work));
  expect([turns.length > 10, error < Math.log(4)]).toEqual([true, true]);
});

test.each([
  ['mcr', 'tickets', tickets(7)],
  [
    'mcr',
    'writers that read nothing',
    `shared volatile int latest;
     process worker[id : 8] { for (int k = 1; k <= 4; k++) latest = 10 * id + k; }
     process monitor { assert latest + latest < 200; }`,
  ],
  [
    'mcr',
    'store buffers',
    `#pragma minimp memory=tso
     shared volatile int flag[11], saw[11];
     process side[id : 11] { flag[id] = 1; saw[id] = flag[(id + 1) % 11]; }`,
  ],
  [
    'mcr',
    'long loops of writes',
    `shared volatile int done[3], tick;
     process w[id : 5] { for (int k = 1; k <= 60; k++) { tick = id + 1; if (id < 3 && k % 10 == 0) done[id] = k; } }
     process monitor { assert done[0] + done[1] + done[2] + tick < 200; }`,
  ],
  ['states', 'readers', readers(14)],
  [
    'states',
    'wildcard receives',
    `process root { int sum = 0; for (int i = 0; i < 8; i++) { int v; recv(v, any); sum = sum * 2 + v; } assert sum > 0; }
     process leaf[id : 8] { send(id + 1, root); }`,
  ],
])('auto gives %s nearly all the work on %s', async (winner, _, text) => {
  const turns = { mcr: watchTurns(Mcr.prototype), states: watchTurns(States.prototype) };
  const { stats, verdict } = await checkText(text, { strategy: 'auto' });
  const [mcr, states] = [turns.mcr.at(-1)!.work, turns.states.at(-1)!.work];
  expect([stats.strategy, verdict]).toEqual([winner, 'verified']);
  expect(Math.min(mcr, states) / Math.max(mcr, states)).toBeLessThan(0.1);
});

describe('when memory is full', () => {
  /** The memory is full at the first look after the leader has done this much, and again at each further amount. */
  function fillAt(...amounts: number[]) {
    const turns = watchTurns(Mcr.prototype);
    const isDue = (): boolean => (turns.at(-1)?.work ?? 0) > amounts[0] && amounts.shift() !== undefined;
    vi.spyOn(process.memoryUsage, 'rss').mockImplementation(() => (isDue() ? Infinity : 0));
    return amounts;
  }

  test.each([
    ['the leader goes on alone', 'mcr', [1e6]],
    ['the trailer begins again once the leader has had it all', 'states', [1e6, 2e6]],
  ])('%s', async (_, winner, amounts) => {
    const left = fillAt(...amounts);
    const { stats, verdict } = await checkText(tickets(7), { strategy: 'auto' });
    expect([stats.strategy, verdict, left]).toEqual([winner, 'verified', []]);
  });
});
