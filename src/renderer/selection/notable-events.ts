import type { Explanation } from '../../common/trace-source';

/** The culprits, the event of each remark, and those that a remark names in passing as "step 11". */
export function notableEvents({ culprits, details }: Explanation): Set<number> {
  const spokenOf = details.flatMap(({ event, text }) =>
    event === null ? [] : [event, ...[...text.matchAll(/\bstep (\d+)/g)].map(([, number]) => Number(number) - 1)],
  );
  return new Set([...culprits, ...spokenOf]);
}
