import type { SyntaxNode } from '@lezer/common';
import type {
  Declaration,
  Declarator,
  Designator,
  Enumerator,
  FunctionType,
  Initializer,
  InitializerItem,
  Layout,
  Name,
  Parameter,
  Storage,
  Type,
} from '../ast';
import { basicType } from '../c/syntax/literals';
import { fail } from '../compile-error';
import { expression } from './expressions';
import type { Reader } from './reader';

export function declaration(reader: Reader, node: SyntaxNode): Declaration {
  const parts = reader.parts(node);
  const input = parts.optional('Input');
  const written = parts.next();
  const { storage, base } = specifiers(reader, written, input ? 'input' : null);
  const layouts = reader.each(written.getChildren('Layout'), layout);
  const declarators = parts.many().map((part) => ({ ...initDeclarator(reader, part, base), layouts }));
  return { kind: 'declaration', storage, base, declarators, span: reader.span(node) };
}

function layout(reader: Reader, node: SyntaxNode): Layout {
  const [, alignment] = reader.parts(node).many();
  return alignment ? expression(reader, alignment) : 'packed';
}

function initDeclarator(reader: Reader, node: SyntaxNode, base: Type): Declarator {
  const parts = reader.parts(node);
  const span = reader.span(node);
  const width = node.getChild('Width');
  if (width) {
    const { name, type } = declarator(reader, parts.remaining > 1 ? parts.next() : null, base);
    const bits = expression(reader, width.firstChild!);
    return { name: name ?? { kind: 'name', text: '', span }, type, initializer: null, width: bits, span };
  }
  const { name, type } = declarator(reader, parts.next(), base);
  const given = parts.optional();
  const initial = given && reader.diagnostics.attempt(() => initializer(reader, given));
  return { name: name ?? fail(span, 'expected a name'), type, initializer: initial, span };
}

export function initializer(reader: Reader, node: SyntaxNode): Initializer {
  if (node.name !== 'InitializerList') return expression(reader, node);
  const span = reader.span(node);
  const given = reader.parts(node).many();
  return { kind: 'list', items: reader.nesting.within(span, () => given.map((item) => listItem(reader, item))), span };
}

function listItem(reader: Reader, node: SyntaxNode): InitializerItem {
  if (node.name !== 'Designation') return { designator: null, value: initializer(reader, node) };
  const parts = reader.parts(node);
  const written = parts.many();
  const value = initializer(reader, written.pop() ?? parts.next());
  const outermost = written.reduceRight<Designator | undefined>((inner, part) => {
    if (part.name === 'FieldName') return { field: reader.name(part), inner };
    const bounds = part.name === 'Index' ? reader.parts(part).many() : [part];
    const [index, last] = bounds.map((bound) => expression(reader, bound));
    return { index, last, inner };
  }, undefined);
  return { designator: outermost ?? null, value };
}

/** C's storage classes, of which the first that is written counts. */
const storageOfC = new Map<string, Storage>([
  ['typedef', 'typedef'],
  ['extern', 'extern'],
  ['_Thread_local', 'thread'],
  ['$shared', 'shared'],
  ['static', 'static'],
]);

export function specifiers(
  reader: Reader,
  node: SyntaxNode,
  storage: Storage | null = null,
): { storage: Storage | null; base: Type } {
  const qualifiers: SyntaxNode[] = [];
  const typeNodes: SyntaxNode[] = [];
  const words: string[] = [];
  for (const part of reader.parts(node).many()) {
    if (part.name === 'Layout') continue;
    if (part.name === 'Qualifier') qualifiers.push(part);
    else if (!['Storage', 'Shared', 'Output'].includes(part.name)) typeNodes.push(part);
    else if (reader.language === 'c') words.push(reader.text(part));
    else if (storage === null) storage = reader.text(part) as Storage;
    else fail(reader.span(part), `'${reader.text(part)}' cannot be combined with '${storage}'`);
  }
  storage ??= [...storageOfC].find(([word]) => words.includes(word))?.[1] ?? null;
  const isBasic = reader.language === 'c' && typeNodes.every(({ name }) => name === 'PrimitiveType');
  if (typeNodes.length === 0 && !isBasic) fail(reader.span(node), 'expected a type');
  const type = isBasic
    ? basicType(
        typeNodes.map((word) => reader.text(word)),
        reader.span(node),
      )
    : typeSpecifier(reader, typeNodes);
  return { storage, base: qualified(reader, type, qualifiers) };
}

function qualified(reader: Reader, type: Type, qualifiers: readonly SyntaxNode[]): Type {
  if (qualifiers.length === 0) return type;
  const words = qualifiers.map((qualifier) => reader.text(qualifier));
  return {
    kind: 'qualified',
    type,
    const: words.includes('const'),
    volatile: words.includes('volatile'),
    atomic: words.includes('_Atomic'),
    span: type.span,
  };
}

