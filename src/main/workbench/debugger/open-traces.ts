import { isWarning } from '../../../common/result';
import type { PortableTrace } from '../../../common/runs';
import type { Step } from '../../../common/schedule';
import { UserError } from '../../../common/user-error';
import { replaySchedule } from '../../explore/concrete';
import { modelOf } from '../model-of';
import type { TraceLibrary } from '../trace-library';
import { DebuggedTrace } from './debugged-trace';
import { type LongAnswers, longAnswers } from './long-answers';
import { type QuickAnswers, quickAnswers } from './quick-answers';

export interface OpenTrace {
  readonly trace: DebuggedTrace;
  readonly quick: QuickAnswers;
  readonly long: LongAnswers;
}

/** Enough for a trace, the one that it is compared with, and going back and forth between a few. */
const keptOpen = 4;

/** Replays stored traces on demand, keeps the last few, and stores their branches. */
export class OpenTraces {
  /** The most recently used last. */
  private readonly opened = new Map<number, OpenTrace>();
  /** By parent and checksum, so that asking a question twice stores one branch. */
  private readonly branches = new Map<string, number>();

  constructor(private readonly library: TraceLibrary) {}

  open(id: number): OpenTrace {
    const entry = this.opened.get(id) ?? this.load(id);
    this.opened.delete(id);
    this.opened.set(id, entry);
    if (this.opened.size > keptOpen) this.opened.delete(this.opened.keys().next().value!);
    return entry;
  }

  /** Stores other steps of a trace's program beside it, and gives their id. */
  branch(parent: number, steps: readonly Step[], note: string): number {
    const branch = this.replayed(parent, steps, note);
    const key = `${parent} ${steps.length} ${branch.schedule.checksum} ${steps.map(({ choices }) => choices).join('')}`;
    const known = this.branches.get(key);
    const isStored =
      known !== undefined &&
      this.library
        .siblings(parent, ['branch'], -1)
        .some((stored) => stored.id === known && stored.steps === steps.length);
    if (!isStored) this.branches.set(key, this.library.save(branch, parent).id);
    return this.branches.get(key)!;
  }

  /** Gives a branch further steps, under the same id. */
  extend(id: number, steps: readonly Step[]): void {
    this.library.replace(id, this.replayed(id, steps, this.open(id).trace.label.note));
    this.opened.delete(id);
  }

  private load(id: number): OpenTrace {
    const stored = this.library.load(id);
    const trace = new DebuggedTrace(modelOf(stored), stored);
    return { trace, quick: quickAnswers(id, trace, this), long: longAnswers(id, trace, this) };
  }

  private replayed(parent: number, steps: readonly Step[], note: string | undefined): PortableTrace {
    const { trace } = this.open(parent);
    const [schedule, { model }] = [trace.rescheduled(steps), trace];
    const { findings, outcome, checksum, mismatch } = replaySchedule(model, schedule, 'end');
    if (mismatch) throw new UserError(`That is not possible: ${mismatch.reason}.`);
    return {
      sources: model.sources,
      options: model.options,
      role: 'branch',
      schedule: { ...schedule, checksum },
      finding: findings.find(({ kind }) => !isWarning(kind)),
      outcome: outcome ?? undefined,
      note,
    };
  }
}
