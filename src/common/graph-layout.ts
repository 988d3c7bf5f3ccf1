/**
 * The happens-before graph is a space-time diagram: a row for each process, another for its store buffer if it flushes,
 * and time running to the right in the order of the schedule. `layoutGraph` needs only a trace's summary, so that a long
 * trace is laid out before any event is fetched.
 */
import type { EdgeKind, Fold, TraceEvent, TraceSummary } from './trace-source';

/** Between consecutive events; and between two of one row, which leaves room for a label. */
const stepGap = 60;
const labelGap = 100;
/** Before a folded event, which has no label. */
const foldedGap = 16;
/** A lower row has room for labels only above its line. */
export const twoSidedHeight = 42;
export const nodeRadius = 5;

export interface GraphRow {
  readonly pid: number;
  /** Whether it holds the flushes of the process, and not its steps. */
  readonly isBuffer: boolean;
  readonly events: readonly number[];
}

export interface GraphLayout {
  readonly rows: readonly GraphRow[];
  /** By event: its row, and its place among that row's events. */
  readonly rowOf: Uint32Array;
  readonly ranks: Uint32Array;
  /** By event, at scale 1. Increasing. */
  readonly x: Float64Array;
  /** By event: 1 if it lies in a fold. */
  readonly folded: Uint8Array;
  readonly width: number;
}

/** A point at `x` in the layout is drawn at `offset + scale * x`. Text and nodes keep their size. */
export interface Viewport {
  readonly scale: number;
  readonly offset: number;
  readonly rowHeight: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface GraphEdge {
  readonly from: number;
  readonly to: number;
  readonly kind: EdgeKind;
}

/** The processes that get a row or a lane. Those that have no part in a failure would only take room from the others. */
export function actorsOf({ processes, pids, finding, explanation }: TraceSummary): number[] {
  const actors = new Set([...explanation.waits, ...explanation.racing].map(({ pid }) => pid));
  for (const pid of pids) actors.add(pid);
  return [...processes.keys()].filter((pid) => actors.has(pid) || !finding || actors.size === 0);
}

export function layoutGraph(
  { pids, flushes }: Pick<TraceSummary, 'pids' | 'flushes'>,
  actors: readonly number[],
  folds: readonly Fold[] = [],
): GraphLayout {
  const flushed = new Set(flushes);
  const buffered = new Set(flushes.map((event) => pids[event]));
  const rows: (GraphRow & { events: number[] })[] = [];
  const ownRows: number[] = [];
  for (const pid of actors) {
    ownRows[pid] = rows.push({ pid, isBuffer: false, events: [] }) - 1;
    if (buffered.has(pid)) rows.push({ pid, isBuffer: true, events: [] });
  }

  const folded = new Uint8Array(pids.length);
  for (const { from, to } of folds) folded.fill(1, from, to);
  const [rowOf, ranks, x] = [new Uint32Array(pids.length), new Uint32Array(pids.length), new Float64Array(pids.length)];
  pids.forEach((pid, event) => {
    rowOf[event] = ownRows[pid] + Number(flushed.has(event));
    const { events } = rows[rowOf[event]];
    const afterOwn = events.length > 0 ? x[events[events.length - 1]] + labelGap : 0;
    if (event > 0) x[event] = folded[event] ? x[event - 1] + foldedGap : Math.max(x[event - 1] + stepGap, afterOwn);
    ranks[event] = events.push(event) - 1;
  });
  return { rows, rowOf, ranks, x, folded, width: x.at(-1) ?? 0 };
}

export function rowCentre(row: number, { rowHeight }: Viewport): number {
  // With every label above its node, the line sits low in its row.
  return (row + (rowHeight >= twoSidedHeight ? 0.5 : 0.68)) * rowHeight;
}

/** Of the row that holds a process's own steps. */
export function processCentre(layout: GraphLayout, viewport: Viewport, pid: number): number {
  return rowCentre(
    layout.rows.findIndex((row) => row.pid === pid),
    viewport,
  );
}

export function pointOf(layout: GraphLayout, viewport: Viewport, event: number): Point {
  return { x: viewport.offset + viewport.scale * layout.x[event], y: rowCentre(layout.rowOf[event], viewport) };
}

/** Program order is the row itself, so there is no edge for what it implies. */
export function edgesInto({ rowOf }: GraphLayout, { index, causes }: TraceEvent): GraphEdge[] {
  return causes
    .filter(({ event, kind }) => kind !== 'program' && rowOf[event] !== rowOf[index])
    .map(({ event, kind }) => ({ from: event, to: index, kind }));
}

/** A cubic Bézier curve. */
export type Curve = readonly [Point, Point, Point, Point];

/**
 * An edge leaves and meets its rows steeply, to keep out of their labels, and stops `clearance` short of its target.
 * Between two rows, y changes evenly along it.
 */
export function edgeCurve(from: Point, to: Point, clearance = nodeRadius + 2): Curve {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const lean = Math.sign(dx) * Math.min(Math.abs(dx) / 4, Math.abs(dy) / 5);
  const bow = dy === 0 ? 18 * Math.sign(dx) : 0;
  const [backX, backY] = [-lean, bow - dy / 3];
  const shortfall = clearance / (Math.hypot(backX, backY) || 1);
  const end = { x: to.x + backX * shortfall, y: to.y + backY * shortfall };
  const third = (end.y - from.y) / 3;
  return [from, { x: from.x + lean, y: from.y + third + bow }, { x: end.x - lean, y: end.y - third + bow }, end];
}

export function curvePath(curve: Curve): string {
  const [start, ...rest] = curve.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`);
  return `M${start}C${rest.join(' ')}`;
}
