/** Casts, and the conversion of a message to its receiver's type. */
import type { Span } from '../../../common/source';
import { equal, fromBoolean, isNonZero, type Scalar, truncate } from '../../model/arithmetic';
import type { UnaryExpression } from '../../model/expression';
import type { ModelFunction } from '../../model/model';
import { isAggregate, type Type, typeName } from '../../model/type';
import { compileLooseCast } from '../c/casts';
import { compileEstimatedUnary } from '../c/estimates';
import type { Context } from '../context';
import { placeName } from '../memory/block';
import { Aggregate } from '../values/aggregate';
import { partsAt, sameType, scalarAt, sizeOf } from '../values/layout';
import { Pointer, type Value } from '../values/value';
import { compileExpression } from './expressions';
import type { Evaluate } from './instruction';

function convertNumber(value: Scalar, from: Type, to: Type): Scalar {
  if (from.kind === to.kind) return value;
  if (to.kind === 'boolean') return isNonZero(value);
  if (from.kind === 'boolean') return fromBoolean(value);
  return from.kind === 'real' ? truncate(value) : value;
}

/** The pointer as one to `target`, or undefined if no such object is there: cells are not bytes to reinterpret. */
function retarget(value: Value, from: Type, target: Type): Value {
  if (value === 0 || target.kind === 'void' || (from.kind === 'pointer' && sameType(from.target, target))) return value;
  if (!(value instanceof Pointer)) return sameType((value as ModelFunction).type, target) ? value : undefined;
  // A pointer just past its array is judged by the array's first element.
  const offset = value.offset >= value.start && value.offset < value.end ? value.offset : value.start;
  const found = partsAt(value.block.type, offset).find((part) => part.start === offset && sameType(part.type, target));
  if (!found) return undefined;
  // A pointer to a record's first field may become one to the record.
  return new Pointer(value.block, value.offset, value.start, Math.max(value.end, offset + sizeOf(found.type)));
}

function isOfC(type: Type): boolean {
  return 'bits' in type || 'loose' in type || type.kind === 'cell';
}

export function compileCast(expression: UnaryExpression): Evaluate {
  const { operand, type, span } = expression;
  const [evaluate, from] = [compileExpression(operand), operand.type];
  if (isOfC(from) || isOfC(type)) return compileEstimatedUnary(expression, evaluate, compileLooseCast);
  if (type.kind === 'pointer') {
    return (context) => {
      const value = evaluate(context);
      const result = from.kind === 'pointer' || value === 0 ? retarget(value, from, type.target) : undefined;
      if (result !== undefined) return result;
      const what = value instanceof Pointer ? placeName(value) : 'the value';
      return context.fail('invalid-pointer', span, `${what} cannot be reached through ${typeName(type)}`);
    };
  }
  if (from.kind === 'pointer') return (context) => Number(evaluate(context) !== 0);
  return (context) => convertNumber(evaluate(context) as Scalar, from, type);
}

function sameShape(from: Type, to: Type): boolean {
  if (from.kind === 'array' && to.kind === 'array')
    return from.length === to.length && sameShape(from.element, to.element);
  if (isAggregate(from) || isAggregate(to)) return sameType(from, to);
  return (from.kind === 'pointer') === (to.kind === 'pointer');
}

/** A message's value in the receiver's type. Both types are resolved. */
export function convertMessage(context: Context, value: Value, from: Type, to: Type, span: Span): Value {
  if (sameType(from, to) || (to.kind === 'cell' && !isAggregate(from))) return value;
  const misfit = (): never =>
    context.fail(
      'message',
      span,
      `the message, of type ${typeName(from)}, does not fit the receiver's ${typeName(to)}`,
    );
  const convert = (scalar: Value, source: Type, target: Type): Value => {
    if (scalar === undefined) return scalar;
    if (target.kind === 'pointer') return retarget(scalar, source, target.target) ?? misfit();
    const result = convertNumber(scalar as Scalar, source, target);
    const exact =
      source.kind !== 'real' || target.kind === 'boolean' || context.test(equal(result, scalar as Scalar), span);
    return exact ? result : misfit();
  };
  if (!sameShape(from, to)) misfit();
  if (!(value instanceof Aggregate)) return convert(value, from, to);
  return Aggregate.from(value.length, (i) => convert(value.get(i), scalarAt(from, i).type, scalarAt(to, i).type));
}
