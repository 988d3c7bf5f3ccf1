/**
 * Runs the strategies in turns until one has covered every execution. Turns are counted in work, so results repeat.
 *
 * Causality reduction goes first, since it finishes a small program at once and also counts its behaviours. From there
 * on it and the state search each forecast the work that they have left, and the one with less is the leader. Each of
 * the leader's turns earns a little work for random search and for the trailer, since a forecast can be wrong. In a
 * long search the trailer moves to a thread of its own if it can: see partner.ts.
 */
import { Contender } from './contender';
import { Mcr, workOfLongestStep } from './mcr/mcr';
import { collectGarbage } from './memory-budget';
import { Random } from './random/random';
import { States } from './states/states';
import type { Progress, Strategy, Task } from './strategy';

const turn = 50_000;
const mcrHeadStart = 150_000;
/** What causality reduction is taken to need once it has given up at a long step, or lost on other inputs. */
const workOfSecondTry = 20_000_000;
/** Memory would be full before this much is done. Where neither can finish, the state search is the better at bugs. */
const hopelessWork = 10_000_000_000;
/** A strategy's first work is slow, as its code is yet to be optimized. So the leader does this much alone. */
const workAlone = 6_000_000;
/** The longer the leader has gone on, the less it is trusted: the trailer's share grows until this much is done. */
const patience = 400_000_000;
const mostShareOfTrailer = 1 / 8;
/** A partner slows the leader by about a fifth. So it is for long searches, and longer still if the race is not close. */
const workForPartner = { close: 80_000_000, otherwise: 500_000_000 };
const closeFactor = 8;
/** Random search gets a larger share until it has done both of these. */
const earlyRandom = { work: 1_500_000, executions: 64 };

function randomShare({ progress, work }: Contender): number {
  const executions = progress?.executions ?? 0;
  if (executions < 3) return 1 / 4;
  return work < earlyRandom.work || executions < earlyRandom.executions ? 1 / 12 : 1 / 100;
}

export class Auto implements Strategy {
  private readonly mcr = new Contender(() => new Mcr(this.task));
  private readonly states = new Contender(() => new States(this.task));
  private readonly random = new Contender(() => new Random(this.task));
  private leader: Contender = this.mcr;
  private last: Contender = this.mcr;
  /** The one that the partner has taken over. */
  private away: Contender | null = null;
  /** The longest step that causality reduction had been allowed, if it has given up at one. */
  private gaveUpAt = Infinity;

  constructor(private readonly task: Task) {
    // Classes of inputs resemble each other, so a head start that was in vain is not given again.
    if (task.lastWinner === 'states') this.leader = this.states;
  }

  get progress(): Progress {
    const { last } = this;
    // The figures are those of the strategy that has decided, or else of the one that has got furthest.
    const decided = this.task.report.settled || last.gaps?.length === 0;
    const [mcr, states] = [this.mcr.progress, this.states.progress];
    const shown = decided ? last.progress : (states?.work ?? 0) > (mcr?.work ?? 0) ? states : mcr;
    const nothing = { strategy: 'mcr', behaviours: 0, executions: 0, states: 0 } as const;
    return { ...(shown ?? nothing), work: this.work };
  }

  get gaps(): readonly string[] {
    if (this.last.gaps?.length === 0 || this.task.report.settled) return [];
    return this.states.gaps ?? [];
  }

  get bytes(): number {
    return this.states.strategy?.bytes ?? 0;
  }

  get workLeft(): number {
    const left = this.workLeftOf(this.leader);
    return left < hopelessWork ? left : Infinity;
  }

  private get work(): number {
    return this.mcr.work + this.states.work + this.random.work;
  }

  advance(work: number): boolean {
    for (const until = this.work + work; this.work < until;) {
      const next = this.next();
      if (!next) return true;
      const done = (this.last = next) === this.mcr ? this.advanceMcr() : next.advance(turn);
      if (next === this.leader) this.shareOut(done);
      else next.credit -= done;
      if (this.task.report.settled || next.gaps?.length === 0) return true;
      if (next.gaps?.includes(this.task.memoryGap())) collectGarbage();
    }
    return false;
  }

