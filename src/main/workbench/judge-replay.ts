// What one execution comes to, and whether that is what its trace was stored for.

import type { ProgramOptions } from '../../common/options';
import { emptyResult, isWarning, type Finding, type SearchResult } from '../../common/result';
import type { PortableTrace } from '../../common/runs';
import type { Schedule } from '../../common/schedule';
import type { SourceFile } from '../../common/source';
import { UserError } from '../../common/user-error';
import { limitOf } from '../analysis/limit';
import { replaySchedule } from '../explore/concrete';
import { compile } from '../language/compile';
import type { Replay } from '../machine/replay';
import type { Model } from '../model/model';

export interface ReplayRemark {
  /** The first two are for the trace's own source, and the others for an edited one. */
  readonly result: 'same' | 'differs' | 'still-there' | 'gone' | 'does-not-fit';
  readonly message: string;
  /** The step that does not fit, from 1. */
  readonly step?: number;
}

export interface Judgement {
  /** The steps that were taken, and what they show. */
  readonly trace: PortableTrace;
  readonly result: SearchResult;
  readonly remark: ReplayRemark;
}

/** How far an edited program is run past the end of the schedule. */
const furtherSteps = 10_000;

/** An edit may only put off the failure, so the processes go on, taking turns. */
function runOn(schedule: Schedule, { execution }: Replay): Schedule {
  const steps = [...schedule.steps];
  for (
    let turn = 0, moves = execution.moves();
    turn < furtherSteps && moves.length > 0;
    turn++, moves = execution.moves()
  ) {
    steps.push(moves[turn % moves.length]);
    execution.step(steps[steps.length - 1]);
  }
  return { ...schedule, steps, loopStart: undefined };
}

/** Lines may have moved, so a finding of the same kind will do. */
function recurrenceOf({ finding }: PortableTrace, { findings }: Replay): Finding | undefined {
  const alike = findings.filter(({ kind }) => kind === finding?.kind);
  return alike.find(({ line }) => line === finding?.line) ?? alike[0];
}

function judge(stored: PortableTrace, replayed: Replay, remark: ReplayRemark, strict: boolean): Judgement {
  const { findings, outcome, rest } = replayed;
  const again = recurrenceOf(stored, replayed);
  const violates = (finding: Finding): boolean =>
    strict || !isWarning(finding.kind) || (finding === again && stored.role === 'violation');
  const violations = findings.filter(violates);
  // Those traces stop at what they show, which a check counts as no violation.
  const whole = rest === 'finished' || (remark.result === 'same' && ['warning', 'reachable'].includes(stored.role));
  const reasons = ['differs', 'does-not-fit'].includes(remark.result) ? [remark.message] : [];
  if (reasons.length === 0 && violations.length === 0 && !whole)
    reasons.push(limitOf(replayed.execution, stored) ?? 'the schedule ends before the program does');
  const verdict = violations.length > 0 ? 'violation' : reasons.length > 0 ? 'incomplete' : 'verified';
  const result: SearchResult = {
    ...emptyResult,
    verdict,
    violations,
    warnings: findings.filter((finding) => !violates(finding)),
    outcomes: outcome ? [outcome] : [],
    reasons,
    finishes: outcome !== null,
    stats: { ...emptyResult.stats, behaviours: outcome ? 1 : 0, executions: 1 },
  };
  const finding = again ?? violations[0];
  const role = finding ? (violates(finding) ? 'violation' : 'warning') : stored.finding ? 'branch' : stored.role;
  return { trace: { ...stored, role, finding, outcome: outcome ?? undefined }, result, remark };
}

export function judgeReplay(stored: PortableTrace, model: Model, strict: boolean, look?: 'end'): Judgement {
  const replayed = replaySchedule(model, stored.schedule, look);
  if (replayed.mismatch)
    throw new UserError(`the schedule is not one of its own program: ${replayed.mismatch.message}`);
  const same =
    (stored.schedule.checksum ?? replayed.checksum) === replayed.checksum &&
    (!stored.finding || recurrenceOf(stored, replayed));
  const remark: ReplayRemark = same
    ? { result: 'same', message: 'the replay is the same as the recorded trace' }
    : { result: 'differs', message: 'the replay differs from the recorded trace' };
  return judge(stored, replayed, remark, strict);
}

/** With a trace's options, except that a program which declares its processes may now have more or fewer. */
export function compileEdit(source: SourceFile, options: ProgramOptions): Model {
  const model = compile(source, { ...options, np: undefined });
  return model.language === 'c' || model.families[0].name === 'main' ? compile(source, options) : model;
}

/** `model` is an edited version of the trace's program. */
export function judgeEdit(stored: PortableTrace, model: Model, strict: boolean): Judgement {
  let schedule: Schedule = { ...stored.schedule, checksum: undefined };
  let replayed = replaySchedule(model, schedule);
  const { mismatch } = replayed;
  if (mismatch) {
    schedule = { ...schedule, steps: schedule.steps.slice(0, mismatch.step), loopStart: undefined };
  } else if (replayed.rest === 'moving' && !recurrenceOf(stored, replayed)) {
    schedule = runOn(schedule, replayed);
    replayed = replaySchedule(model, schedule);
  }
  const edited = { ...stored, sources: model.sources, options: model.options, schedule };
  return judge(edited, replayed, remarkOnEdit(stored, replayed), strict);
}

function remarkOnEdit(stored: PortableTrace, replayed: Replay): ReplayRemark {
  const { mismatch } = replayed;
  if (recurrenceOf(stored, replayed)) return { result: 'still-there', message: 'the bug is still there' };
  if (mismatch) {
    const step = mismatch.step + 1;
    return { result: 'does-not-fit', step, message: `the schedule stops fitting at step ${step}: ${mismatch.reason}` };
  }
  const gone = stored.finding ? 'the bug is gone from this schedule' : 'the schedule still fits';
  return { result: 'gone', message: `${gone}; run check to try the others` };
}
