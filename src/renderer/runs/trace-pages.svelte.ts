import { SvelteMap } from 'svelte/reactivity';
import type { Run, TraceRole, TraceSummary } from '../../common/runs';
import { workbench } from '../connection';
import { attempt } from '../notices/notices.svelte';

const pageSize = 100;

export function countTraces({ traceCounts }: Run, role?: TraceRole): number {
  return role ? (traceCounts[role] ?? 0) : Object.values(traceCounts).reduce((sum, count) => sum + count, 0);
}

/** A run's traces, fetched a page at a time as they are looked at. */
export class TracePages {
  private readonly pages = new SvelteMap<number, readonly TraceSummary[]>();
  /** For each page, the run as it was when the page was last asked for. An old page shows until the new one comes. */
  private readonly asked: Run[] = [];

  constructor(private readonly role?: TraceRole) {}

  /** Looks only among the pages that have come, and gives -1 if it is not there. */
  indexOf(id: number | null): number {
    for (const [page, traces] of this.pages) {
      const offset = traces.findIndex((trace) => trace.id === id);
      if (offset >= 0) return page * pageSize + offset;
    }
    return -1;
  }

  /** Undefined until the page has come. */
  at(run: Run, index: number): TraceSummary | undefined {
    const page = Math.floor(index / pageSize);
    if (this.asked[page] !== run) {
      this.asked[page] = run;
      const query = { run: run.id, roles: this.role && [this.role], offset: page * pageSize, limit: pageSize };
      void attempt(async () => this.pages.set(page, await workbench.traces(query)));
    }
    const trace = this.pages.get(page)?.at(index % pageSize);
    return trace?.run === run.id ? trace : undefined;
  }
}
