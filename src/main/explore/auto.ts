/**
 * Runs the strategies in turns until one has covered every execution. Turns are counted in work, so results repeat.
 *
 * Causality reduction goes first, since it finishes a small program at once and also counts its behaviours. From there
 * on it and the state search each forecast the work that they have left, and the one with less is the leader. Each of
 * the leader's turns earns a little work for random search and for the trailer, since a forecast can be wrong. In a
 * long search the trailer moves to a thread of its own if it can: see partner.ts.
 */
import { Contender } from './contender';
import { endlessHistoryGap } from './mcr/explorer';
import { Mcr, workOfLongestStep } from './mcr/mcr';
import { collectGarbage } from './memory-budget';
import { Random } from './random/random';
import { States } from './states/states';
import type { Progress, Strategy, Task } from './strategy';

const turn = 50_000;
const mcrHeadStart = 150_000;
/** What causality reduction is taken to need once it has given up at a long step, or lost on other inputs. */
const workOfSecondTry = 10_000_000;
/** Memory would be full before this much is done. Where neither can finish, the state search is the better at bugs. */
const hopelessWork = 10_000_000_000;
/** A strategy's first work is slow, as its code is yet to be optimized. So the leader does this much alone. */
const workAlone = 6_000_000;
/** The longer a search looks like being, the larger is the trailer's share, up to this length. */
const patience = 400_000_000;
const mostShareOfTrailer = 1 / 8;
/** A partner slows the leader by about a fifth. So it is for long searches, and longer still if the race is not close. */
const workForPartner = { close: 80_000_000, otherwise: 500_000_000 };
const closeFactor = 2;
/** Random search gets the larger share until it has done both this work and so many executions. */
const randomShares = { early: 1 / 12, late: 1 / 100, work: 1_500_000, executions: 64 };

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
  /** Memory has been full, so from now on each strategy has it to itself, one after the other. */
  private isCramped = false;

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

  get workLeft(): number {
    const left = this.workLeftOf(this.leader);
    return left < hopelessWork ? left : Infinity;
  }

  private get work(): number {
    return this.mcr.work + this.states.work + this.random.work;
  }

  advance(work: number): boolean {
    const { task } = this;
    for (const until = this.work + work; this.work < until;) {
      const next = this.next();
      if (!next) return true;
      if (next === this.away) {
        task.waitForPartner();
        return false;
      }
      const done = (this.last = next) === this.mcr ? this.advanceMcr() : next.advance(turn);
      if (next === this.leader) this.shareOut(done);
      else next.credit -= done;
      if (task.report.settled || next.gaps?.length === 0) return true;
      if (next.gaps?.includes(task.memoryGap())) this.noteFullStore();
    }
    return false;
  }

  shed(): boolean {
    const { leader, trailer, random, task } = this;
    if (this.isCramped) leader.end([task.memoryGap()]);
    else if (!trailer.gaps) trailer.retry();
    [this.isCramped, this.away] = [true, null];
    random.end([task.memoryGap()]);
    return this.next() !== null;
  }

  /** The state search has refused itself more memory. If it had to share, it is tried again in the end. */
  private noteFullStore(): void {
    const { mcr, states, random } = this;
    if (!this.isCramped && (mcr.strategy || this.away)) states.retry();
    [this.isCramped, this.leader] = [true, mcr];
    random.end([this.task.memoryGap()]);
    collectGarbage();
  }

  private get trailer(): Contender {
    return this.leader === this.mcr ? this.states : this.mcr;
  }

  private workLeftOf(contender: Contender): number {
    const { mcr, states } = this;
    // The state search is tried at least briefly, since it often ends at once.
    if (contender === states) return states.strategy?.workLeft ?? 0;
    if (mcr.gaps && this.gaveUpAt === Infinity) return Infinity;
    return mcr.strategy?.workLeft ?? Math.max(workOfSecondTry, 4 * mcr.work);
  }

  /** A step of causality reduction cannot be paused, so it must be short beside its own work or the other's. */
  private get longestStep(): number {
    const { mcr, states } = this;
    if (this.isCramped || this.away === states) return workOfLongestStep;
    const ofStates = states.work + this.workLeftOf(states) / 2;
    return Math.min(mcrHeadStart + mcr.work / 2 + ofStates / 16, workOfLongestStep);
  }

  private advanceMcr(): number {
    const { mcr } = this;
    const strategy = mcr.started();
    strategy.longestStep = this.longestStep;
    const done = mcr.advance(turn);
    this.gaveUpAt = strategy.gaveUp ? strategy.longestStep : Infinity;
    if (strategy.seemsEndless && !mcr.gaps) mcr.end([endlessHistoryGap]);
    return done;
  }

  private next(): Contender | null {
    const { mcr, states, random, task, gaveUpAt } = this;
    const mayTakeLonger = gaveUpAt < workOfLongestStep && this.longestStep >= Math.min(4 * gaveUpAt, workOfLongestStep);
    if (mcr.gaps && mayTakeLonger) {
      mcr.retry();
      this.gaveUpAt = Infinity;
    }
    // An execution that is too long for the state search is too long for any.
    if (states.gaps && (mcr.gaps || !states.gaps.includes(task.memoryGap()))) return null;
    this.leader = this.bestBet;
    if (this.away || this.wantsPartner) this.callPartner();
    const { trailer } = this;
    if (trailer.isDue(turn) && trailer !== this.away && !this.isCramped) return trailer;
    return random.isDue(0) ? random : this.leader;
  }

  private get bestBet(): Contender {
    const { mcr, states, away } = this;
    if (mcr.gaps || states.gaps) return mcr.gaps ? states : mcr;
    if (this.isCramped) return this.leader;
    if (away) return away === mcr ? states : mcr;
    const hasLess = this.workLeftOf(mcr) < Math.min(this.workLeftOf(states), hopelessWork);
    return hasLess || (this.leader === mcr && mcr.work < mcrHeadStart) ? mcr : states;
  }

  private get wantsPartner(): boolean {
    const { leader, trailer } = this;
    // The trailer would have to begin again, so it stays here while it has done more.
    if (this.isCramped || leader.work < Math.max(workAlone, trailer.work)) return false;
    if (this.mcr.gaps && this.gaveUpAt === Infinity) return false;
    const left = Math.max(this.workLeftOf(leader), leader.work / 2);
    const isClose = this.workLeftOf(trailer) < closeFactor * left || left > hopelessWork;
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
    const { leader, trailer, random } = this;
    if (leader.work <= workAlone) return;
    const isEarly = random.work < randomShares.work || (random.progress?.executions ?? 0) < randomShares.executions;
    random.credit += work * randomShares[isEarly ? 'early' : 'late'];
    const length = leader.work + this.workLeftOf(leader) / 10;
    trailer.credit += work * mostShareOfTrailer * Math.min(length / patience, 1);
  }
}
