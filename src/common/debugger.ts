/** The questions about a trace that need the engine. Like a `TraceSource`, they take and give plain JSON. */
import type { Step } from './schedule';
import type { Span } from './source';
import type { Position, Remark, TraceSource, Wait } from './trace-source';
import type { ValueView } from './trace-state';

export interface DebuggerApi {
  /** Calls a method of a stored trace's debugger. Other calls are answered while a long one is at work. */
  ask<Method extends keyof TraceDebugger>(
    trace: number,
    method: Method,
    args: Parameters<TraceDebugger[Method]>,
    ticket?: number,
  ): ReturnType<TraceDebugger[Method]>;
  /** Gives up the question that was asked with this ticket, which then fails. Nothing happens if it is over. */
  cancelQuestion(ticket: number): Promise<void>;
}

export interface TraceDebugger extends TraceSource {
  travel(from: Position, motion: Motion, breakpoints: readonly Breakpoint[]): Promise<Arrival>;
  /** Evaluates expressions in a frame of a process; frame 0 is the innermost. */
  watch(position: Position, pid: number, frame: number, expressions: readonly string[]): Promise<Watched[]>;
  functionGraph(index: number): Promise<FunctionGraph>;

  /** Who can move after `step` steps, and why the others cannot. */
  moves(step: number): Promise<Moves>;
  /**
   * Follows this trace if that is its next step, and otherwise saves a branch that ends with the move. A move
   * at the end of a branch extends it under the same id, so its summary must be read again.
   */
  take(step: number, move: Step): Promise<Place>;

  /** The chain of statements behind a value, latest first. */
  origin(subject: Subject): Promise<Origin>;

  /** The other values that a read, or messages that a receive, could observe. */
  alternatives(event: number): Promise<Alternatives>;
  /** Saves the schedule of one of `alternatives(event)`, by its place in that list. */
  openAlternative(event: number, index: number): Promise<Place>;
  /** Saves a schedule in which the later of two events comes first, or says what forbids one. */
  swap(first: number, second: number): Promise<Swap>;
  /** The order constraints among the events that these depend on. */
  constraints(events: readonly number[]): Promise<Constraints>;

  /**
   * Saves the passing schedule that stays with this one longest, and gives its id; null if none was found. For a
   * program that never finishes, that is one which gets past the failure.
   */
  nearestPassing(): Promise<number | null>;
  compare(trace: number): Promise<Comparison>;
}

/** A position in a stored trace. */
export interface Place {
  readonly trace: number;
  readonly position: Position;
}

export interface Motion {
  readonly kind: 'into' | 'over' | 'out' | 'continue';
  readonly direction: 'forward' | 'backward';
  /** The process to step, or null to stop in whichever runs next. Breakpoints stop any process. */
  readonly pid: number | null;
}

export type Breakpoint =
  | { readonly kind: 'line'; readonly file: string; readonly line: number; readonly condition?: string }
  /** Stops where the expression's value changes. It is over shared variables, or else those of process `pid`. */
  | { readonly kind: 'watch'; readonly expression: string; readonly pid?: number };

export interface Arrival {
  readonly position: Position;
  /** The process that stopped. */
  readonly pid: number | null;
  /** `error` is a condition or watchpoint that does not compile; the position is then unchanged. */
  readonly reason: 'step' | 'breakpoint' | 'start' | 'end' | 'error';
  /** Which of the breakpoints, for `breakpoint` and `error`. */
  readonly breakpoint: number | null;
  /** For a status line: "counter changed from 0 to 1". */
  readonly text: string;
}

export type Watched = { readonly value: ValueView } | { readonly error: string };

export interface FunctionGraph {
  readonly name: string;
  readonly start: number;
  readonly locations: readonly { readonly index: number; readonly kind: string; readonly span: Span }[];
  readonly statements: readonly {
    readonly source: number;
    readonly target: number;
    readonly text: string;
    readonly span: Span;
  }[];
}

export interface Moves {
  /** One for each open choice of each process that can move, and for each write that can be flushed. */
  readonly moves: readonly Move[];
  /** How many further choices were left out of a long list. */
  readonly omitted: number;
  /** Each process that has no step of its own, finished ones included. */
  readonly waits: readonly Wait[];
}

export interface Move {
  readonly step: Step;
  /** The text of the event that it would give. */
  readonly text: string;
  readonly span: Span;
  /** Whether this trace goes on with it. */
  readonly taken: boolean;
}

/**
 * A scalar in the state, or what an event read, received, wrote or sent (`access` counts in its `accesses`). Only the
 * debugger sets `instruction`, to name an operand of a statement within the step.
 */
export type Subject =
  | { readonly position: Position; readonly id: string; readonly instruction?: number }
  | { readonly event: number; readonly access?: number };

export interface Origin {
  readonly links: readonly OriginLink[];
  /** Whether the chain goes on beyond its last link. */
  readonly truncated: boolean;
}

export interface OriginLink {
  readonly kind: 'assignment' | 'read' | 'write' | 'receive' | 'send' | 'choice' | 'input' | 'initial';
  /** "worker[0] wrote counter = 1" */
  readonly text: string;
  readonly pid: number | null;
  readonly span: Span;
  /** Where to go to see it. */
  readonly position: Position;
  readonly event: number | null;
  /** The chain follows one operand. These are the others, to ask about in turn. */
  readonly others: readonly { readonly text: string; readonly subject: Subject }[];
}

export interface OtherValue {
  readonly text: string;
  /** The write or send. Null for an initial value, and for one that comes `by` a step which this trace does not have. */
  readonly source: number | null;
  readonly by?: number;
  /** On the way to it, some other step sees another value too. */
  readonly changesOthers?: boolean;
}

export interface Alternatives {
  /** What the event observed here; null if it observes nothing. */
  readonly observed: string | null;
  /** Each has a schedule that has been replayed. */
  readonly others: readonly OtherValue[];
  /** Why the list may lack some; null if it has all that reordering this trace's events can give. */
  readonly caveat: string | null;
}

export type Swap =
  | { readonly kind: 'swapped'; readonly place: Place }
  /** An unsatisfiable core: these cannot all hold. */
  | { readonly kind: 'forbidden'; readonly core: readonly ConstraintView[] }
  | { readonly kind: 'undecided'; readonly text: string };

export interface ConstraintView {
  /** `goal` is the order that was asked for. */
  readonly kind: 'program' | 'read' | 'synchronization' | 'goal';
  /** In words. */
  readonly text: string;
  /** Over order variables, which are numbered as steps are shown, from 1: "O3 < O7". */
  readonly formula: string;
  /** The orders that it mentions, as arrows from one event to another. */
  readonly orders: readonly (readonly [number, number])[];
}

export interface Constraints {
  readonly constraints: readonly ConstraintView[];
  /** Set, and the list empty, when there are too many events to ask about. */
  readonly caveat: string | null;
}

export interface Comparison {
  /** Side by side: an event of this trace and the same step of the other, or null where one has no such step there. */
  readonly rows: readonly ComparisonRow[];
  /** The first row that is not `same`; null if the traces are equal. */
  readonly firstDifference: number | null;
  /** What differs first, and the first value that a process sees differently. Events are this trace's. */
  readonly remarks: readonly Remark[];
}

export interface ComparisonRow {
  readonly left: number | null;
  readonly right: number | null;
  /** Whether both are there, with the same values. */
  readonly same: boolean;
}
