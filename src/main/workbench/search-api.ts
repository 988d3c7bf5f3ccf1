import type { SearchApi, SearchResponse } from '../../common/runs';
import type { WorkbenchEvents } from '../../common/workbench';
import { CompileError } from '../language/compile-error';
import type { Store } from '../store/store';
import type { SearchEnd, SearchEvent, SearchJob } from './search-job';
import { SearchThread } from './search-thread';
import { emptyTrace } from './start-by-hand';
import type { TraceLibrary } from './trace-library';

interface LiveSearch {
  readonly thread: SearchThread;
  run: number | null;
}

export interface Searches extends SearchApi {
  /** Cancels every search, and resolves when they have stored what they had found. */
  close(): Promise<void>;
}

/** Each search has a thread of its own, whose memory is given back when it ends. */
export function createSearches(
  store: () => Store,
  library: TraceLibrary,
  events: Pick<WorkbenchEvents, 'runChanged' | 'runsChanged' | 'problem'>,
): Searches {
  const live = new Map<LiveSearch, Promise<unknown>>();

  async function onThread(job: SearchJob): Promise<SearchEnd> {
    const search: LiveSearch = { thread: new SearchThread(), run: null };
    const ending = search.thread.run(job, (event) => {
      if (event.kind === 'started') search.run = event.start.run;
      if (search.run !== null) tellProgress(event, search.run);
    });
    live.set(search, ending);
    try {
      return await ending;
    } finally {
      live.delete(search);
      void search.thread.close();
    }
  }

  function tellProgress(event: SearchEvent, id: number): void {
    const run = store().runs.get(id);
    // The store may be ahead of the thread's messages.
    if (run.status === 'running') events.runChanged(event.kind === 'progress' ? { ...run, stats: event.stats } : run);
  }

  async function start(job: Omit<SearchJob, 'database'>): Promise<SearchResponse> {
    const { database, runs } = store();
    try {
      const end = await onThread({ ...job, database: database.path });
      if ('diagnostics' in end) return end;
      if (end.problem !== null) events.problem(`The run is unfinished: ${end.problem}.`);
      const run = runs.get(end.run!);
      events.runChanged(run);
      return { run };
    } finally {
      events.runsChanged();
    }
  }

  return {
    check: start,
    compare: start,
    async searchFrom({ trace, steps, search }) {
      const { sources, options, schedule } = store().traces.load(trace);
      const from = { inputs: schedule.inputs, expected: schedule.expected, steps: schedule.steps.slice(0, steps) };
      const [source, ...included] = sources;
      return start({ source, included, overrides: { ...options, inputs: schedule.inputs }, search, from });
    },
    async suggestFences(request) {
      const end = await onThread({ ...request, suggestFences: true, database: null });
      if ('diagnostics' in end) return { whyNot: 'the program does not compile' };
      return end.fences ?? { whyNot: end.result.reasons[0] ?? 'it has no violation' };
    },
    async startByHand(request) {
      try {
        const { run } = library.save(await emptyTrace(request));
        return { run: store().runs.get(run) };
      } catch (error) {
        if (error instanceof CompileError) return { diagnostics: error.diagnostics };
        throw error;
      }
    },
    async cancel(run) {
      [...live.keys()].find((search) => search.run === run)?.thread.cancel();
    },
    async close() {
      for (const { thread } of live.keys()) thread.cancel();
      await Promise.allSettled(live.values());
    },
  };
}
