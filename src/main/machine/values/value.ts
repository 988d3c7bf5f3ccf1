import type { Span } from '../../../common/source';
import type { Scalar } from '../../model/arithmetic';
import type { ModelFunction } from '../../model/model';
import type { Type } from '../../model/type';
import type { Block } from '../memory/block';
import type { Aggregate } from './aggregate';
import type { MessageQueue } from './message-queue';

/** A place in a block. Arithmetic may take it anywhere, but it reaches only the cells from `start` up to `end`. */
export class Pointer {
  constructor(
    readonly block: Block,
    readonly offset: number,
    readonly start: number,
    readonly end: number,
    /** In C, the bytes by which it points past the start of that cell, as a marked pointer does. */
    readonly skew = 0,
  ) {}
}

export type Place = Pick<Pointer, 'block' | 'offset'>;

/** What a channel carries, or a buffered write: then `target` is where it goes, and the tag is that cell's id. */
export class Message {
  /** Set by the value table. */
  code: number | undefined;

  constructor(
    readonly value: Value,
    readonly type: Type,
    readonly tag: number,
    readonly span: Span,
    readonly target: Pointer | null = null,
  ) {}
}

/** `NULL` is 0, and `undefined` is the content of a variable that was never assigned. */
export type Value = Scalar | Pointer | ModelFunction | Aggregate | Message | MessageQueue | undefined;

export function isFunction(value: Value): value is ModelFunction {
  return typeof value === 'object' && 'locations' in value;
}
