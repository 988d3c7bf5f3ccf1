/** The built-in functions whose values are known when a program is checked. */
import { alignmentOf, byteLayoutOf } from '../../../model/bytes';
import type { Expression } from '../../../model/expression';
import type { RecordType, Type } from '../../../model/type';
import type * as ast from '../../ast';
import { literal } from '../../check/constants';
import { condition, constantInteger, expression, typeOperand } from '../../check/expressions';
import { fieldPath } from '../../check/places';
import type { Scope } from '../../check/scope';
import { booleanType, layoutOf, sameType } from '../../check/type-rules';
import { fail } from '../../compile-error';
import { intType, unsignedLongType } from './arithmetic';
import { sizeInBytes } from './objects';

export type Check = (scope: Scope, given: readonly ast.Expression[], span: Expression['span']) => Expression;
export type Intrinsic = readonly [leastOperands: number, check: Check];

export function typeOf(scope: Scope, node: ast.Expression): Type {
  return typeOperand(scope, node) ?? expression(scope, node).type;
}

function nameIn(node: ast.Expression): string {
  return node.kind === 'name' || node.kind === 'string' ? node.text : fail(node.span, 'expected a name');
}

/** The type and place of a member such as `a.b[2]`. */
function memberAt(scope: Scope, whole: Type, node: ast.Expression): { type: Type; byte: number } {
  if (node.kind === 'subscript') {
    const { type, byte } = memberAt(scope, whole, node.array);
    if (type.kind !== 'array') fail(node.span, 'this is not an array');
    const size = sizeInBytes(type.element, node.span) as Expression & { value: number };
    return { type: type.element, byte: byte + constantInteger(scope, node.index, 'this index') * size.value };
  }
  if (node.kind !== 'name' && node.kind !== 'field') fail(node.span, 'expected the name of a field');
  let { type, byte } = node.kind === 'field' ? memberAt(scope, whole, node.record) : { type: whole, byte: 0 };
  if (type.kind !== 'record') fail(node.span, 'expected a struct before this');
  for (const index of fieldPath(scope, type, node.kind === 'field' ? node.name : node)) {
    const record = type as RecordType;
    [type, byte] = [record.fields[index].type, byte + byteLayoutOf(record).offsets[index]];
  }
  return { type, byte };
}

const alignment: Check = (scope, [given], span) => {
  const type = typeOf(scope, given);
  layoutOf(type, span);
  return literal(alignmentOf(type), unsignedLongType, span);
};

const isSurely: Check = (scope, [given], span) => {
  const tested = condition(scope, given);
  return literal(tested.kind === 'literal' && tested.value !== 0, booleanType, span);
};

const offset: Check = (scope, [type, member], span) =>
  literal(memberAt(scope, typeOf(scope, type), member).byte, unsignedLongType, span);

const areCompatible: Check = (scope, [a, b], span) =>
  literal(sameType(typeOf(scope, a), typeOf(scope, b)), intType, span);

export const queries = new Map<string, Intrinsic>([
  ['$declared', [1, (scope, [name], span) => literal(scope.unit.c!.isDeclared(nameIn(name)), intType, span)]],
  ['$mentioned', [1, (scope, [name], span) => literal(scope.unit.c!.mentioned.has(nameIn(name)), intType, span)]],
  ['$is_surely', [1, isSurely]],
  ['_Alignof', [1, alignment]],
  ['__builtin_offsetof', [2, offset]],
  ['__builtin_types_compatible_p', [2, areCompatible]],
]);
