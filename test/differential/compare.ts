import { isDeepStrictEqual } from 'node:util';
import { defaultSearchOptions } from '../../src/common/options';
import type { FoundTrace, SearchResult } from '../../src/common/result';
import { replaySchedule } from '../../src/main/explore/concrete';
import { search } from '../../src/main/explore/search';
import { compile } from '../../src/main/language/compile';
import type { Model } from '../../src/main/model/model';
import { type Case, stateCap } from './cases';
import { type Answer, countBehaviours, describeFinding, describeOutcome, sorted } from './naive/search';
import { nodesOf } from './program/queries';
import type { Strategy } from './strategies';

/** In seconds: far more than a usual program takes, so that a search that hangs is reported with its program. */
const timeout = 20;
const lists = ['violations', 'warnings', 'outcomes'] as const;

export function answerOf({ verdict, violations, warnings, outcomes }: SearchResult): Answer {
  return {
    verdict,
    violations: sorted(violations.map(describeFinding)),
    warnings: sorted(warnings.map(describeFinding)),
    outcomes: sorted(outcomes.map(describeOutcome)),
  };
}

/** `whole` is whether the search had to cover every execution. */
export function answerFaults(expected: Answer, actual: Answer, whole: boolean): string[] {
  const lacking = (from: Answer, others: Answer, label: string) =>
    lists.flatMap((list) =>
      from[list].filter((item) => !others[list].includes(item)).map((item) => `${label} ${item}`),
    );
  const verdict = whole ? expected.verdict : actual.violations.length > 0 ? 'violation' : 'incomplete';
  return [
    ...lacking(actual, expected, 'invents'),
    ...(whole ? lacking(expected, actual, 'misses') : []),
    ...lists.filter((list) => new Set(actual[list]).size < actual[list].length).map((list) => `repeats ${list}`),
    ...(actual.verdict === verdict ? [] : [`answers ${actual.verdict}`]),
  ];
}

/** Each finding and outcome must come with a schedule that shows it, and every other schedule must replay too. */
export function replayFaults(model: Model, result: SearchResult, traces: FoundTrace[]): string[] {
  const unshown = new Set(lists.flatMap((list) => answerOf(result)[list]));
  const faults = result.reasons.filter((reason) => reason.includes('does not replay'));
  for (const { role, schedule, finding, outcome } of traces) {
    const replayed = replaySchedule(model, schedule);
    if (replayed.mismatch) faults.push(`a schedule of role ${role} does not fit: ${replayed.mismatch.reason}`);
    if (finding && replayed.findings.map(describeFinding).includes(describeFinding(finding))) {
      unshown.delete(describeFinding(finding));
    }
    if (outcome && isDeepStrictEqual(replayed.outcome, outcome)) unshown.delete(describeOutcome(outcome));
  }
  const needSchedules = [...unshown].filter((item) => !item.startsWith('unreachable'));
  return [...faults, ...needSchedules.map((item) => `no schedule replays to ${item}`)];
}

function behaviourFaults({ listing }: Case, { stats }: SearchResult): string[] {
  const { program } = listing;
  if (nodesOf(program, 'while', 'do').length > 0 || program.options.spurious) return [];
  const expected = countBehaviours(listing, stateCap) ?? stats.behaviours;
  return expected === stats.behaviours ? [] : [`counts ${stats.behaviours} behaviours, not ${expected}`];
}

export interface Comparison {
  /** Empty if the product agrees with the naive search. */
  faults: string[];
  actual?: Answer & Pick<SearchResult, 'reasons'>;
  /** The time limit was reached, so the answer only had to be a subset. */
  ranOut?: boolean;
}

export async function compare(tested: Case, strategy: Strategy): Promise<Comparison> {
  const { listing, expected } = tested;
  if (strategy.skips?.(expected)) return { faults: [] };
  const options = {
    ...defaultSearchOptions,
    all: true,
    outcomes: true,
    keep: 3,
    timeout,
    ...strategy.options(expected),
  };
  const traces: FoundTrace[] = [];
  try {
    const model = compile(
      { name: 'generated.mmp', text: listing.text },
      { spurious: !!listing.program.options.spurious },
    );
    let cancelled = false;
    const listener = {
      trace: (found: FoundTrace) => traces.push(found),
      progress: () => (cancelled = strategy.isCancelled ?? false),
      cancelled: () => cancelled,
    };
    const result = await search(model, options, listener);
    const actual = answerOf(result);
    const ranOut = result.reasons.some((reason) => reason.includes('time limit'));
    const whole = !ranOut && !strategy.mayFallShort?.(expected, result.reasons.length > 0);
    const faults = [
      ...answerFaults(expected, actual, whole),
      ...replayFaults(model, result, traces),
      ...(strategy.countsBehaviours && whole ? behaviourFaults(tested, result) : []),
      ...(ranOut && !strategy.mayRunOut ? ['runs out of time'] : []),
    ];
    return { faults, actual: { ...actual, reasons: result.reasons }, ranOut };
  } catch (error) {
    return { faults: [`throws ${(error as Error).stack}`] };
  }
}
