/** What the C library is built on. docs/c-library-internals.md says what each means. */
import { violationKinds } from '../../../../common/result';
import type { Span } from '../../../../common/source';
import { alignmentOf, byteLayoutOf } from '../../../model/bytes';
import { type Expression, type IntrinsicExpression, isLhs } from '../../../model/expression';
import { isFixedWidth } from '../../../model/fixed-width';
import type { IntrinsicStatement } from '../../../model/statement';
import type { RecordType, Type } from '../../../model/type';
import type * as ast from '../../ast';
import { builtins } from '../../check/builtins';
import { literal } from '../../check/constants';
import { convert } from '../../check/conversions';
import { condition, constantInteger, expression, integerValue, typeOperand } from '../../check/expressions';
import { applyBinary } from '../../check/operators';
import { fieldPath } from '../../check/places';
import type { Scope } from '../../check/scope';
import { booleanType, layoutOf, sameType, voidType } from '../../check/type-rules';
import { action } from '../../checked';
import { fail } from '../../compile-error';
import { cellType, doubleType, intType, longType, unsignedLongType, wrapping } from './arithmetic';
import { invocation, listOfArguments, promotedArgument } from './expressions';
import { sizeInBytes, stringIn } from './objects';

type Check = (scope: Scope, given: readonly ast.Expression[], span: Span) => Expression;
type Entry = readonly [least: number, check: Check];

function cell(scope: Scope, node: ast.Expression): Expression {
  return convert(scope, expression(scope, node), cellType);
}

function pure(name: IntrinsicExpression['name'], count: number, type: Type): [string, Entry] {
  const check: Check = (scope, given, span) => {
    return { kind: 'intrinsic', name, operands: given.map((node) => cell(scope, node)), type, span };
  };
  return [`$${name}`, [count, check]];
}

function statement(name: IntrinsicStatement['name'], operands: Expression[], type: Type, span: Span): Expression {
  return action(operands, type, span, (lowered, result) => {
    return { kind: 'intrinsic', name, lhs: type.kind === 'void' ? null : result(), operands: lowered };
  });
}

function effect(name: IntrinsicStatement['name'], count: number, type: Type = voidType): [string, Entry] {
  return [
    `$${name}`,
    [
      count,
      (scope, given, span) =>
        statement(
          name,
          given.map((node) => cell(scope, node)),
          type,
          span,
        ),
    ],
  ];
}

/** Its last fixed operand is a format, and the rest are that format's arguments. */
function formatting(name: IntrinsicStatement['name'], count: number): [string, Entry] {
  const check: Check = (scope, given, span) => {
    const [kind] = given;
    if (name === 'fail' && kind.kind === 'string' && !(violationKinds as readonly string[]).includes(kind.text)) {
      fail(kind.span, 'this is no kind of violation');
    }
    const fixed = given.slice(0, count).map((node) => cell(scope, node));
    return statement(name, [...fixed, listOfArguments(scope, given.slice(count), span)], voidType, span);
  };
  return [`$${name}`, [count, check]];
}

function typeOf(scope: Scope, node: ast.Expression): Type {
  return typeOperand(scope, node) ?? expression(scope, node).type;
}

function nameIn(node: ast.Expression): string {
  return node.kind === 'name' || node.kind === 'string' ? node.text : fail(node.span, 'expected a name');
}

const assertion: Check = (scope, [tested, written], span) => {
  const text = written.kind === 'string' ? Buffer.from(written.text, 'latin1').toString() : '';
  return action([condition(scope, tested)], voidType, span, ([holds]) => {
    return { kind: 'assertion', condition: holds, text, message: null };
  });
};

const nondet: Check = (scope, [written], span) => {
  const type = typeOf(scope, written);
  return statement('nondet', [], isFixedWidth(type) ? type : fail(span, 'expected an integer type'), span);
};

const doubt: Check = (scope, [reason], span) =>
  statement('doubt', [stringIn(expression(scope, reason)) ?? fail(span, 'expected a string')], voidType, span);

