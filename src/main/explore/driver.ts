import { setTimeout } from 'node:timers/promises';
import type { SearchOptions, StrategyName } from '../../common/options';
import type { FoundTrace, Stats } from '../../common/result';
import type { Schedule } from '../../common/schedule';
import { Estimator } from '../machine/c/estimator';
import { Machine } from '../machine/machine';
import type { Model } from '../model/model';
import { queryCount } from '../solver/z3';
import type { InputClass } from './inputs';
import { LimitWatch } from './limit-watch';
import { collectGarbage } from './memory-budget';
import type { Partner } from './partner';
import { type OutcomeObserver, Report } from './report';
import type { Results } from './results';
import { createStrategy } from './strategies';
import type { ExhaustiveStrategy, Progress, Strategy, Task } from './strategy';
import { Survey } from './survey';

export interface SearchListener {
  trace(found: FoundTrace): void;
  progress(stats: Stats): void;
  cancelled(): boolean;
  /** Called between turns, and so at the same work in every run. */
  turned?(): void;
  /** What earlier searches for the same answer took. It counts against the time limit. */
  readonly millisecondsBefore?: number;
}

interface Scope {
  /** Every execution starts with these steps. */
  readonly from?: Schedule;
  readonly onOutcome?: OutcomeObserver;
}

const workOfTurn = 500_000;
/** Once an execution has been cut short the program cannot be verified, so only this much more goes into it. */
const workAfterCut = 100_000_000;
const bytesOfThread = 64 * 2 ** 20;

/** Runs a strategy turn by turn, and between turns looks after the limits, the survey and the partner. */
export class Driver {
  partner: Partner | null = null;
  readonly watch: LimitWatch;
  private readonly queriesBefore = queryCount();
  private readonly winners = new Map<Model, StrategyName>();
  private readonly estimator = new Estimator();
  private ended: Progress;
  private workBeforeRestart = 0;
  private fellShort = false;
  private survey: Survey | null = null;
  private current: Strategy | null = null;

  constructor(
    private readonly options: SearchOptions,
    private readonly listener: Omit<SearchListener, 'trace'>,
    private readonly newPartner?: (strategy: ExhaustiveStrategy, work: number) => Partner,
  ) {
    this.watch = new LimitWatch(
      options,
      {
        reportProgress: () => listener.progress(this.stats),
        cancelled: () => listener.cancelled(),
        shed: () => this.shed(),
      },
      listener.millisecondsBefore,
    );
    this.ended = this.nothing();
  }

  get stats(): Stats {
    const { strategy, behaviours, executions, states } = this.total();
    const milliseconds = Math.round(this.watch.milliseconds);
    return { strategy, behaviours, executions, states, solverQueries: queryCount() - this.queriesBefore, milliseconds };
  }

  get work(): number {
    return this.workBeforeRestart + this.total().work;
  }

  /** A forecast, for the current class of inputs. */
  get workLeft(): number {
    return this.current?.workLeft ?? Infinity;
  }

  /** Whether each strategy has come to its end without leaving any execution out. */
  get hasCoveredAll(): boolean {
    return !this.fellShort && !this.watch.hasInterrupted;
  }

  restart(): void {
    void this.partner?.stop();
    this.partner = null;
    this.workBeforeRestart = this.work;
    this.winners.clear();
    this.survey = null;
    this.fellShort = false;
    this.ended = this.nothing();
    this.current = null;
  }

