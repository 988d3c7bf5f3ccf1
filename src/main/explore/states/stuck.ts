/**
 * An execution that goes on for ever ends up in a bottom component of the state graph. If something changes there, the
 * program is stuck unless every process that it waits for takes turns of a loop that has no way out.
 *
 * Symmetry moves a process from place to place, so the searches here follow a pair of a state and a place.
 */
import { hasExited, isAwaited } from '../../machine/conclusion';
import type { Report } from '../report';
import { cyclicComponents } from './components';
import type { Move } from './move';
import type { Edge, StateGraph } from './state-graph';
import { Mark } from './state-store';
import type { Walk } from './walk';

interface Visit {
  readonly id: number;
  readonly place: number;
  readonly edge: Edge | null;
  readonly before: Visit | null;
}

type Goal = (edge: Edge, place: number) => boolean;
type Search<T> = Generator<void, T>;

const visitsBetweenPauses = 64;
const workOfEdge = 30;

const writes: Goal = ({ moves }) => moves.some((move) => move.writes);
const stepsIn = ({ moves }: Edge, place: number): Move[] => moves.filter(({ agent }) => agent === place);
const steps: Goal = (edge, place) => stepsIn(edge, place).length > 0;
const recurs: Goal = (edge, place) => stepsIn(edge, place).some((move) => move.recurs);

/**
 * Every state of the graph must have been expanded. A graph that puts off reads tells whether the program is stuck, but
 * its loops leave out the processes that only read. So for one of those, the result is whether it is yet to be shown.
 */
export function* reportEndlessExecutions(graph: StateGraph, report: Report): Search<boolean> {
  const pushSuccessors = (id: number, list: number[]): void => graph.pushSuccessors(id, list);
  for (const component of cyclicComponents(graph.store.size, pushSuccessors, graph.store.marked(Mark.Turning), true)) {
    yield;
    if (!component) continue;
    const home = firstReached(component);
    const awaited = yield* judge(graph, report, home);
    if (!awaited) continue;
    if (graph.reductions.putsOffReads) return true;
    const walk = graph.walkTo(home);
    const loopStart = walk.steps.length;
    yield* goRound(graph, walk, home, awaited);
    report.finding(graph.space.machine, 'stuck', null, () => walk.steps, loopStart);
  }
  return false;
}

function firstReached(ids: readonly number[]): number {
  return ids.reduce((a, b) => Math.min(a, b));
}

/** If a bottom component is stuck, the places of the processes that the program waits for. */
function* judge(graph: StateGraph, report: Report, home: number): Search<number[] | null> {
  const { machine, table } = graph.space;
  const { hasStop, state } = graph.load(home);
  if (hasStop) return null;
  report.admit();
  const locals = machine.environment.pids.map((place) => table.localAt(state, 0, place));
  if (hasExited(locals)) {
    report.finishes();
    return null;
  }
  const awaited = machine.environment.pids.filter((place) => isAwaited(machine, place, locals[place]));
  if (!report.wants('stuck', null) || !(yield* seek(graph, home, -1, writes))) return null;
  for (const place of awaited) if (!(yield* seek(graph, home, place, recurs))) return awaited;
  return null;
}

/** Takes a walk round a cycle that changes something, and on which each process gets as far as it can. */
function* goRound(graph: StateGraph, walk: Walk, home: number, awaited: readonly number[]): Search<void> {
  const pids = walk.pids.slice();
  const cycle: Edge[] = [];
  const here = (): number => cycle.at(-1)?.to ?? home;
  const follow = (edges: readonly Edge[] | null): void => {
    for (const edge of edges ?? []) {
      cycle.push(edge);
      graph.follow(walk, edge);
    }
  };
  const meets = (goal: Goal, startPlace: number): boolean => {
    let place = startPlace;
    return cycle.some((edge) => goal(edge, place) || void (place = edge.places.indexOf(place)));
  };
  for (const startPlace of awaited) {
    const place = walk.pids.indexOf(pids[startPlace]);
    if (meets(recurs, startPlace)) continue;
    const turn = yield* seek(graph, here(), place, recurs);
    follow(turn ?? (meets(steps, startPlace) ? null : yield* seek(graph, here(), place, steps)));
  }
  if (!meets(writes, -1)) follow(yield* seek(graph, here(), -1, writes));
  if (here() !== home) follow(yield* seek(graph, here(), -1, ({ to }) => to === home));
  // The state is the first one again only once every process is back in its place.
  while (walk.pids.some((pid, place) => pid !== pids[place])) for (const edge of cycle) graph.follow(walk, edge);
}

/** A path that ends with an edge that meets the goal. It prefers the steps of the process in `place`, unless that is -1. */
function* seek(graph: StateGraph, from: number, place: number, goal: Goal): Search<Edge[] | null> {
  /** By place, in sparse bit sets: most searches end close to where they start. */
  const seen: Map<number, number>[] = [];
  const preferred: Visit[] = [];
  const queue: Visit[] = [{ id: from, place, edge: null, before: null }];
  for (let next = 0, visits = 1; preferred.length > 0 || next < queue.length; visits++) {
    const visit = preferred.pop() ?? queue[next++];
    for (const edge of graph.edgesFrom(visit.id)) {
      graph.space.spent += workOfEdge;
      const after = { id: edge.to, place: edge.places.indexOf(visit.place), edge, before: visit };
      if (goal(edge, visit.place)) return pathTo(after);
      const chunks = (seen[after.place + 1] ??= new Map());
      const [chunk, bit] = [chunks.get(edge.to >> 4) ?? 0, 1 << (edge.to & 15)];
      if ((chunk & bit) === 0) (steps(edge, visit.place) ? preferred : queue).push(after);
      chunks.set(edge.to >> 4, chunk | bit);
    }
    if (visits % visitsBetweenPauses === 0) yield;
  }
  return null;
}

function pathTo(end: Visit): Edge[] {
  const edges: Edge[] = [];
  for (let visit = end; visit.edge; visit = visit.before!) edges.push(visit.edge);
  return edges.reverse();
}
