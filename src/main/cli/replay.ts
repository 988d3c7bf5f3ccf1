import { defaultSearchOptions } from '../../common/options';
import type { Assumptions } from '../../common/runs';
import type { SourceFile } from '../../common/source';
import { describeAssumptions, formatValues } from '../../common/verdict';
import { withSolver } from '../solver/z3';
import { assumptionsOf } from '../workbench/assumptions';
import { compileEdit, judgeEdit, judgeReplay, type Judgement } from '../workbench/judge-replay';
import { modelOf, remember } from '../workbench/model-of';
import { readProgram } from '../workbench/text-file';
import { answerJson, failureOf, type Answer } from './answer';
import { findingLine, printAnswer } from './answer-text';
import { loadTrace } from './load-trace';
import { scheduleSaver } from './save-schedule';
import { exitStatus, print, printJson, styled, verdictStyles } from './terminal';
import { traceText } from './trace-text';

export interface ReplayFlags {
  readonly source?: string;
  readonly strict?: boolean;
  readonly saveSchedule?: string;
  readonly db?: string;
  readonly json?: boolean;
}

const verdictWords = { verified: 'no violation in this execution', violation: 'violation', incomplete: 'incomplete' };

function judgementJson(id: number | null, { trace, result, remark }: Judgement, strict: boolean): object {
  const traces = [...result.violations, ...result.warnings].map((finding) => ({ id, trace: { ...trace, finding } }));
  const search = { ...defaultSearchOptions, strict, outcomes: true };
  const report = { run: null, options: trace.options, search, result, traces, traceCounts: {}, problem: null };
  const answer: Answer = { file: trace.sources[0].name, report };
  const stats = { ...result.stats, strategy: 'replay' };
  return { ...answerJson(answer), stats, replay: { ...remark, steps: trace.schedule.steps.length } };
}

async function printJudgement({ trace, result, remark }: Judgement, assumptions: Assumptions): Promise<void> {
  const { verdict, violations, warnings, outcomes, reasons } = result;
  const notes = new Set([...(remark.result === 'same' ? [] : [remark.message]), ...reasons]);
  print([
    ...(await traceText(trace, 'whole')),
    '',
    ...violations.map((finding) => findingLine(finding, 'violation')),
    ...warnings.map((finding) => findingLine(finding, 'warning')),
    [styled('bold', `${trace.sources[0].name}: `), styled(verdictStyles[verdict], verdictWords[verdict])],
    `  for ${describeAssumptions(assumptions)}`,
    ...outcomes.map(formatValues).flatMap((outcome) => (outcome ? `  outcome: ${outcome}` : [])),
    ...[...notes].map((note) => `  ${note}`),
  ]);
}

export async function replay(name: string, flags: ReplayFlags): Promise<void> {
  const { strict = false } = flags;
  const save = scheduleSaver(flags);
  let sources: readonly SourceFile[] = [];
  try {
    const { id, stored } = await loadTrace(name, flags.db);
    const edited = flags.source !== undefined;
    sources = edited ? [readProgram(flags.source)] : stored.sources;
    const model = edited ? remember(compileEdit(sources[0], stored.options)) : modelOf(stored);
    const judgement = await withSolver(() => (edited ? judgeEdit : judgeReplay)(stored, model, strict));
    save(edited ? judgement.trace : stored);
    if (flags.json) printJson(judgementJson(edited ? null : id, judgement, strict));
    else await printJudgement(judgement, assumptionsOf(model));
    process.exitCode = exitStatus[judgement.result.verdict];
  } catch (error) {
    await printAnswer(failureOf(name, error, sources), flags);
    process.exitCode = exitStatus.error;
  }
}
