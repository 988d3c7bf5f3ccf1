/**
 * Walks the configurations depth first. From each it tries just one agent that is sure to have a step, on every value
 * on offer. Another agent is tried from there too only if, somewhere below, it writes a cell that a tried step reads:
 * that write was not on offer, and only letting the writer go first can put it there.
 */
import type { Transition } from '../../machine/cache/decision';
import { TupleTable } from '../../machine/values/tuple-table';
import { stepLimitGap } from '../strategy';
import type { Conclusions } from './conclusions';
import type { CellLog, Event } from './event';
import { Forecast } from './forecast';
import type { History } from './histories';
import type { Scene } from './scene';
import { Visit } from './visit';
import { union, type WriterSet } from './writer-set';

export const endlessHistoryGap =
  'a process keeps looping and writing, which only the state search can follow to the end';

export class Explorer {
  /** Why executions were left out. */
  readonly gaps = new Set<string>();
  private readonly path: Visit[] = [];
  private readonly forecast = new Forecast();
  private readonly seen = new TupleTable();
  /** By the id of a configuration whose visit has ended. */
  private readonly belowOf: WriterSet[] = [];
  /** The ids of the current histories. */
  private readonly key: Int32Array;

  constructor(
    private readonly scene: Scene,
    private readonly conclusions: Conclusions,
    private readonly maxSteps: number | null,
  ) {
    this.key = Int32Array.from(scene.current, ({ id }) => id);
    for (const history of scene.current) this.append(history, 0);
    this.enter(new Visit(this.seen.intern(this.key), 0, null, null), scene.current);
  }

  get workLeft(): number {
    const { configuration, machine } = this.scene;
    return this.forecast.workLeft(this.path, configuration.work, configuration.work + machine.work);
  }

  /** Makes one attempt, or moves on to the next agent or back up. Returns false when the walk is over. */
  step(): boolean {
    const visit = this.path.at(-1);
    if (!visit) return false;
    if (visit.attempted < visit.attempts.length) this.attempt(visit, visit.attempts[visit.attempted++]);
    else if (visit.tried < visit.todo.length || visit.addWriters(this.scene.current))
      this.startOn(visit, visit.todo[visit.tried++]);
    else this.leave(visit);
    return true;
  }

  private enter(visit: Visit, changed: readonly History[]): void {
    const { machine, report, configuration, current } = this.scene;
    this.path.push(visit);
    this.belowOf.push(null);
    configuration.work += 60 + 2 * current.length;
    for (const { local, open } of changed) {
      if (local.stop) report.stopped(machine, local, configuration.trail);
      else if (local.active && !open) this.leaveOut(endlessHistoryGap);
    }
    if (report.settled) return this.conclusions.countFailure();
    const tooLong = this.maxSteps !== null && configuration.events.length > this.maxSteps;
    if (tooLong) this.leaveOut(stepLimitGap(this.maxSteps!));
    const sure = tooLong ? undefined : this.sureHistory();
    if (sure) return void visit.todo.push(sure.agent);
    this.conclusions.conclude();
    if (!tooLong) for (const { agent, open } of current) if (open) visit.todo.push(agent);
  }

  private leaveOut(gap: string): void {
    if (this.gaps.has(gap)) return;
    this.gaps.add(gap);
    const { machine, report, configuration } = this.scene;
    if (gap !== endlessHistoryGap) report.limited(machine, gap, () => configuration.trail().slice(0, this.maxSteps!));
  }

