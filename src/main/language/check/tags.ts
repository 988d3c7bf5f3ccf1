/** Definitions of structs and enums. Their names are bound at once, and their contents worked out on first need. */
import type { Span } from '../../../common/source';
import { bytesOf } from '../../model/bytes';
import type { Expression } from '../../model/expression';
import type { EnumType, Field, Type } from '../../model/type';
import type * as ast from '../ast';
import { laidOut, layoutsOfField } from '../c/check/alignment';
import { fail } from '../compile-error';
import { literal } from './constants';
import { constantInteger } from './expressions';
import type { Scope } from './scope';
import { combine, isIntegral, type Layout, layoutOf, recordLayouts, runTimeLengths } from './type-rules';
import { resolveType } from './types';

export interface DeclaredField extends Field {
  readonly span: Span;
}

/** Begins the name of a field that C leaves without one. */
export const unnamed = '(unnamed';

/**
 * Binds whatever a type's syntax defines, unless that has been done, and returns the work that completes it. `alias`
 * is the name that a `typedef` gives it.
 */
export function defineTags(scope: Scope, node: ast.Type, alias?: string): (() => unknown)[] {
  if (node.kind === 'qualified') return defineTags(scope, node.type, alias);
  if ((node.kind !== 'struct' && node.kind !== 'enum') || scope.unit.definedTypes.has(node)) return [];
  const name = { text: alias ?? node.tag?.text ?? node.kind, span: node.tag?.span ?? node.span };
  const define = (type: Type): void => {
    scope.unit.definedTypes.set(node, type);
    if (node.tag)
      scope.bind({ ...node.tag, text: `${node.kind} ${node.tag.text}` }, () => ({ kind: 'type', type }), true);
  };
  if (node.kind === 'enum') return node.members ? [defineEnum(scope, name, node.members, define)] : [];
  const declarations = node.fields;
  if (!declarations) return [];
  const announced = scope.incomplete.get(`struct ${node.tag?.text}`);
  if (announced) scope.bindings.delete(`struct ${node.tag?.text}`);
  const fields = (announced ?? []) as DeclaredField[];
  const layout = scope.unit.lazy(name, () => resolveFields(scope, node, fields));
  recordLayouts.set(fields, layout);
  define({ kind: 'record', name: name.text, fields, ...(node.union && { union: true }) });
  return [...declarations.flatMap((declaration) => defineTags(scope, declaration.base)), layout];
}

/** C lets a pointer name a struct that is defined later, or never. */
export function announceStruct(scope: Scope, { tag, union, span }: ast.StructType): Type {
  const [text, fields] = [`struct ${tag!.text}`, []];
  const type: Type = { kind: 'record', name: tag!.text, fields, ...(union && { union: true }) };
  recordLayouts.set(fields, () => fail(span, `'${text}' is used, but its fields are not defined`));
  scope.incomplete.set(text, fields);
  scope.bind({ text, span }, () => ({ kind: 'type', type }), true);
  return type;
}

export function defineTagsOf(scope: Scope, { storage, base, declarators }: ast.Declaration): (() => unknown)[] {
  const alias = storage === 'typedef' ? declarators.find(({ type }) => type === base) : undefined;
  return defineTags(scope, base, alias?.name.text);
}

function resolveFields(scope: Scope, node: ast.StructType, fields: DeclaredField[]): Layout {
  const { span } = node;
  const names = new Set<string>();
  const asNextField = (type: Type, own: readonly ast.Layout[] = []): Type =>
    laidOut(scope, type, [...own, ...layoutsOfField(node.layouts, fields.length)]);
  for (const { storage, base, declarators, span: declared } of node.fields!) {
    if (storage) fail(declared, `a field cannot be '${storage}'`);
    if (declarators.length === 0 && !scope.unit.c) fail(declared, 'a field needs a name');
    if (declarators.length === 0 && base.kind === 'struct' && !base.tag) {
      fields.push({
        name: `${unnamed} ${fields.length})`,
        type: asNextField(resolveType(scope, base)),
        span: declared,
      });
    }
    for (const declarator of declarators) {
      const { name, initializer } = declarator;
      if (name.text === '') continue;
      if (initializer) fail(initializer.span, 'a field cannot have an initial value');
      if (names.has(name.text)) fail(name.span, `there is already a field '${name.text}'`);
      const type = asNextField(fieldType(scope, declarator), declarator.layouts);
      if (runTimeLengths(type).length > 0) fail(name.span, 'the length of an array in a struct must be a constant');
      names.add(name.text);
      fields.push({ name: name.text, type, span: name.span });
    }
  }
  if (fields.length === 0 && !scope.unit.c) fail(span, 'a struct needs at least one field');
  return combine(
    fields.map((field) => layoutOf(field.type, field.span)),
    1,
    span,
  );
}

function fieldType(scope: Scope, { type: written, width }: ast.Declarator): Type {
  if (scope.unit.c && written.kind === 'array' && !written.length) {
    return { kind: 'array', element: resolveType(scope, written.element), length: 0 };
  }
  const type = resolveType(scope, written);
  if (!width || type.kind === 'boolean') return type;
  const [bits, unitBytes] = [constantInteger(scope, width, 'the width of a field'), bytesOf(type)];
  if (!isIntegral(type) || bits < 1 || bits > 8 * unitBytes) fail(width.span, 'this field cannot have this width');
  const unsigned = type.kind === 'enum' || ('unsigned' in type && type.unsigned);
  return { kind: 'int', bits, unitBytes, unsigned };
}

function defineEnum(
  scope: Scope,
  name: Pick<ast.Name, 'text' | 'span'>,
  enumerators: readonly ast.Enumerator[],
  define: (type: Type) => void,
): () => unknown {
  const members: EnumType['members'][number][] = [];
  const type: EnumType = { kind: 'enum', name: name.text, members };
  const complete = scope.unit.lazy(name, () => {
    for (const { name: member, value } of enumerators) {
      const next = (members.at(-1)?.value ?? -1) + 1;
      members.push({ name: member.text, value: value ? constantInteger(scope, value, 'the value of an enum') : next });
    }
    return members;
  });
  // A member's value may mention an earlier one, while the enum is still incomplete.
  const valueAt = (index: number, span: Span): Expression =>
    literal((members[index] ?? complete()[index]).value, type, span);
  define(type);
  enumerators.forEach(({ name: member }, index) => {
    scope.bind(member, () => ({ kind: 'constant', value: valueAt(index, member.span) }));
  });
  return complete;
}
