/**
 * Two accesses race if some witness has a moment at which both are pending. A history is at a point between each two of
 * its events, so the probe for that moment follows the event before each point and precedes the event after it.
 */
import type { CellCodes, Transition } from '../../machine/cache/decision';
import type { LocalState } from '../../machine/cache/local-states';
import { raceLine } from '../../machine/conclusion';
import { type Access, accessKey, conflicts } from '../../machine/effects';
import { pendingStep } from '../../machine/interpreter';
import type { Cell } from '../../machine/memory/block';
import { stepsOf } from './configuration';
import { countWhile, type Event } from './event';
import type { Scene } from './scene';
import type { Suspects } from './suspects';

interface Point {
  readonly agent: number;
  readonly local: LocalState;
  readonly before: Event | null;
  readonly after: Event | null;
}

interface Candidate {
  readonly point: Point;
  readonly access: Access;
}

export function findRaces(scene: Scene, suspects: Suspects): void {
  if (!scene.machine.map.canRace) return;
  // A cell may turn out to be contested only by a later agent's access, so all are looked at first.
  const lanes = scene.machine.environment.pids.map((agent) => candidatesOf(scene, suspects, agent));
  const byCell = new Map<Cell, Candidate[][]>();
  for (const lane of lanes) {
    const own = new Map<Cell, Candidate[]>();
    for (const candidate of lane) {
      const { cell } = candidate.access;
      if (!suspects.isContested(cell)) continue;
      for (const others of byCell.get(cell) ?? []) compare(scene, candidate, others);
      append(own, cell, candidate);
    }
    for (const [cell, candidates] of own) append(byCell, cell, candidates);
  }
}

function append<T>(lists: Map<Cell, T[]>, cell: Cell, item: T): void {
  const list = lists.get(cell);
  if (list) list.push(item);
  else lists.set(cell, [item]);
}

function candidatesOf({ configuration, current }: Scene, suspects: Suspects, agent: number): Candidate[] {
  const candidates: Candidate[] = [];
  const add = (local: LocalState, before: Event | null, after: Event | null): void => {
    if (!local.active || !mayAccess(local)) return;
    // A plain read or write touches the same cell whatever it sees, unless it fails.
    const taken = after?.transition;
    const isPlain = taken && !taken.next.stop && (taken.step.kind === 'read' || taken.step.kind === 'write');
    const accesses = isPlain ? suspects.noted(agent, taken.accesses) : suspects.accessesAt(agent, local);
    for (const access of accesses) candidates.push({ point: { agent, local, before, after }, access });
    configuration.work += 10 + 10 * accesses.length;
  };
  for (const event of configuration.histories[agent]) add(event.from!, event.previous, event);
  add(current[agent].local, current[agent].last, null);
  return candidates;
}

function mayAccess({ state }: LocalState): boolean {
  const kind = pendingStep(state);
  return kind === 'read' || kind === 'write' || kind === 'atomic' || kind === 'await' || kind === 'select';
}

/** What the pending step would do at any moment. */
function attemptsAt({ machine, attempts, precedence, configuration }: Scene, { agent, local }: Point): Transition[] {
  return attempts.leaves(machine.root(agent, local, configuration.memory), (log) => precedence.allCodes(log));
}

/** Tests one access against those of another agent to the same cell, which are in program order. */
function compare(scene: Scene, own: Candidate, others: readonly Candidate[]): void {
  const { precedence, report, configuration } = scene;
  const isPast = ({ after }: Point, { before }: Point): boolean =>
    !!after && !!before && precedence.precedes(after, before);
  const held = precedence.mutexesOf(own.point.local);
  for (let i = countWhile(others, ({ point }) => isPast(point, own.point)); i < others.length; i++) {
    const other = others[i];
    configuration.work += 5;
    if (isPast(own.point, other.point)) return;
    if (!conflicts(own.access, other.access)) continue;
    if (precedence.mutexesOf(other.point.local).some((mutex) => held.includes(mutex))) continue;
    if (report.wants('data-race', raceLine(own.access, other.access))) lookForMoment(scene, own, other);
  }
}

function lookForMoment(scene: Scene, a: Candidate, b: Candidate): void {
  const { machine, report, witnesses } = scene;
  const [after, before] = [
    [a.point.before, b.point.before].filter((event) => event !== null),
    [a.point.after, b.point.after].filter((event) => event !== null),
  ];
  const [first, second] = [a, b].map(({ point, access }) =>
    attemptsAt(scene, point).filter(({ accesses }) => accesses.some((other) => accessKey(other) === accessKey(access))),
  );
  // One question without reads settles most pairs, however many values they might see.
  if (first.length * second.length > 1 && !witnesses.probe({ cells: [], codes: [] }, after, before)) return;
  for (const one of first) {
    for (const other of second) {
      const reads = merged(one.reads, other.reads);
      const moment = reads && witnesses.probe(reads, after, before);
      if (!moment) continue;
      const trail = (): ReturnType<typeof stepsOf> => stepsOf(moment.witness.slice(0, moment.length));
      return report.finding(machine, 'data-race', raceLine(a.access, b.access), trail);
    }
  }
}

/** Null if they disagree about a cell. */
function merged(a: CellCodes, b: CellCodes): CellCodes | null {
  const codes = new Map(a.cells.map((cell, i) => [cell, a.codes[i]]));
  if (b.cells.some((cell, i) => (codes.get(cell) ?? b.codes[i]) !== b.codes[i])) return null;
  b.cells.forEach((cell, i) => codes.set(cell, b.codes[i]));
  return { cells: [...codes.keys()], codes: [...codes.values()] };
}
