import type { StepKind } from '../../common/schedule';
import type { Span } from '../../common/source';
import type { Family } from '../model/model';
import type { Type } from '../model/type';
import type { Cell } from './memory/block';
import type { Message, Value } from './values/value';

/** A read or write of one of the program's scalars in shared memory. */
export interface Access {
  readonly cell: Cell;
  readonly write: boolean;
  readonly value: Value;
  readonly type: Type;
  readonly span: Span;
  /** Inside `atomic` or a guard. */
  readonly atomic: boolean;
  readonly volatile: boolean;
  /** Written to, or read from, the process's own store buffer. */
  readonly buffered: boolean;
}

/** A message that a step sent or received. For a flush, `to` is `storeBuffer`. */
export interface Transfer {
  readonly from: number;
  readonly to: number;
  readonly message: Message;
}

/** What one step did, or for a blocked one, what it looked at. */
export class Effects {
  blocked = false;
  /** The process stopped in the step itself, which therefore changed nothing. */
  aborted = false;
  /** The process took a turn of a loop that has no way out, and so is meant to run for ever. */
  recurs = false;
  /** What it did depends on which process it is: it used its pid, or made a block or an input that is named after it. */
  usesOwnName = false;
  /** The first value that each cell was seen to have. */
  readonly reads = new Map<Cell, Value>();
  /** The last value given to each cell, unless that is the value that the step read there. */
  readonly writes = new Map<Cell, Value>();
  readonly accesses: Access[] = [];
  readonly choices: number[] = [];
  /** What the program itself learnt, which is what tells behaviours apart. */
  readonly told: Value[] = [];
  /** The mutexes, condition variables and semaphores that it names. */
  readonly objects: Cell[] = [];
  /** The processes that it names: a destination or sender, those spawned or joined, those who meet at a barrier. */
  peers: readonly number[] = [];
  /** If it is a step of a barrier whose rounds are counted: the family that meets there, or null for all. */
  meeting: Family | null | undefined;
  transfer: Transfer | null = null;
  /** The function of the C library that it is a step of. */
  call: string | null = null;
  /** A line for each `print`, in the step or the private statements after it. Kept only by a replay. */
  readonly printed: string[] = [];

  constructor(
    readonly kind: StepKind,
    readonly span: Span,
  ) {}
}

/** The accesses that are not volatile, less repeats such as a loop inside `atomic` makes. */
export function racing(accesses: readonly Access[]): readonly Access[] {
  const kept = accesses.filter(({ volatile }) => !volatile);
  if (kept.length < 2) return kept.length === 0 ? noAccesses : kept;
  return [...new Map(kept.map((access) => [accessKey(access), access])).values()];
}

const noAccesses: readonly Access[] = [];

export function accessKey({ cell, write, span }: Access): string {
  return `${cell.id} ${write} ${span.line}`;
}

/** Whether two processes that are about to make these accesses race. */
export function conflicts(a: Access, b: Access): boolean {
  return a.cell === b.cell && (a.write || b.write) && !(a.atomic && b.atomic) && !a.volatile && !b.volatile;
}
