/**
 * Only a data race can show in what order a C expression makes its plain accesses. So they go from left to right at
 * first, and only a program that turns out to have a race pays for a second search, with the option `racing`.
 */
import type { SearchResult } from '../../common/result';
import { compile } from '../language/compile';
import type { Model } from '../model/model';

const reason = 'a data race may show other orders of evaluation than this search has tried';

/** The same result, unless it is `verified` and other orders could fail. */
export function doubtingOrders({ language, sources, options }: Model, result: SearchResult): SearchResult {
  const isRacy = result.verdict === 'verified' && result.warnings.some(({ kind }) => kind === 'data-race');
  if (language !== 'c' || !isRacy || options.racing) return result;
  const hasOtherOrders = compile(sources, { ...options, racing: true }).options.racing;
  return hasOtherOrders ? { ...result, verdict: 'incomplete', reasons: [reason] } : result;
}

export function needsRacingOrders({ reasons }: SearchResult): boolean {
  return reasons.includes(reason);
}
