import type { Finding } from '../../common/result';
import { describeCaveats } from '../../common/verdict';
import { Trace } from '../analysis/trace';
import { sarifLog, sarifResult, type Level, type Notice, type SarifResult } from '../report/sarif';
import { withSolver } from '../solver/z3';
import { modelOf } from '../workbench/model-of';
import type { SearchReport } from '../workbench/search-job';
import { traceOf, type Answer } from './answer';

function resultsOf(report: SearchReport): SarifResult[] {
  const resultOf = (finding: Finding, level: Level): SarifResult => {
    const found = traceOf(report, finding)?.trace;
    return sarifResult(finding, level, found && new Trace(modelOf(found), found));
  };
  const { violations, warnings } = report.result;
  return [
    ...violations.map((finding) => resultOf(finding, 'error')),
    ...warnings.map((finding) => resultOf(finding, 'warning')),
  ];
}

function noticesOf(answer: Answer): Notice[] {
  const { file } = answer;
  if ('diagnostics' in answer) return answer.diagnostics.map((diagnostic) => ({ ...diagnostic, level: 'error' }));
  if ('message' in answer)
    return [{ file, message: answer.message, level: answer.verdict === 'error' ? 'error' : 'warning' }];
  return describeCaveats(answer.report.result).map((message) => ({ file, message, level: 'warning' }));
}

export async function sarifOf(answers: readonly Answer[]): Promise<string> {
  const results = await withSolver(() =>
    answers.flatMap((answer) => ('report' in answer ? resultsOf(answer.report) : [])),
  );
  return sarifLog(results, answers.flatMap(noticesOf));
}