  /**
   * Any sure agent is correct. Threads start first, so that their writes are known early. Then one that nobody can
   * overtake is cheapest, next one that others may wait for, and then one that nobody has overtaken so far.
   */
  private sureHistory(): History | undefined {
    const { current, attempts, precedence, configuration } = this.scene;
    const firstRead = (history: History): CellLog | null => {
      const root = attempts.rootOf(history);
      return root.isLeaf || !root.cell ? null : configuration.logs.of(root.cell);
    };
    const first = (suits: (history: History) => boolean): History | undefined =>
      current.find((history) => history.open && suits(history) && attempts.isSure(history));
    return (
      first((own) => firstRead(own)?.cell.role === 'started' || own.last?.transition!.step.kind === 'start') ??
      first((own) => !firstRead(own)?.writers.some(({ agent }) => agent !== own.agent && current[agent].open)) ??
      first(({ local }) => precedence.mutexesOf(local).length > 0) ??
      first((own) => !firstRead(own)?.laneOf(own.agent).wasOvertaken) ??
      first(() => true)
    );
  }

  private startOn(visit: Visit, agent: number): void {
    const { attempts, precedence, current } = this.scene;
    const history = current[agent];
    visit.attempted = 0;
    visit.attempts = attempts.leaves(attempts.rootOf(history), (log) => {
      visit.watch(log, agent);
      return precedence.offers(history, log);
    });
  }

  private attempt(visit: Visit, attempt: Transition): void {
    const { attempts, witnesses, configuration, current } = this.scene;
    const { agent } = attempt;
    const parent = current[agent];
    const child = attempts.childOf(parent, attempt);
    configuration.work += 20;
    if (!child) return this.conclusions.noteIdleAttempt(parent, attempt);
    // Even an infeasible event counts: what rules it out may be the very step that it should have gone before.
    visit.below = union(visit.below, child.firstWrites);
    const [event] = child.events;
    const placement = witnesses.placementOf(event);
    if (placement === null) return this.noteWrites(event, parent.last);
    this.key[agent] = child.id;
    const id = this.seen.intern(this.key);
    if (id < this.belowOf.length) {
      this.key[agent] = parent.id;
      return visit.recall(union(child.writes, this.belowOf[id]));
    }
    configuration.add(event);
    const replaced = typeof placement === 'number' ? null : configuration.reorder(placement);
    if (typeof placement === 'number') configuration.place(event, placement);
    this.took(event);
    this.append((current[agent] = child), 1);
    visit.children++;
    this.enter(new Visit(id, configuration.work, parent, replaced), [child]);
  }

  /** Adds the events of a history's node that read nothing, which can always go last. */
  private append({ events }: History, from: number): void {
    const { configuration } = this.scene;
    for (let i = from; i < events.length; i++) {
      configuration.add(events[i]);
      configuration.place(events[i], configuration.witness.length);
      this.took(events[i]);
    }
  }

  private took(event: Event): void {
    this.scene.configuration.work += 10;
    this.scene.precedence.added(event);
    this.noteWrites(event, event);
    for (const { lane, code } of event.writes) lane.log.everHeld.add(code);
    if (event.transition!.visited) this.scene.machine.confirm(event.transition!);
  }

  /** `latest` is the last event of the writer whose past is known. */
  private noteWrites({ agent, writes }: Event, latest: Event | null): void {
    for (const write of writes) {
      for (const lane of write.lane.log.lanes) {
        if (lane.agent === agent || lane.agent === this.key.length) continue;
        lane.fewestBeforeWrite = Math.min(
          lane.fewestBeforeWrite,
          this.scene.precedence.countBefore(latest, lane.agent),
        );
      }
    }
  }

  private leave(visit: Visit): void {
    const { id, below, parent, replacedWitness } = visit;
    const { configuration, precedence, current } = this.scene;
    this.belowOf[id] = below;
    this.path.pop();
    if (!parent) return;
    const { events, writes } = current[parent.agent];
    for (let i = events.length - 1; i >= 0; i--) {
      if (!replacedWitness) configuration.unplace(events[i]);
      configuration.removeLast();
    }
    if (replacedWitness) configuration.reorder(replacedWitness);
    precedence.removed();
    current[parent.agent] = parent;
    this.key[parent.agent] = parent.id;
    visit.returnTo(this.path[this.path.length - 1], writes);
  }
}