function typeSpecifier(reader: Reader, nodes: readonly SyntaxNode[]): Type {
  const [node] = nodes;
  if (node.name === 'TypeName') return reader.name(node);
  if (node.name === 'PrimitiveType') return primitiveType(reader, nodes);
  const span = reader.span(node);
  const parts = reader.parts(node);
  const keyword = reader.text(parts.next());
  if (node.name === 'TypeofType') {
    const type: Type = { kind: 'typeof', operand: expression(reader, parts.next()), span };
    return { kind: 'qualified', type, const: false, volatile: false, atomic: keyword === '$atomic_type', span };
  }
  const tag = reader.maybe(parts.optional('TagName'), (_, name) => reader.name(name));
  const body = reader.maybe(parts.optional(), (_, list) => reader.parts(list).many());
  if (node.name === 'EnumType') return { kind: 'enum', tag, members: body && reader.each(body, enumerator), span };
  const isLayout = ({ name }: SyntaxNode): boolean => name === 'WholeLayout';
  const members = body?.filter((part) => !isLayout(part));
  const fields = members ? reader.nesting.within(span, () => reader.each(members, declaration)) : null;
  const layouts = reader.each(body?.filter(isLayout) ?? [], layout);
  return { kind: 'struct', tag, fields, union: keyword === 'union', layouts, span };
}

/** Numbers have no width, so `long`, `short` and `signed` change nothing. */
function primitiveType(reader: Reader, nodes: readonly SyntaxNode[]): Type {
  const span = reader.source.span(nodes[0].from, nodes[nodes.length - 1].to);
  const words = nodes.map((node) => reader.text(node)).filter((word) => !['long', 'short', 'signed'].includes(word));
  if (words.includes('unsigned')) fail(span, "there is no 'unsigned': write 'int', which is unbounded and never wraps");
  if (words.length > 1) fail(span, `'${words[0]} ${words[1]}' is not a type`);
  const [word = 'int'] = words;
  return { kind: 'primitive', name: word === 'int' || word === 'char' || word === 'void' ? word : 'real', span };
}

function enumerator(reader: Reader, node: SyntaxNode): Enumerator {
  const parts = reader.parts(node);
  return { name: reader.name(parts.next()), value: reader.maybe(parts.optional(), expression) };
}

/** C's declarators read inside out: each layer wraps the type so far and hands it to the declarator within. */
export function declarator(reader: Reader, node: SyntaxNode | null, type: Type): { name: Name | null; type: Type } {
  if (!node) return { name: null, type };
  if (node.name === 'Definition') return { name: reader.name(node), type };
  const span = reader.span(node);
  const parts = reader.parts(node);
  return reader.nesting.within(span, () => {
    if (node.name === 'PointerDeclarator') {
      const pointer = qualified(reader, { kind: 'pointer', target: type, span }, parts.many('Qualifier'));
      return declarator(reader, parts.optional(), pointer);
    }
    const inner = parts.remaining > 1 ? parts.next() : null;
    const suffix = reader.parts(parts.next());
    if (node.name === 'ArrayDeclarator') {
      const written = suffix.many().find(({ name }) => name !== 'Qualifier' && name !== 'Storage');
      const length = reader.maybe(written ?? null, expression);
      return declarator(reader, inner, { kind: 'array', element: type, length, span });
    }
    return declarator(reader, inner, { kind: 'function', result: type, ...parameters(reader, suffix.many()), span });
  });
}

function parameters(reader: Reader, nodes: readonly SyntaxNode[]): Pick<FunctionType, 'parameters' | 'further'> {
  if (nodes.length === 1 && reader.text(nodes[0]) === 'void') return { parameters: [] };
  if (nodes.length === 0 && reader.language === 'c') return { parameters: [], further: 'unspecified' };
  const named = nodes.filter(({ name }) => name !== 'Ellipsis').map((node) => parameter(reader, node));
  return { parameters: named, further: named.length < nodes.length ? 'variadic' : undefined };
}

function parameter(reader: Reader, node: SyntaxNode): Parameter {
  // Old C lists only names, which are `int` unless they are declared before the body.
  if (node.name === 'Definition') return { name: reader.name(node), type: basicType([], reader.span(node)) };
  const parts = reader.parts(node);
  const { storage, base } = specifiers(reader, parts.next());
  if (storage) fail(reader.span(node), `'${storage}' does not belong here`);
  return declarator(reader, parts.optional(), base);
}

export function typeDescriptor(reader: Reader, node: SyntaxNode): Type {
  return parameter(reader, node).type;
}