function onProcess(kind: 'spawn' | 'join'): Check {
  return (scope, [pid], span) => {
    if (kind === 'spawn') scope.unit.c!.spawns = true;
    return action([integerValue(scope, pid)], voidType, span, ([processes]) => ({ kind, processes }));
  };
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

const box: Check = (scope, [given], span) => {
  return { kind: 'intrinsic', name: 'box', operands: [expression(scope, given)], type: cellType, span };
};

const unbox: Check = (scope, [written, given], span) => {
  const type = typeOf(scope, written);
  const operands = [cell(scope, given), literal(layoutOf(type, span).cells, intType, span)];
  return { kind: 'intrinsic', name: 'unbox', operands, type, span };
};

const post: Check = (scope, [sent, to, label], span) => {
  const operands = [expression(scope, sent), integerValue(scope, to), integerValue(scope, label)];
  return action(operands, voidType, span, ([value, destination, tag]) => {
    return { kind: 'send', value, destination, tag, eager: true };
  });
};

/** `==`, but of structs too. */
function equality(scope: Scope, left: Expression, right: Expression, span: Span): Expression {
  if (left.type.kind !== 'record' || !isLhs(left) || !isLhs(right))
    return applyBinary(scope, 'equal', left, right, span);
  const tests = left.type.fields.map(({ type }, field) => {
    const [a, b] = [left, right].map((record): Expression => ({ kind: 'recordNavigation', record, field, type, span }));
    return equality(scope, a, b, span);
  });
  return tests.reduce((all, test) => applyBinary(scope, 'and', all, test, span), literal(true, booleanType, span));
}

const isSurely: Check = (scope, [given], span) => {
  const tested = condition(scope, given);
  return literal(tested.kind === 'literal' && tested.value !== 0, booleanType, span);
};

const pointerType: Type = { kind: 'pointer', target: voidType, loose: true };

const intrinsics = new Map<string, Entry>([
  ...[pure('list', 1, cellType), pure('length', 1, intType), pure('item', 2, cellType), pure('with', 3, cellType)],
  ...[
    pure('slice', 3, cellType),
    pure('has_value', 1, booleanType),
    pure('same', 2, booleanType),
    pure('fixed', 1, cellType),
  ],
  ...[
    pure('scalars', 2, longType),
    pure('alike', 3, longType),
    pure('filled', 2, cellType),
    pure('bytes_left', 1, longType),
  ],
  ...[pure('scalar_bytes', 1, intType), pure('scalar_kind', 1, intType), pure('is_unconverted', 1, booleanType)],
  ...[pure('is_literal', 1, booleanType), pure('string_limit', 3, intType), pure('format', 2, cellType)],
  ...[pure('parse_real', 1, doubleType), pure('math', 2, doubleType)],
  ...[pure('is_whole', 1, booleanType), pure('apart', 2, booleanType), pure('below', 2, booleanType)],
  ...[effect('malloc', 2, pointerType), effect('clear', 1), effect('print', 1), effect('random', 0, intType)],
  ...[effect('end_locals', 0), effect('exit_process', 0), effect('exit_program', 0)],
  ...[formatting('fail', 2), formatting('incomplete', 1), formatting('unsupported', 1)],
  ...[pure('line', 0, intType), effect('lend', 4), effect('reclaim', 1), effect('covered', 0)],
  ...[effect('usable', 1), effect('has_waiters', 1, booleanType), effect('meet', 2)],
  ['$equal', [2, (scope, [a, b], span) => equality(scope, expression(scope, a), expression(scope, b), span)]],
  ['$is_surely', [1, isSurely]],
  ['$box', [1, box]],
  ['$unbox', [2, unbox]],
  ['$post', [3, post]],
  ['$assert', [2, assertion]],
  ['$nondet', [1, nondet]],
  ['$doubt', [1, doubt]],
  ['$spawn', [1, onProcess('spawn')]],
  ['$join', [1, onProcess('join')]],
  [
    '$assume',
    [
      1,
      (scope, [given], span) =>
        action([condition(scope, given)], voidType, span, ([holds]) => ({ kind: 'assume', condition: holds })),
    ],
  ],
  [
    '$atomic_begin',
    [0, (_scope, _given, span) => action([], voidType, span, () => ({ kind: 'atomicBegin', step: 'atomic' }))],
  ],
  ['$atomic_end', [0, (_scope, _given, span) => action([], voidType, span, () => ({ kind: 'atomicEnd' }))]],
  ['$wrapping', [1, (scope, [given]) => wrapping(expression(scope, given))]],
  [
    '$call',
    [
      1,
      (scope, [callee, ...given], span) =>
        invocation(
          expression(scope, callee),
          given.map((node) => promotedArgument(scope, node)),
          cellType,
          span,
        ),
    ],
  ],
  ['$declared', [1, (scope, [name], span) => literal(scope.unit.c!.isDeclared(nameIn(name)), intType, span)]],
  ['$mentioned', [1, (scope, [name], span) => literal(scope.unit.c!.mentioned.has(nameIn(name)), intType, span)]],
  ['_Alignof', [1, alignment]],
  [
    '__builtin_offsetof',
    [
      2,
      (scope, [type, member], span) =>
        literal(memberAt(scope, typeOf(scope, type), member).byte, unsignedLongType, span),
    ],
  ],
  [
    '__builtin_types_compatible_p',
    [2, (scope, [a, b], span) => literal(sameType(typeOf(scope, a), typeOf(scope, b)), intType, span)],
  ],
]);

/** Null if the name is that of no intrinsic. */
export function intrinsicCall(scope: Scope, name: string, { arguments: given, span }: ast.Call): Expression | null {
  const shared = name.startsWith('$') ? builtins.get(name.slice(1)) : undefined;
  const entry = intrinsics.get(name) ?? (shared && ([shared.arity[0], shared.check] as const));
  if (!entry) return null;
  if (given.length < entry[0]) fail(span, `'${name}' needs ${entry[0]} operands`);
  return entry[1](scope, given, span);
}
