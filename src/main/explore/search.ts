import type { NamedValues, SearchOptions } from '../../common/options';
import type { SearchResult } from '../../common/result';
import type { Schedule } from '../../common/schedule';
import { outcomeOf } from '../machine/conclusion';
import { differenceFrom } from '../machine/difference';
import type { Model } from '../model/model';
import { Driver, type SearchListener } from './driver';
import { exploreAllInputs } from './inputs-loop';
import { Overtaken, Partner, type StartThread } from './partner';
import type { OutcomeObserver } from './report';
import { Results } from './results';
import type { ExhaustiveStrategy } from './strategy';

export type { SearchListener };

/** A search that goes on from a trace of a comparison holds each outcome against the spec's. */
function comparerTo(expected: Readonly<NamedValues>, results: Results): OutcomeObserver {
  return (machine, memory, scheduleOf) => {
    const difference = differenceFrom(machine.model, expected, outcomeOf(machine, memory));
    const schedule = difference && results.wants(difference.kind, difference.line) && scheduleOf();
    if (schedule) results.addFinding(difference.kind, difference.line, { ...schedule, expected });
  };
}

export async function searchWith(
  driver: Driver,
  model: Model,
  results: Results,
  from?: Schedule,
): Promise<SearchResult> {
  const reasons = await exploreAllInputs(driver, [results], (inputs) =>
    driver.explore(model, inputs, results, { from, onOutcome: from?.expected && comparerTo(from.expected, results) }),
  );
  for (const reason of reasons) results.reasons.add(reason);
  // Such an answer depends on timing in any case.
  if (driver.watch.hasInterrupted && driver.partner) {
    driver.partner.takeOver();
    driver.partner.throwIfDecided();
    results.adopt(driver.partner.traces);
  }
  return results.conclude(driver.stats);
}

/**
 * Searches a model's executions on all inputs, or those that go on from the end of the schedule `from`. With
 * `startThread`, a long search under `auto` uses a second core.
 */
export async function search(
  model: Model,
  options: SearchOptions,
  listener: SearchListener,
  from?: Schedule,
  startThread?: StartThread,
): Promise<SearchResult> {
  // A partner's traces are held in memory until it wins.
  const newPartner =
    startThread && options.keep !== 'all'
      ? (strategy: ExhaustiveStrategy, work: number): Partner =>
          new Partner(model, { ...options, strategy }, from, startThread, work)
      : undefined;
  const driver = new Driver(options, listener, newPartner);
  const results = new Results(model, options, (found) => listener.trace(found));
  try {
    return await searchWith(driver, model, results, from);
  } catch (thrown) {
    if (!(thrown instanceof Overtaken)) throw thrown;
    const { result } = thrown;
    results.adopt(driver.partner!.traces);
    return results.concludeAs({ ...result, stats: { ...result.stats, milliseconds: driver.stats.milliseconds } });
  } finally {
    void driver.partner?.stop();
  }
}
