import { range } from 'd3';
import { SvelteMap } from 'svelte/reactivity';
import type { TraceEvent, TraceSource } from '../../common/trace-source';
import { attempt } from '../notices/notices.svelte';

const pageSize = 8;
const pagesKept = 2048;

function pageOf(event: number): number {
  return Math.floor(event / pageSize);
}

/** The events of a trace, fetched a page at a time as views look at them. */
export class EventPages {
  readonly #source: TraceSource;
  readonly #pages = new SvelteMap<number, readonly TraceEvent[]>();
  readonly #requests = new Map<number, Promise<void>>();

  constructor(source: TraceSource) {
    this.#source = source;
  }

  /** Undefined until the event's page has come; whatever asked is then run again. */
  at(index: number): TraceEvent | undefined {
    const page = this.#pages.get(pageOf(index));
    if (!page) void this.load(index, index);
    return page?.[index % pageSize];
  }

  /** Resolves once the events from `first` to `last` have come. Those that are missing come in one piece. */
  async load(first: number, last: number): Promise<void> {
    const wanted = range(pageOf(first), pageOf(last) + 1);
    const missing = wanted.filter((page) => !this.#requests.has(page));
    if (missing.length > 0) {
      const request = attempt(() => this.#fetch(missing));
      for (const page of missing) this.#requests.set(page, request);
    }
    await Promise.all(wanted.flatMap((page) => this.#requests.get(page) ?? []));
  }

  async #fetch(pages: readonly number[]): Promise<void> {
    const [first, last] = [pages[0], pages[pages.length - 1]];
    const events = await this.#source.events(first * pageSize, (last + 1 - first) * pageSize);
    for (const page of pages)
      this.#pages.set(page, events.slice((page - first) * pageSize, (page + 1 - first) * pageSize));
    for (const oldest of this.#pages.keys()) {
      if (this.#pages.size <= pagesKept) break;
      this.#pages.delete(oldest);
      this.#requests.delete(oldest);
    }
  }
}