  shed(ofStates: boolean, hasPartner: boolean): boolean {
    const { mcr, states, random, task } = this;
    const [larger, other] = ofStates ? [states, mcr] : [mcr, states];
    const dropped = hasPartner ? [mcr, states] : other.gaps ? [] : [larger];
    if (!dropped.some(({ strategy }) => strategy)) return false;
    for (const contender of [...dropped, random]) contender.end([task.memoryGap()]);
    this.gaveUpAt = Infinity;
    return true;
  }

  private get trailer(): Contender {
    return this.leader === this.mcr ? this.states : this.mcr;
  }

  private get mcrCanFinish(): boolean {
    return !this.mcr.gaps && !this.mcr.strategy?.seemsEndless;
  }

  private workLeftOf(contender: Contender): number {
    const { mcr, states } = this;
    if (contender === states) return states.strategy?.workLeft ?? 0;
    if (!this.mcrCanFinish && this.gaveUpAt === Infinity) return Infinity;
    return mcr.strategy?.workLeft ?? Math.max(workOfSecondTry, 8 * mcr.work);
  }

  /** A step of causality reduction cannot be paused, so it may take only a small part of what the search will cost. */
  private get longestStep(): number {
    const { mcr, states } = this;
    if (states.gaps) return workOfLongestStep;
    const stake = mcr.work + states.work + (states.strategy?.workLeft ?? 0) / 2;
    return Math.min(mcrHeadStart + stake / 16, workOfLongestStep);
  }

  private advanceMcr(): number {
    const strategy = this.mcr.started();
    strategy.longestStep = this.longestStep;
    const done = this.mcr.advance(turn);
    this.gaveUpAt = strategy.gaveUp ? strategy.longestStep : Infinity;
    return done;
  }

  private next(): Contender | null {
    const { mcr, states, random, task } = this;
    if (mcr.gaps && this.longestStep >= 4 * this.gaveUpAt) mcr.retry();
    // An execution that is too long for the state search is too long for any.
    if (states.gaps)
      return this.mcrCanFinish && this.away !== mcr && states.gaps.includes(task.memoryGap()) ? mcr : null;
    this.leader = this.bestBet;
    if (this.away || this.wantsPartner) this.callPartner();
    const { trailer } = this;
    if (trailer.credit >= turn && trailer !== this.away && (trailer === states || this.mcrCanFinish)) return trailer;
    return random.isDue ? random : this.leader;
  }

  private get bestBet(): Contender {
    const { mcr, states, away } = this;
    if (!this.mcrCanFinish || away === mcr) return states;
    const hasLess = this.workLeftOf(mcr) < Math.min(this.workLeftOf(states), hopelessWork);
    return hasLess || away === states || (this.leader === mcr && mcr.work < mcrHeadStart) ? mcr : states;
  }

  private get wantsPartner(): boolean {
    const { leader, trailer } = this;
    // The trailer would have to begin again, so it stays here while it has done more.
    if (leader.work < Math.max(workAlone, trailer.work)) return false;
    if (!this.mcrCanFinish && this.gaveUpAt === Infinity) return false;
    const left = Math.max(this.workLeftOf(leader), leader.work / 2);
    const isClose = this.workLeftOf(trailer) < closeFactor * left;
    return isClose ? leader.work + left / 2 > workForPartner.close : leader.work > workForPartner.otherwise;
  }

  private callPartner(): void {
    const { mcr, states, task } = this;
    const taken = task.callPartner(this.trailer === mcr ? 'mcr' : 'states');
    const away = taken && { mcr, states }[taken];
    // It begins again here if the partner is lost.
    if (away !== this.away) away?.retry();
    this.away = away;
    this.leader = this.bestBet;
  }

  private shareOut(work: number): void {
    const { mcr, leader, trailer, random } = this;
    // One random execution costs a fraction of one of causality reduction's, and shows what most schedules break.
    if (mcr.work > 10 * mcrHeadStart && !mcr.progress?.executions && (random.progress?.executions ?? 0) <= 1) {
      random.credit = Math.max(random.credit, Math.min(mcr.work - random.work, turn));
    }
    if (leader.work <= workAlone) return;
    random.credit += work * randomShare(random);
    trailer.credit += work * mostShareOfTrailer * Math.min(leader.work / patience, 1);
  }
}
