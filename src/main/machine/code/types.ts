/** Types whose lengths are known only at run time. */
import { limits } from '../../../common/limits';
import type { Span } from '../../../common/source';
import { less, type Scalar } from '../../model/arithmetic';
import type { ArrayType, Type } from '../../model/type';
import type { Context } from '../context';
import { sizeOf } from '../values/layout';
import type { Value } from '../values/value';
import { compileExpression } from './expressions';
import type { Evaluate } from './instruction';

function isStatic(type: Type): boolean {
  return type.kind !== 'array' || (typeof type.length === 'number' && isStatic(type.element));
}

/** A number of elements. */
export function checkedLength(context: Context, value: Value, span: Span): number {
  if (typeof value === 'number' && value >= 0 && value <= limits.cells) return value;
  if (context.test(less(value as Scalar, 0), span)) {
    context.fail('out-of-bounds', span, `an array cannot have ${context.integer(value, span)} elements`);
  }
  const length = context.integer(value, span);
  return length > limits.cells ? tooManyCells(context, span) : (length as number);
}

export function checkSize(context: Context, type: Type, span: Span): void {
  if (sizeOf(type) > limits.cells) tooManyCells(context, span);
}

function tooManyCells(context: Context, span: Span): never {
  context.cut(span, `an array has more than ${limits.cells} scalars`);
}

export function compileLength({ length }: ArrayType): Evaluate<number> {
  if (typeof length === 'number') return () => length;
  const evaluate = compileExpression(length);
  return (context) => checkedLength(context, evaluate(context), length.span);
}

export function compileSize(type: Type): Evaluate<number> {
  if (type.kind !== 'array' || isStatic(type)) {
    const size = sizeOf(type);
    return () => size;
  }
  const [length, elementSize] = [compileLength(type), compileSize(type.element)];
  return (context) => length(context) * elementSize(context);
}

/** Gives the type with numbers for its lengths. */
export function compileType(type: Type): Evaluate<Type> {
  if (type.kind !== 'array' || isStatic(type)) return () => type;
  const [length, element] = [compileLength(type), compileType(type.element)];
  return (context) => ({ ...type, length: length(context), element: element(context) });
}
