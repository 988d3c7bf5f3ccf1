/**
 * A search of every reachable state, which also ends on programs that run for ever. docs/state-search.md explains its
 * reductions. Start reading at pass.ts and expander.ts.
 */
import { type Progress, stepLimitGap, type Strategy, type Task } from '../strategy';
import type { Reductions } from './expander';
import { workLeftOf } from './forecast';
import { Inspector } from './inspector';
import { Pass } from './pass';
import { Ranges } from './ranges/ranges';
import { Scout } from './scout';
import { Space } from './space';
import { StoreFull } from './state-store';
import { reportEndlessExecutions } from './stuck';
import { Disbanded } from './symmetry/team-watch';

const allReductions: Reductions = { selects: true, putsOffReads: true, chain: 256 };
/** With these, the level of a state is the number of steps that lead to it. */
const singleSteps: Reductions = { selects: true, putsOffReads: false, chain: 1 };
/** A program that takes less work than this is never scouted, and so gets its shortest schedules. */
const workBeforeScouting = 100_000;
/** The scout gets a quarter of the work until it has had this much, and little from then on. */
const earlyScouting = 500_000;
/** What may go into trying every order once the reduced ones have turned out too long. */
const workAtStepLimit = 30_000_000;

export class States implements Strategy {
  gaps: readonly string[] = [];
  private space!: Space;
  private inspector!: Inspector;
  private scout!: Scout;
  private run!: Generator<void>;
  private pass: Pass | null = null;
  private readonly ranges: Ranges;
  private endedOnRanges = false;

  constructor(private readonly task: Task) {
    this.ranges = new Ranges(task);
    this.begin(new Space(task.newMachine({ encoding: 'states', blocks: 'reused', exhaustive: true })));
  }

  get progress(): Progress {
    const { pass, work } = this;
    const ranged = this.endedOnRanges ? this.ranges.search : null;
    const [executions, states] = [(ranged ?? pass)?.endings ?? 0, ranged?.shapes ?? pass?.store.size ?? 0];
    return { strategy: 'states', behaviours: 0, executions, states, work };
  }

  private get work(): number {
    return this.space.work + this.ranges.work;
  }

  get workLeft(): number {
    return this.pass ? workLeftOf(this.pass, this.work, this.scout.longest) : 0;
  }

  advance(work: number): boolean {
    const until = this.work + work;
    try {
      while (this.work < until && !this.task.report.settled) {
        if (!this.ranges.isDue(this.space, this.pass?.waiting ?? 0)) {
          if (this.run.next().done) return true;
        } else if ((this.endedOnRanges = this.ranges.advance(this.space))) {
          this.gaps = [];
          return true;
        }
      }
      return this.task.report.settled;
    } catch (thrown) {
      if (thrown instanceof Disbanded) {
        this.begin(this.space.anewWith(thrown.left));
        return false;
      }
      if (!(thrown instanceof StoreFull)) throw thrown;
      this.gaps = [this.task.memoryGap()];
      return true;
    }
  }

  private begin(space: Space): void {
    this.space = space;
    this.inspector = new Inspector(space, this.task.report);
    this.scout = new Scout(space, this.inspector);
    this.run = this.search();
  }

  private *search(): Generator<void> {
    const { space, task } = this;
    const { maxSteps } = task.options;
    let pass = yield* this.complete(maxSteps === null ? allReductions : singleSteps, Infinity);
    if (pass.reachedLimit) {
      // The orders that were tried may have spent their steps on one process, and missed a short way to fail.
      this.gaps = [stepLimitGap(maxSteps!)];
      const { graph, store } = pass;
      task.report.limited(space.machine, this.gaps[0], () => graph.walkTo(store.size - 1).steps);
      pass = yield* this.complete({ ...singleSteps, selects: false }, space.work + workAtStepLimit);
      if (!pass.ended || pass.reachedLimit) return;
      this.gaps = [];
    }
    const mayBeStuck = pass.turns && space.mayLoopWhileWriting();
    if (mayBeStuck && (yield* reportEndlessExecutions(pass.graph, task.report))) {
      pass = yield* this.complete({ ...allReductions, putsOffReads: false }, Infinity);
      yield* reportEndlessExecutions(pass.graph, task.report);
    }
    for (const id of pass.endings > 0 ? pass.keptEndings : [pass.store.size - 1]) {
      task.report.execution(space.machine, () => pass.graph.walkTo(id).steps);
      yield;
    }
  }

  /** Makes passes until one ends without having trusted a footprint that then grew. */
  private *complete(reductions: Reductions, lastWork: number): Generator<void, Pass> {
    const { space } = this;
    for (;;) {
      space.footprints.refresh();
      const pass = (this.pass = new Pass(space, this.inspector, this.task, reductions));
      // One surprise seldom comes alone, so a pass that is in vain still goes on for a while.
      for (let until = lastWork; !pass.ended && space.work < until; yield) {
        pass.advance();
        if (this.scoutIsDue(pass)) this.scout.run(pass, this.task.options.maxSteps ?? Infinity, space.work / 64);
        if (space.footprints.stale) until = Math.min(until, space.work + pass.work / 4 + 2000);
      }
      if (!space.footprints.stale || space.work >= lastWork) return pass;
    }
  }

  private scoutIsDue(pass: Pass): boolean {
    const work = this.space.work - workBeforeScouting;
    return pass.waiting > 0 && this.scout.work < Math.min(work / 4, earlyScouting + work / 100);
  }
}
