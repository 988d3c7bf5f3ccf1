/** The window's happens-before graph as a picture of the whole trace, in the light theme's colours. */
import { edgeStyles } from '../../common/edge-styles';
import {
  actorsOf,
  curvePath,
  edgeCurve,
  edgesInto,
  layoutGraph,
  nodeRadius,
  pointOf,
  processCentre,
  rowCentre,
  type GraphLayout,
  type Point,
  type Viewport,
} from '../../common/graph-layout';
import type { EdgeKind, TraceEvent, TraceSummary } from '../../common/trace-source';
import { shortened } from '../analysis/words';
import { endingsOf } from './digest';
import { markup, type Markup } from './markup';
import { eventsOf, signature, titleOf, type Subject } from './subject';

const colours = {
  processes: ['#0066a8', '#a35000', '#a13c7b', '#007255', '#5f4bc4', '#6f6500', '#0a6e7e', '#7a5546'],
  edges: { data: '#4353d9', message: '#06705f', synchronization: '#875800', control: '#606879' },
  text: '#1a1e27',
  violation: '#bd2c1e',
};

/** In pixels. */
const sizes = { character: 6.4, margin: 16, caption: 34, row: 68, ending: 44, legendItem: 132, legend: 34 };
const longestLabel = 44;
const scale = 0.9;

interface GraphNode extends Point {
  readonly event: TraceEvent;
  readonly labelBelow: boolean;
  /** Up to the next label on the same side of its row. */
  readonly labelWidth: number;
}

/** Labels go above and below in turn, which doubles the room for each. */
function nodeOf(layout: GraphLayout, viewport: Viewport, event: TraceEvent): GraphNode {
  const rank = layout.ranks[event.index];
  const next = layout.rows[layout.rowOf[event.index]].events.at(rank + 2);
  const labelWidth = next === undefined ? Infinity : scale * (layout.x[next] - layout.x[event.index]);
  return { event, ...pointOf(layout, viewport, event.index), labelBelow: rank % 2 === 1, labelWidth };
}

function processColour(pid: number): string {
  return colours.processes[pid % colours.processes.length];
}

function widthOf(text: string): number {
  return Math.ceil(text.length * sizes.character);
}

function labelOf({ event, labelWidth }: GraphNode): string {
  return shortened(
    `${event.index + 1} ${event.text}`,
    Math.min(longestLabel, Math.floor(labelWidth / sizes.character)),
  );
}

function nodeMarkup(node: GraphNode, { explanation }: TraceSummary): Markup {
  const { index, pid, kind, text, span, fails } = node.event;
  const colour = fails ? colours.violation : processColour(pid);
  const ring = markup`<circle r="${nodeRadius + 4}" fill="none" stroke="${colours.violation}"/>`;
  return markup`<g transform="translate(${node.x.toFixed(1)},${node.y})">
<title>Step ${index + 1}, line ${span.line}: ${text}</title>${explanation.culprits.includes(index) && ring}
<circle r="${nodeRadius - 0.5}" fill="${kind === 'read' || kind === 'receive' ? 'white' : colour}" stroke="${colour}" stroke-width="1.6"/>
<text x="-6" y="${node.labelBelow ? 22 : -14}" fill="${fails ? colour : colours.text}">${labelOf(node)}</text>
</g>\n`;
}

function edgeGroup(kind: EdgeKind, paths: readonly string[]): Markup {
  const { family, dashes, width, head } = edgeStyles[kind];
  const colour = colours.edges[family];
  return markup`<marker id="${kind}" refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
<path d="${head}" fill="${colour}"/></marker>
<g fill="none" stroke="${colour}" stroke-width="${width}" stroke-dasharray="${dashes || 'none'}" marker-end="url(#${kind})">
${paths.map((path) => markup`<path d="${path}"/>\n`)}</g>\n`;
}

function rowMarkup(name: string, pid: number, row: number, viewport: Viewport, end: number): Markup {
  const [y, colour] = [rowCentre(row, viewport), processColour(pid)];
  return markup`<text x="${sizes.margin}" y="${y + 4}" fill="${colour}" font-weight="600">${name}</text>
<path d="M${viewport.offset - sizes.margin},${y}H${end}" stroke="${colour}" stroke-opacity="0.4" stroke-width="1.5"/>\n`;
}

function endingMarkup(text: string, x: number, y: number): Markup {
  return markup`<circle cx="${x}" cy="${y}" r="${nodeRadius + 1}" fill="white" stroke="${colours.violation}" stroke-dasharray="2.7 2"/>
<text x="${x + 12}" y="${y + 4}" fill="${colours.violation}">${text}</text>\n`;
}

export function graphMarkup(subject: Subject): Markup {
  const { summary } = subject;
  const { processes, explanation } = summary;
  const layout = layoutGraph(summary, actorsOf(summary));
  const names = layout.rows.map(({ pid, isBuffer }) =>
    isBuffer ? 'store buffer' : shortened(processes[pid], longestLabel),
  );
  const viewport = { scale, offset: 3 * sizes.margin + Math.max(...names.map(widthOf)), rowHeight: sizes.row };
  const nodes = eventsOf(subject).map((event) => nodeOf(layout, viewport, event));
  const edges = nodes.flatMap(({ event }) => edgesInto(layout, event));
  const endings = endingsOf(summary).map(({ pid, text }) => ({ pid, text: shortened(text) }));
  const kinds = [...new Set(edges.map(({ kind }) => kind))];
  const title = shortened(titleOf(summary), 2 * longestLabel);

  const end = Math.ceil(viewport.offset + scale * layout.width) + sizes.ending;
  const legendX = (index: number): number => sizes.margin + index * sizes.legendItem;
  const legendY = sizes.row * names.length + sizes.legend / 2;
  const rightEdges = [
    ...nodes.map((node) => node.x + widthOf(labelOf(node))),
    ...endings.map(({ text }) => end + 12 + widthOf(text)),
    legendX(kinds.length),
    1.3 * widthOf(title),
  ];
  const width = Math.ceil(rightEdges.reduce((most, x) => Math.max(most, x), end)) + sizes.margin;
  const height = sizes.caption + legendY + sizes.legend / 2;

  const pathsOf = (kind: EdgeKind, index: number): string[] => [
    ...edges.flatMap((edge) => (edge.kind === kind ? curvePath(edgeCurve(nodes[edge.from], nodes[edge.to])) : [])),
    `M${legendX(index)},${legendY}h32`,
  ];
  return markup`<svg xmlns="http://www.w3.org/2000/svg" class="${signature}" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="11" fill="${colours.text}">
<title>${explanation.headline}</title>
<style>.${signature} text { stroke: white; stroke-width: 3px; stroke-linejoin: round; paint-order: stroke }</style>
<rect width="100%" height="100%" fill="white"/>
<text x="${sizes.margin}" y="24" font-size="13" font-weight="600">${title}</text>
<g transform="translate(0,${sizes.caption})">
${names.map((name, row) => rowMarkup(name, layout.rows[row].pid, row, viewport, end))}
${kinds.map((kind, index) => edgeGroup(kind, pathsOf(kind, index)))}
${kinds.map((kind, index) => markup`<text x="${legendX(index) + 40}" y="${legendY + 4}">${edgeStyles[kind].title}</text>\n`)}
${nodes.map((node) => nodeMarkup(node, summary))}
${endings.map(({ pid, text }) => endingMarkup(text, end, processCentre(layout, viewport, pid)))}
</g>
</svg>\n`;
}

export function svgReport(subject: Subject): string {
  return graphMarkup(subject).text;
}
