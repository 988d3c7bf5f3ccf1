import type { StepKind } from '../../../common/schedule';
import type { ModelFunction } from '../../model/model';
import type { Location } from '../../model/statement';
import type { Context } from '../context';
import type { Value } from '../values/value';

export type Evaluate<T = Value> = (context: Context) => T;

export type Assign = (context: Context, value: Value) => void;

/** Runs a statement and gives the instruction to go on with, or null if the step is blocked or the process has ended. */
export type Run = (context: Context) => Instruction | null;

/** What a location does. `steps` names the step of each phase, the last for all later ones; it is empty if private. */
export interface Behaviour {
  readonly steps: readonly StepKind[];
  readonly run: Run;
}

/** A location, compiled. */
export class Instruction {
  steps: readonly StepKind[] = [];
  /** Whether a process stops here, outside `atomic`. */
  visible = false;
  run!: Run;
  /** For an invocation: takes the callee's result, in the caller's frame. */
  resume: ((context: Context, result: Value) => Instruction) | null = null;
  /** The slots whose values may still be needed. */
  readonly live: number[] = [];
  /** For an invocation: those of them that are needed after it. */
  liveInCall: readonly number[] = this.live;

  constructor(
    /** Unique in the model. */
    readonly id: number,
    readonly owner: ModelFunction,
    readonly location: Location,
    /** The slots whose numbers are only ever printed. */
    readonly printedOnly: readonly number[],
  ) {}

  stepAt(phase: number): StepKind {
    return this.steps[Math.min(phase, this.steps.length - 1)];
  }
}
