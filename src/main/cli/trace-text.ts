import type { PortableTrace } from '../../common/runs';
import { Trace } from '../analysis/trace';
import { rowsOf, sentencesOf, type Length } from '../report/digest';
import { withSolver } from '../solver/z3';
import { modelOf } from '../workbench/model-of';
import { formatStepTable } from './step-table';
import { terminalWidth, wrap, type Line } from './terminal';

function textOf(source: Trace, length: Length): Line[] {
  const summary = source.summary();
  const { processes, explanation } = summary;
  const width = terminalWidth();
  const rows = rowsOf(source, summary, length);
  const table = rows.length > 0 ? formatStepTable({ processes, rows, culprits: explanation.culprits }, width) : [];
  const sentences = sentencesOf(summary).flatMap((sentence) => wrap(sentence, width - 2));
  return [...sentences.map((line) => `  ${line}`), '', ...table];
}

/** A trace's explanation and its table of steps. */
export function traceText(trace: PortableTrace, length: Length): Promise<Line[]> {
  const model = modelOf(trace);
  return withSolver(() => textOf(new Trace(model, trace), length));
}
