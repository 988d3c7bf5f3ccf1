import { readFileSync } from 'node:fs';
import type { ReportFormat } from '../../common/reports';
import type { PortableTrace } from '../../common/runs';
import { Trace } from '../analysis/trace';
import { writerFor } from '../report/formats';
import type { Viewer } from '../report/html';
import { withSolver } from '../solver/z3';
import { formatScheduleFile } from '../store/schedule-file';
import { assumptionsOf } from './assumptions';
import { judgeReplay, type ReplayRemark } from './judge-replay';
import { modelOf } from './model-of';
import { installed } from './paths';

function viewer(): Viewer {
  const read = (name: string): string => readFileSync(installed(`out/report/${name}`), 'utf8');
  return { script: read('viewer.js'), styles: read('viewer.css') };
}

/** A report tells what the replay shows, which for an edited schedule file may not be what the file claims. */
export function makeReport(
  stored: PortableTrace,
  format: ReportFormat,
): Promise<{ text: string; remark: ReplayRemark }> {
  const model = modelOf(stored);
  const write = writerFor(format, model, stored.schedule.steps.length);
  return withSolver(() => {
    // Looking for findings in every state is most of a replay's cost, and a search's trace has its own at the end.
    const atEnd = judgeReplay(stored, model, false, 'end');
    const { trace: shown, remark } = atEnd.remark.result === 'same' ? atEnd : judgeReplay(stored, model, false);
    const trace = new Trace(model, shown);
    const scheduleFile = (): string => formatScheduleFile(shown);
    return {
      text: write({ trace, summary: trace.summary(), assumptions: assumptionsOf(model), scheduleFile }, viewer),
      remark,
    };
  });
}