  /** Searches a model on one class of inputs, and returns the work that it took. Throws Interrupted or Overtaken. */
  async explore(model: Model, inputs: InputClass, results: Results, scope: Scope): Promise<number> {
    const task = this.taskOf(model, inputs, results, scope);
    const strategy = (this.current = createStrategy(task));
    let [work, lastWork] = [0, Infinity];
    await this.keepPace(results);
    while (!strategy.advance(workOfTurn) && !results.settled && strategy.progress.work < lastWork) {
      if (task.report.cut) lastWork = Math.min(lastWork, strategy.progress.work + workAfterCut);
      if (inputs.isPartial) this.surveyOf(model, results, scope)?.keepUp(work, strategy.progress.work);
      if (results.settled) break;
      work = strategy.progress.work;
      await this.watch.pause();
      await this.keepPace(results);
    }
    this.winners.set(model, strategy.progress.strategy);
    this.fellShort ||= strategy.gaps.length > 0 || strategy.progress.work >= lastWork;
    for (const gap of strategy.gaps) results.reasons.add(gap);
    this.ended = { ...this.total(), ...(this.survey?.hasDecided && { strategy: 'random' }) };
    this.current = null;
    if (!results.settled) await this.watch.pause();
    return strategy.progress.work;
  }

  private taskOf(model: Model, inputs: InputClass, results: Results, { from, onOutcome }: Scope): Task {
    const prefix = from?.steps ?? [];
    const pulse = (): void => this.watch.pulse();
    const given = from?.inputs ?? model.options.inputs;
    const estimator = model.language === 'c' && Object.keys(given).length === 0 ? this.estimator : undefined;
    const shared = { inputs: given, oracle: estimator?.guarding(inputs) ?? inputs, estimator, prefix, pulse };
    return {
      model,
      options: this.options,
      report: new Report(results, inputs, prefix, onOutcome),
      lastWinner: this.winners.get(model),
      newMachine: (settings) => new Machine(model, { ...shared, ...settings }, results.coverage),
      outOfMemory: (more) => this.watch.memory.isSpent(more),
      memoryGap: () => this.watch.memory.reason,
      callPartner: (strategy) => this.callPartner(strategy),
      waitForPartner: () => this.partner!.takeOver(),
    };
  }

  /** A comparison has none, since it leaves out the inputs that the other program does not allow. */
  private surveyOf(model: Model, results: Results, scope: Scope): Survey | null {
    const { options } = this;
    if (scope.onOutcome || (options.strategy !== 'auto' && options.strategy !== 'random')) return null;
    const taskOn = (inputs: InputClass, own: Results): Task => this.taskOf(model, inputs, own, scope);
    return (this.survey ??= new Survey(model, options, results, () => this.watch.pulse(), taskOn));
  }

  /** A partner would have to load Z3 too, and this thread would wait for that. */
  private callPartner(strategy: ExhaustiveStrategy): ExhaustiveStrategy | null {
    const isWanted = !this.partner && this.newPartner && queryCount() === this.queriesBefore;
    if (isWanted && !this.watch.memory.isSpent(bytesOfThread)) this.partner = this.newPartner!(strategy, this.work);
    return this.partner?.isInCharge ? this.partner.strategy : null;
  }

  /** A search for every finding takes the partner's as they fall due, since it may never end. */
  private async keepPace(results: Results): Promise<void> {
    const { partner } = this;
    this.listener.turned?.();
    if (!partner) return;
    partner.keepUpWith(this.work, this.workLeft);
    for (; ; await this.watch.pause()) {
      if (this.options.all) for (const found of partner.news()) results.adoptFinding(found);
      partner.throwIfDecided();
      if (!partner.isBehind) return;
      await setTimeout(1);
    }
  }

  private async shed(): Promise<boolean> {
    const { partner } = this;
    // When memory is full depends on timing in any case.
    partner?.takeOver();
    partner?.throwIfDecided();
    if (partner?.status === 'searching') await partner.stop();
    else if (this.current?.shed?.()) collectGarbage();
    else return false;
    return true;
  }

  private total(): Progress {
    const [before, now] = [this.ended, this.current?.progress];
    if (!now) return before;
    return {
      strategy: now.strategy,
      behaviours: before.behaviours + now.behaviours,
      executions: before.executions + now.executions,
      states: before.states + now.states,
      work: before.work + now.work,
    };
  }

  private nothing(): Progress {
    const { strategy } = this.options;
    return { strategy: strategy === 'auto' ? 'mcr' : strategy, behaviours: 0, executions: 0, states: 0, work: 0 };
  }
}
