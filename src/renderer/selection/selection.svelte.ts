import type { Breakpoint } from '../../common/debugger';
import type { Position, TraceSource } from '../../common/trace-source';
import { OpenTrace, type Live } from './open-trace.svelte';

export type LineBreakpoint = Extract<Breakpoint, { kind: 'line' }>;

export type Watchpoint = Extract<Breakpoint, { kind: 'watch' }>;

/** What all views share: the open trace, and the breakpoints and watches, which outlast it. */
class Selection {
  trace = $state.raw<OpenTrace | null>(null);
  lineBreakpoints = $state.raw<readonly LineBreakpoint[]>([]);
  watchpoints = $state.raw<readonly Watchpoint[]>([]);
  watches = $state.raw<readonly string[]>([]);

  /** The trace that was last asked for, until it has opened. */
  #awaited = $state.raw<Promise<OpenTrace> | null>(null);
  /** Watches name a program's variables, so they mean nothing in another. */
  #watchedProgram = '';

  /** Of several traces that are opening at once, the last one asked for is shown. */
  async open(source: TraceSource, live: Live | null, position?: Position): Promise<void> {
    const loading = (this.#awaited = OpenTrace.load(source, live, position));
    try {
      const trace = await loading;
      if (this.#awaited === loading) this.#show(trace);
    } finally {
      if (this.#awaited === loading) this.#awaited = null;
    }
  }

  get opening(): boolean {
    return this.#awaited !== null;
  }

  close(): void {
    this.trace?.errands.giveUp();
    this.trace = this.#awaited = null;
  }

  get breakpoints(): readonly Breakpoint[] {
    return [...this.lineBreakpoints, ...this.watchpoints];
  }

  breakpointAt(file: string, line: number): LineBreakpoint | undefined {
    return this.lineBreakpoints.find((breakpoint) => breakpoint.file === file && breakpoint.line === line);
  }

  /** Adds a breakpoint, or changes the condition of the one that is there. */
  setBreakpoint(file: string, line: number, condition = ''): void {
    const old = this.breakpointAt(file, line);
    const others = this.lineBreakpoints.filter((breakpoint) => breakpoint !== old);
    const breakpoint = { kind: 'line', file, line, condition: condition.trim() || undefined } as const;
    this.lineBreakpoints = [...others, breakpoint].sort((a, b) => a.line - b.line);
  }

  toggleBreakpoint(file: string, line: number): void {
    const old = this.breakpointAt(file, line);
    if (old) this.lineBreakpoints = this.lineBreakpoints.filter((breakpoint) => breakpoint !== old);
    else this.setBreakpoint(file, line);
  }

  hasWatchpoint(expression: string): boolean {
    return this.watchpoints.some((watchpoint) => watchpoint.expression === expression);
  }

  /** The expression's private variables are those of process `pid`. */
  toggleWatchpoint(expression: string, pid?: number): void {
    this.watchpoints = this.hasWatchpoint(expression)
      ? this.watchpoints.filter((watchpoint) => watchpoint.expression !== expression)
      : [...this.watchpoints, { kind: 'watch', expression, pid }];
  }

  addWatch(expression: string): void {
    if (!this.watches.includes(expression)) this.watches = [...this.watches, expression];
  }

  removeWatch(expression: string): void {
    this.watches = this.watches.filter((watch) => watch !== expression);
    if (this.hasWatchpoint(expression)) this.toggleWatchpoint(expression);
  }

  #show(trace: OpenTrace): void {
    const program = trace.summary.sources[0].name;
    if (program !== this.#watchedProgram) [this.watches, this.watchpoints] = [[], []];
    this.#watchedProgram = program;
    this.trace?.errands.giveUp();
    this.trace = trace;
  }
}

export const selection = new Selection();
