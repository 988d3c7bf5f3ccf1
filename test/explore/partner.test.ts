import { setTimeout } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { defaultSearchOptions } from '../../src/common/options';
import type { FoundTrace } from '../../src/common/result';
import { Mcr } from '../../src/main/explore/mcr/mcr';
import type { PartnerMessage, StartThread } from '../../src/main/explore/partner';
import { searchAsPartner } from '../../src/main/explore/partner-search';
import { search } from '../../src/main/explore/search';
import { States } from '../../src/main/explore/states/states';
import { compile } from '../../src/main/language/compile';
import { answerOf, replayFaults } from '../differential/compare';
import { checkText } from '../support/check';

const findings = `shared int z; output int first, second;
  reachable first == 4;
  reachable first == 5;
  process r { first = x; second = x; z = 1; }
  process q { z = 2; }`;

/** Few behaviours among 2^N times N states. */
const writers = (count: number) => `shared volatile int x; process w[id : ${count}] { x = id * id; }
  shared int turns; process taker[3] { atomic { turns++; } }`;

/** N! behaviours among 2^N states. */
const takers = (count: number) => `shared volatile int x; process w { x = 4; }
  shared int turns; process taker[id : ${count}] { atomic { turns += id + 1; } }`;

const cases = [
  { partner: 'mcr', leader: 'states', won: writers(13) + findings, lost: writers(9) + findings },
  { partner: 'states', leader: 'mcr', won: takers(8) + findings, lost: takers(8) },
] as const;

afterEach(() => vi.restoreAllMocks());

/** Plays the partner's true messages, as late as `delay` says, or changed by `tamper`. */
function played(delay: number, tamper = (messages: PartnerMessage[]) => messages): StartThread {
  return (job, onMessage) => {
    const messages: PartnerMessage[] = [];
    void searchAsPartner(job, (message) => messages.push(message)).then(async () => {
      await setTimeout(delay);
      tamper(messages).forEach(onMessage);
    });
    return async () => {};
  };
}

const laborious = (messages: PartnerMessage[]) => messages.map((one) => ('work' in one ? { ...one, work: 1e12 } : one));

/** The forecasts are made long, close and wrong, so that a partner is called early. */
const racing =
  (partner: string) =>
  async (text: string, startThread: StartThread, chosen = {}) => {
    vi.spyOn(Mcr.prototype, 'workLeft', 'get').mockReturnValue(partner === 'mcr' ? 2e9 : 1e9);
    vi.spyOn(States.prototype, 'workLeft', 'get').mockReturnValue(1.5e9);
    const model = compile({ name: 'test.mmp', text }, {});
    const traces: FoundTrace[] = [];
    const listener = { trace: (found: FoundTrace) => traces.push(found), progress() {}, cancelled: () => false };
    const options = { ...defaultSearchOptions, all: true, outcomes: true, ...chosen };
    const start = vi.fn(startThread);
    const result = await search(model, options, listener, undefined, start);
    expect(start.mock.calls.map(([job]) => job.options.strategy)).toEqual([partner]);
    const faults = replayFaults(model, result, traces);
    return { ...result, stats: { ...result.stats, milliseconds: 0 }, traces, faults };
  };

describe.each(cases)('with $partner as the partner', ({ partner, leader, won, lost }) => {
  const race = racing(partner);

  test('one that wins gives the whole answer, the same however late it reports', async () => {
    const [prompt, late] = [await race(won, played(0)), await race(won, played(300))];
    const alone = await checkText(won, { strategy: partner });
    expect([answerOf(prompt), prompt.stats, prompt.faults]).toEqual([
      answerOf(alone),
      { ...alone.stats, milliseconds: 0 },
      [],
    ]);
    expect(prompt.traces.filter(({ role }) => role === 'reachable')).toHaveLength(1);
    expect(late).toEqual(prompt);
  });

  test('one that has done more work loses, even if it ends first', async () => {
    const result = await race(lost, played(0, laborious));
    expect([result.stats.strategy, answerOf(result)]).toEqual([
      leader,
      answerOf(await checkText(lost, { strategy: partner })),
    ]);
  });

  test('its answer is taken at once when memory is full', async () => {
    const { stats, reasons } = await race(
      won,
      played(0, (messages) => {
        vi.spyOn(process.memoryUsage, 'rss').mockReturnValueOnce(Infinity);
        return laborious(messages);
      }),
    );
    expect([stats.strategy, reasons]).toEqual([partner, []]);
  });

  test('if it dies, its strategy goes on here', async () => {
    const dying = played(0, () => {
      vi.restoreAllMocks();
      return [{ kind: 'exited' }];
    });
    const { stats, reasons } = await race(won, dying);
    expect([stats.strategy, reasons]).toEqual([partner, []]);
  });

  test('if it gives up and memory is full, nothing is verified', async () => {
    const failing = played(0, () => {
      vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(Infinity);
      return [{ kind: 'gave up' }];
    });
    const { verdict, reasons } = await race(won.replace(/reachable.*/g, ''), failing);
    expect([verdict, reasons]).toEqual(['incomplete', [expect.stringContaining('memory')]]);
  });

  test('one that has covered everything decides, even if it cannot verify', async () => {
    const { reasons } = await race(won.replace('z = 1;', 'assume false;').replace(/reachable.*/g, ''), played(0));
    expect(reasons).toEqual([expect.stringContaining('false assumptions')]);
  });

  test('the time limit holds while it is silent, and what it has found is kept', async () => {
    const silent = played(0, (messages) => messages.filter(({ kind }) => kind === 'trace'));
    const { reasons, outcomes } = await race(won, silent, { timeout: 2.5 });
    const alone = await checkText(won, { strategy: partner });
    expect([reasons, outcomes.length]).toEqual([['the search reached its time limit of 2.5 s'], alone.outcomes.length]);
  });
});

test('once causality reduction is out of the race, this thread waits for the partner’s state search', async () => {
  const marked = played(0, (messages) => {
    vi.spyOn(Mcr.prototype, 'seemsEndless', 'get').mockReturnValue(true);
    return laborious(messages).map((one) =>
      one.kind === 'decided' ? { ...one, result: { ...one.result, stats: { ...one.result.stats, states: -1 } } } : one,
    );
  });
  expect((await racing('states')(takers(8), marked)).stats).toMatchObject({ strategy: 'states', states: -1 });
});
