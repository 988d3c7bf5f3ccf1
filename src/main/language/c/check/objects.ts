/** Objects that C makes without a declaration, and the sizes of objects. */
import type { Span } from '../../../../common/source';
import { byteLayoutOf, bytesOf } from '../../../model/bytes';
import type { Expression, LhsExpression, StringExpression } from '../../../model/expression';
import type { ArrayType, RecordType, Type } from '../../../model/type';
import type { LocalVariable, SharedVariable } from '../../../model/variable';
import { binary, literal } from '../../check/constants';
import { addressOf, cast, isNull } from '../../check/conversions';
import type { Scope } from '../../check/scope';
import { layoutOf } from '../../check/type-rules';
import { reference } from '../../checked';
import { signedByte } from '../syntax/literals';
import { charType, unsignedLongType } from './arithmetic';
import { after } from './operators';

/** The array that a string literal is. Equal literals are the same array. */
export function stringLiteral(scope: Scope, bytes: string, span: Span): Expression {
  const { strings } = scope.unit.c!;
  const type: Type = { kind: 'array', element: charType, length: bytes.length + 1 };
  const name = JSON.stringify(Buffer.from(bytes, 'latin1').toString());
  const variable: SharedVariable = strings.get(bytes) ?? {
    scope: 'shared',
    role: 'input',
    name,
    type,
    span,
    index: -1,
  };
  strings.set(bytes, variable);
  const codes = Array.from(bytes.split(''), signedByte);
  return {
    kind: 'dereference',
    pointer: { kind: 'string', codes, variable, type: scope.pointerTo(type), span },
    type,
    span,
  };
}

export function stringIn(value: Expression): StringExpression | null {
  const isWhole = value.kind === 'dereference' && value.type.kind === 'array';
  return isWhole && value.pointer.kind === 'string' ? value.pointer : null;
}

/** A string literal as the initial value of an array of bytes, if it is one and fits. */
export function stringAs(value: Expression, type: ArrayType): Expression | null {
  const { element, length } = type;
  const codes = stringIn(value)?.codes;
  if (!codes || !('bits' in element) || element.bits !== 8 || typeof length !== 'number' || codes.length > length)
    return null;
  const members = codes.map((code) => cast(literal(code, charType, value.span), element));
  return { kind: 'aggregate', members, type, span: value.span };
}

/** Gives a compound literal a place: until the end of the block, or at the top level for good. */
export function materialized(scope: Scope, value: Expression): LhsExpression {
  const { type, span } = value;
  if (!scope.inFunction)
    return reference(
      scope.unit.c!.addGlobal('(literal)', type, 'static', span, () => value),
      span,
    );
  const variable: LocalVariable = {
    scope: 'local',
    name: '(literal)',
    type,
    span,
    index: -1,
    escapes: true,
    temporary: false,
  };
  const pointer = after(
    { kind: 'declare', variable, value, span },
    addressOf(scope, reference(variable, span), span),
    span,
  );
  return { kind: 'dereference', pointer, type, span };
}

export function sizeInBytes(type: Type, span: Span): Expression {
  if (type.kind !== 'void' && type.kind !== 'function') layoutOf(type, span);
  if (type.kind !== 'array') return literal(bytesOf(type), unsignedLongType, span);
  const { length, element } = type;
  const count = typeof length === 'number' ? literal(length, unsignedLongType, span) : cast(length, unsignedLongType);
  return binary('times', count, sizeInBytes(element, span), unsignedLongType, span);
}

/** The machine keeps track of a union's member only in shared memory. */
export function holdsUnion(type: Type, span: Span): boolean {
  if (type.kind === 'array') return holdsUnion(type.element, span);
  if (type.kind !== 'record' || layoutOf(type, span).cells === 0) return false;
  return type.union === true || type.fields.some((field) => holdsUnion(field.type, span));
}

/** How far a place such as `((T *)0)->a.b` lies from address 0, which is how older programs write `offsetof`. */
export function offsetFromNull(place: LhsExpression): number | null {
  if (place.kind === 'variable') return null;
  if (place.kind === 'dereference') return isNull(place.pointer) ? 0 : null;
  const outer = offsetFromNull(place.kind === 'subscript' ? place.array : place.record);
  if (outer === null) return null;
  if (place.kind === 'recordNavigation')
    return outer + byteLayoutOf(place.record.type as RecordType).offsets[place.field];
  return place.index.kind === 'literal' ? outer + Number(place.index.value) * bytesOf(place.type) : null;
}
