/**
 * A second thread that searches the same program with one of `auto`'s strategies, while this one goes on with the
 * others. The two are compared by work and not by time, so the same one wins in every run: this thread never gets
 * ahead of what the partner has reported, and takes its answer only once that has fallen due.
 */
import type { SearchOptions } from '../../common/options';
import type { FoundTrace, SearchResult } from '../../common/result';
import type { Program } from '../../common/runs';
import type { Schedule } from '../../common/schedule';
import type { Diagnostic } from '../../common/source';
import { CompileError } from '../language/compile-error';
import type { Model } from '../model/model';
import type { ExhaustiveStrategy } from './strategy';

export interface PartnerJob {
  readonly program: Program;
  readonly options: SearchOptions;
  readonly from?: Schedule;
}

type Ending =
  | { readonly kind: 'decided'; readonly result: SearchResult; readonly work: number }
  | { readonly kind: 'refused'; readonly diagnostics: Diagnostic[]; readonly work: number };

interface Find {
  readonly kind: 'trace';
  readonly found: FoundTrace;
  readonly work: number;
}

interface Forecast {
  readonly kind: 'forecast';
  readonly left: number;
  readonly work: number;
}

/** `work` is how much the partner had done by then. */
export type PartnerMessage =
  { readonly kind: 'work'; readonly work: number } | Forecast | Find | Ending | { readonly kind: 'gave up' | 'exited' };

/** Returns the function that stops the thread. */
export type StartThread = (job: PartnerJob, onMessage: (message: PartnerMessage) => void) => () => Promise<unknown>;

/** Thrown to end a search that the partner has decided. */
export class Overtaken {
  constructor(readonly result: SearchResult) {}
}

/** The work that the partner loses by starting and optimizing its code, and for each character that it compiles. */
const startUp = { minimp: 12_000_000, c: 17_000_000, perCharacter: 300 };
/** The partner's work for each unit of this thread's. A unit of the state search usually takes a little longer. */
const paces = { mcr: 1.2, states: 1 / 1.2 };
/** Programs stray from those paces by about this factor. So the thread with less work left is spared the waiting. */
const mostFavour = 1.5;

export class Partner {
  /** `lost`: its thread was stopped, or died, before it had ended its search. */
  status: 'searching' | 'ended' | 'lost' = 'searching';
  readonly strategy: ExhaustiveStrategy;
  private readonly stopThread: () => Promise<unknown>;
  private readonly finds: Find[] = [];
  private looked = 0;
  /** From the last one that has fallen due. */
  private readonly forecasts: Forecast[] = [{ kind: 'forecast', left: Infinity, work: 0 }];
  private work = 0;
  /** The work that it is expected to have done by now. */
  private due: number;
  private ending: Ending | null = null;

  constructor(
    { sources, options, language }: Model,
    search: SearchOptions & { readonly strategy: ExhaustiveStrategy },
    from: Schedule | undefined,
    startThread: StartThread,
    /** What the first thread has done so far. */
    private workHere: number,
  ) {
    this.strategy = search.strategy;
    this.due = -sources.reduce((sum, { text }) => sum + startUp.perCharacter * text.length, startUp[language]);
    const job = { program: { sources, options }, options: search, from };
    this.stopThread = startThread(job, (message) => this.receive(message));
  }

  /** All that it has found so far. */
  get traces(): FoundTrace[] {
    return this.finds.map(({ found }) => found);
  }

  /** Whether its strategy is to be left to it. When it gave up depends on timing, so that counts only after a wait. */
  get isInCharge(): boolean {
    return this.status === 'searching' || (this.status === 'ended' && this.due < Infinity);
  }

  /** Resolves when its memory is free. */
  stop(): Promise<unknown> {
    this.receive({ kind: 'exited' });
    return this.stopThread();
  }

  /** The first thread has done so much work, and forecasts so much more. Call it only when the partner is not behind. */
  keepUpWith(work: number, left: number): void {
    const { forecasts } = this;
    while (forecasts.length > 1 && forecasts[1].work <= this.due) forecasts.shift();
    const odds = left === forecasts[0].left ? 1 : left / forecasts[0].left;
    const favour = Math.min(Math.max(odds ** (1 / 4), 1 / mostFavour), mostFavour);
    this.due += (work - this.workHere) * paces[this.strategy] * favour;
    this.workHere = work;
  }

  /** The first thread has stopped searching, so all that the partner does is due. */
  takeOver(): void {
    this.due = Infinity;
  }

  /** Whether the first thread has to wait. */
  get isBehind(): boolean {
    return this.status === 'searching' && this.work <= this.due;
  }

  /** Throws Overtaken, or the partner's CompileError, if its end is due. */
  throwIfDecided(): void {
    const { ending } = this;
    if (!ending || ending.work > this.due) return;
    throw ending.kind === 'decided' ? new Overtaken(ending.result) : new CompileError(ending.diagnostics);
  }

  /** The finds that have fallen due. Each is given once. */
  *news(): Generator<FoundTrace> {
    const { finds } = this;
    while (this.looked < finds.length && finds[this.looked].work <= this.due) yield finds[this.looked++].found;
  }

  private receive(message: PartnerMessage): void {
    if (this.status !== 'searching') return;
    if (message.kind === 'work') this.work = message.work;
    else if (message.kind === 'forecast') this.forecasts.push(message);
    else if (message.kind === 'trace') this.finds.push(message);
    else this.status = message.kind === 'exited' ? 'lost' : 'ended';
    if (message.kind === 'decided' || message.kind === 'refused') this.ending = message;
  }
}
