import type { FenceSuggestion } from '../../common/fences';
import { defaultSearchOptions, type SearchOptions } from '../../common/options';
import type { CheckRequest, Run, SearchResponse, TraceSummary } from '../../common/runs';
import type { Diagnostic } from '../../common/source';
import { coalesce } from '../coalesce';
import { workbench } from '../connection';
import { withLineFeeds, type OpenProgram } from '../files/open-program.svelte';
import { pickFileToOpen } from '../files/pick-file.svelte';
import { programs } from '../files/programs.svelte';
import { layout } from '../layout/layout.svelte';
import { attempt } from '../notices/notices.svelte';
import { selection } from '../selection/selection.svelte';
import { openStoredTrace } from '../selection/stored-trace';
import { settings } from '../settings.svelte';

/** Unlike the command line, the window lists outcomes unless it is told not to. */
export const windowSearchOptions: SearchOptions = { ...defaultSearchOptions, outcomes: true };

/** The stored runs, the one that the sidebar shows, and this window's search, of which there is at most one. */
class Runs {
  /** Null until they have been read. */
  stored: readonly Run[] | null = $state.raw(null);
  shown: Run | null = $state.raw(null);
  /** The text that the shown run searched, where that is known. */
  shownText: string | null = $state(null);
  /** Why the last search could not start. */
  diagnostics: readonly Diagnostic[] = $state.raw([]);
  searching: boolean = $state(false);
  /** The search in progress, once the workbench has reported it. */
  live: Run | null = $state.raw(null);

  private openedViolation = false;

  readonly refresh = coalesce(async () => {
    this.stored = await workbench.runs();
    const { shown } = this;
    if (shown && shown.id !== this.live?.id) this.shown = this.stored.find(({ id }) => id === shown.id) ?? null;
  });

  /** The id of the open trace. */
  get traceId(): number | null {
    return selection.trace?.live?.id ?? null;
  }

  async check(program: OpenProgram): Promise<void> {
    await this.search(program.text, () => workbench.check(this.requestFor(program)));
  }

  async compare(program: OpenProgram): Promise<void> {
    const path = program.spec ? program.spec.path : await pickFileToOpen('Choose the spec', ['program'], program.path);
    if (path !== null) program.spec = await programs.read(path);
    if (!program.spec) return;
    const spec = { name: program.spec.name, text: program.spec.text };
    await this.search(program.text, () => workbench.compare({ ...this.requestFor(program), spec }));
  }

  async startByHand(program: OpenProgram): Promise<void> {
    await this.search(program.text, () => workbench.startByHand(this.requestFor(program)));
    if (!this.shown) return;
    layout.showFirstViews();
    await this.show(this.shown);
    layout.show('scheduler');
  }

  /** Searches the executions that begin with the first steps of a trace. */
  async searchFrom(trace: number, steps: number): Promise<void> {
    await this.search(null, () => workbench.searchFrom({ trace, steps, search: this.options }));
  }

  /** There is no Cancel for it, so each of its searches has a time limit. */
  suggestFences(program: OpenProgram): Promise<FenceSuggestion> {
    const request = this.requestFor(program);
    return workbench.suggestFences({
      ...request,
      search: { ...request.search, timeout: request.search.timeout ?? 60 },
    });
  }

  async cancel(): Promise<void> {
    if (this.live) await workbench.cancel(this.live.id);
  }

  /** Follows the search in progress, and opens its first violation at once unless the user has turned elsewhere. */
  progress(run: Run): void {
    if (!this.searching) return;
    if (this.live === null || this.shown?.id === run.id) this.shown = run;
    this.live = run;
    const violation = run.findings.find(({ role }) => role === 'violation');
    if (!violation || this.openedViolation || this.shown !== run) return;
    this.openedViolation = true;
    layout.showFirstViews();
    void attempt(() => openStoredTrace(violation.id));
  }

  /** Shows a run with one of its traces: by default the first finding's, or else the first. */
  async show(run: Run, trace?: TraceSummary): Promise<void> {
    this.clear();
    this.shown = run;
    const finding = run.findings.find(({ role }) => role === 'violation') ?? run.findings.at(0);
    const opened = trace ?? finding ?? (await workbench.traces({ run: run.id, offset: 0, limit: 1 })).at(0);
    if (!opened) return selection.close();
    const [{ sources }] = await Promise.all([workbench.trace(opened.id), this.openTrace(opened.id)]);
    if (this.shown?.id === run.id) this.shownText = withLineFeeds(sources[0].text);
  }

  async openTrace(id: number): Promise<void> {
    layout.welcome = false;
    await openStoredTrace(id);
  }

  clear(): void {
    this.shown = this.shownText = null;
    this.diagnostics = [];
  }

  private get options(): SearchOptions {
    return { ...windowSearchOptions, ...settings.searchOptions };
  }

  private requestFor({ source, overrides }: OpenProgram): CheckRequest {
    return { source, overrides, search: this.options };
  }

  /** `text` is what is searched; null for the source of the open trace, which then stays open. */
  private async search(text: string | null, start: () => Promise<SearchResponse>): Promise<void> {
    if (this.searching) throw new Error('A search is already running. Cancel it first.');
    const earlierTrace = this.traceId;
    this.clear();
    this.shownText = text;
    this.searching = true;
    this.openedViolation = layout.welcome = false;
    layout.showSidebar('result');
    try {
      const response = await start();
      if ('run' in response) this.progress(response.run);
      else this.diagnostics = response.diagnostics;
      if (text !== null && !this.openedViolation && this.traceId === earlierTrace) selection.close();
    } catch (error) {
      if (this.shown && this.shown === this.live) this.shown = { ...this.shown, status: 'interrupted' };
      throw error;
    } finally {
      this.searching = false;
      this.live = null;
      void this.refresh();
    }
  }
}

export const runs = new Runs();
