/** The small parts that sentences about a trace are made of. */
import type { Span } from '../../common/source';
import type { Model } from '../model/model';

const namedAtMost = 4;
const longestText = 80;

export function shortened(text: string, length = longestText): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** "a, b and c", or "a, b, c and 5 more" */
export function listed(items: readonly string[], conjunction = 'and'): string {
  const shown =
    items.length > namedAtMost ? [...items.slice(0, namedAtMost - 1), `${items.length - namedAtMost + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function namesOf({ processes }: Model, pids: readonly number[]): string {
  return listed(pids.map((pid) => processes[pid].name));
}

/** Users count steps from 1. */
export function stepName(event: number): string {
  return `step ${event + 1}`;
}

export function sourceText({ sources }: Model, { file, from, to }: Span): string {
  const text = sources.find(({ name }) => name === file)?.text;
  if (text === undefined) return 'a value in the C library';
  return shortened(text.slice(from, to).replace(/\s+/g, ' ').replace(/;$/, ''));
}
