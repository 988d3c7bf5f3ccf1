/** Turns the few events that are in sight into nodes, edges and labels. */
import { sort } from 'd3';
import type { ConstraintView } from '../../../common/debugger';
import {
  edgeCurve,
  edgesInto,
  nodeRadius,
  pointOf,
  type Curve,
  type GraphEdge,
  type GraphLayout,
  type Point,
  type Viewport,
} from '../../../common/graph-layout';
import type { Cause, TraceEvent } from '../../../common/trace-source';
import { shorten, stepNumber } from '../parts/wording';
import { placeLabels, type Flag, type LabelRoom } from './label-layout';

export interface DrawnNode extends Point {
  readonly event: TraceEvent;
  /** Whether it is folded away to a dot. */
  readonly slight: boolean;
  /** Its text starts with the step's number. */
  readonly flag: Flag | undefined;
}

export interface DrawnEdge extends GraphEdge {
  readonly curve: Curve;
}

/** One of the orders that a constraint mentions. */
export interface DrawnOrder {
  readonly constraint: ConstraintView;
  readonly curve: Curve;
}

export interface Sight extends Pick<LabelRoom, 'width' | 'widthOf'> {
  readonly layout: GraphLayout;
  readonly viewport: Viewport;
  /** One after another, in all rows. */
  readonly events: readonly TraceEvent[];
  readonly selected: number | null;
  /** The events that the explanation speaks of. */
  readonly notable: ReadonlySet<number>;
  readonly core: readonly ConstraintView[];
  showsRow(row: number): boolean;
}

/** Leaving a barrier has an edge from every arrival. The last one let it go, so the others are drawn only for few. */
const mostEdges = 4;
/** An edge ends no further than this outside the view, so that it is seen to leave, and is not dashed all the way. */
const overhang = 200;
const labelLengths = [56, 36];

function fewOf(links: readonly Cause[], count: number): readonly Cause[] {
  return links.length <= mostEdges ? links : sort(links, ({ event }) => -event).slice(0, count);
}

function edgesOf({ layout, events, selected }: Sight): GraphEdge[] {
  const last = events.at(-1)?.index ?? 0;
  return events.flatMap((event) => {
    const { index, kind, causes, effects } = event;
    const many = 2 * mostEdges;
    const beyond = fewOf(effects, kind === 'arrive' && index !== selected ? 0 : many).filter(
      (effect) => effect.event > last && layout.rowOf[effect.event] !== layout.rowOf[index],
    );
    return [
      ...edgesInto(layout, { ...event, causes: fewOf(causes, kind === 'depart' && index !== selected ? 1 : many) }),
      ...beyond.map((effect) => ({ from: index, to: effect.event, kind: effect.kind })),
    ];
  });
}

function textsOf({ index, text }: TraceEvent): string[] {
  const brief = text
    .replace(/^(\w+_\w+|atomic): /, '')
    .replace(/^read /, 'R ')
    .replace(/^write (.*?)( \(buffered\))?$/, 'W $1');
  const texts = new Set([shorten(text, labelLengths[0]), shorten(brief, labelLengths[1])]);
  return [...[...texts].map((words) => `${stepNumber(index)} ${words}`), stepNumber(index)];
}

export function draw(sight: Sight): { nodes: DrawnNode[]; edges: DrawnEdge[]; orders: DrawnOrder[] } {
  const { layout, viewport, width, selected, notable } = sight;
  const isNotable = (event: number): boolean => event === selected || notable.has(event);
  const inShownRow = (event: number): boolean => sight.showsRow(layout.rowOf[event]);
  const events = sight.events.filter(({ index }) => inShownRow(index));
  const shown = new Set(events.map(({ index }) => index));

  function endOf(event: number): Point {
    const { x, y } = pointOf(layout, viewport, event);
    return { x: Math.max(-overhang, Math.min(width + overhang, x)), y };
  }

  const edges = edgesOf(sight)
    .filter(({ from, to }) => shown.has(from) || shown.has(to))
    .map((edge) => {
      const clearance = nodeRadius + (isNotable(edge.to) ? 5.5 : 2);
      return { ...edge, curve: edgeCurve(endOf(edge.from), endOf(edge.to), clearance) };
    });

  const orders = sight.core.flatMap((constraint) =>
    constraint.orders.map(([from, to]) => ({ constraint, curve: edgeCurve(endOf(from), endOf(to), nodeRadius + 5) })),
  );

  // From right to left, so that flags stack like stairs.
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const isSlight = (event: number): boolean => layout.folded[event] === 1 && event !== selected;
  const served = sort(
    events.filter(({ index }) => !isSlight(index)),
    ({ index }) => (isNotable(index) ? 0 : linked.has(index) ? 1 : 2),
    ({ index }) => -index,
  );
  const flags = placeLabels(
    served.map((event) => ({ ...endOf(event.index), texts: textsOf(event), insists: isNotable(event.index) })),
    { ...sight, rowHeight: viewport.rowHeight, curves: [...edges, ...orders].map(({ curve }) => curve) },
  );
  const nodes = events.map((event) => ({
    event,
    ...endOf(event.index),
    slight: isSlight(event.index),
    flag: flags[served.indexOf(event)],
  }));
  return { nodes, edges, orders };
}
