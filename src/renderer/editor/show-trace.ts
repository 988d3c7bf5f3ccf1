import { EditorView } from '@codemirror/view';
import { sort } from 'd3';
import { isWarning } from '../../common/result';
import type { OpenTrace } from '../selection/open-trace.svelte';
import { stepNumber } from '../views/parts/wording';
import { setLineMarks, type LineMarks, type LineStyle } from './line-marks';

function marksOf(file: string, trace: OpenTrace | null, unreached: readonly number[]): LineMarks {
  const lines: { line: number; style: LineStyle }[] = unreached.map((line) => ({ line, style: 'unreached' }));
  if (!trace) return { processes: [], steps: [], lines };
  const { finding, explanation, processes: names, pids } = trace.summary;
  const style = finding && isWarning(finding.kind) ? 'warning' : 'violation';
  for (const place of finding ? [finding, ...explanation.waits.map(({ span }) => span)] : []) {
    if (place?.file === file && place.line !== null) lines.push({ line: place.line, style });
  }
  if (trace.span?.file === file) lines.push({ line: trace.span.line, style: 'selected' });
  // A crowded line names only its first process.
  const inspectedFirst = sort(trace.state.processes, ({ pid }) => pid !== trace.pid);
  const processes = inspectedFirst.flatMap(({ pid, status, span }) =>
    span?.file === file ? { pid, name: names[pid], status, line: span.line } : [],
  );
  const steps = explanation.details.flatMap(({ event, span, text }) =>
    event !== null && span?.file === file ? { pid: pids[event], number: stepNumber(event), text, line: span.line } : [],
  );
  return { processes, steps: [...new Map(steps.map((step) => [`${step.line} ${step.number}`, step])).values()], lines };
}

/** Scrolls only if the line is out of sight. */
function bringIntoSight(view: EditorView, line: number): void {
  if (line > view.state.doc.lines) return;
  const { from, top, bottom } = view.lineBlockAt(view.state.doc.line(line).from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const inSight = scrollTop <= top && bottom + view.defaultLineHeight <= scrollTop + clientHeight;
  if (!inSight) view.dispatch({ effects: EditorView.scrollIntoView(from, { y: 'center' }) });
}

/** Draws on one file the trace at its position, if one is open, and the lines that a run did not reach. */
export function showTrace(
  view: EditorView,
  file: string,
  trace: OpenTrace | null,
  unreached: readonly number[] = [],
): void {
  view.dispatch({ effects: setLineMarks.of(marksOf(file, trace, unreached)) });
  if (trace?.span?.file === file) bringIntoSight(view, trace.span.line);
}
