/** From preprocessed tokens to syntax, by way of the grammar and the readers that MiniMP uses. */
import type { SyntaxNode } from '@lezer/common';
import type { Span } from '../../../../common/source';
import type * as ast from '../../ast';
import { Diagnostics, fail } from '../../compile-error';
import { expression } from '../../syntax/expressions';
import { program } from '../../syntax/items';
import { Reader } from '../../syntax/reader';
import { parseStrictly } from '../../syntax/repairs';
import { strayCharacters } from '../../syntax/stray-characters';
import { spanOver, type Token } from '../preprocess/tokens';
import { parser } from './c.grammar';
import { withoutExtensions } from './extensions';
import { keywords, names, NameTracker } from './names';

function syntaxError(tokens: readonly Token[], index: number, end: Span): never {
  const [before, token] = [tokens[index - 1], tokens[index]];
  if (!token) fail(before?.span ?? end, 'this ends too early');
  const stray = strayCharacters.find(([pattern]) => pattern.test(token.text));
  if (stray) fail(token.span, stray[1]);
  const isName = (part?: Token): boolean => part?.kind === 'name' && !keywords.has(part.text);
  const startsLine = before && before.span.line < token.span.line && !';{},'.includes(before.text);
  if (startsLine && token.kind !== 'symbol')
    fail(before.span, `expected ';' after this, or else '${token.text}' is out of place`);
  if (isName(before) && (isName(token) || token.text === '*')) fail(before.span, `unknown type '${before.text}'`);
  const unclosed = token.text === '"' || token.text === "'";
  return fail(token.span, unclosed ? 'this quote is not closed on its line' : `'${token.text}' is not expected here`);
}

function parse<T>(
  top: string,
  tokens: readonly Token[],
  typeNames: Set<string>,
  end: Span,
  read: (reader: Reader, node: SyntaxNode) => T,
): T {
  const [starts, ends] = [new Map<number, number>(), new Map<number, number>()];
  let length = 0;
  tokens.forEach(({ text }, index) => {
    starts.set(length, index);
    ends.set((length += text.length + 1) - 1, index);
  });
  const text = tokens.map((token) => token.text).join(' ');
  const tokenizer = new NameTracker(tokens, typeNames).tokenizer((offset) => starts.get(offset));
  const tree = parseStrictly(parser.configure({ top, tokenizers: [{ from: names, to: tokenizer }] }), text);
  if (typeof tree === 'number') syntaxError(tokens, starts.get(tree) ?? starts.get(tree + 1) ?? tokens.length, end);
  const spanAt = (index: number | undefined): Span => tokens[index ?? -1]?.span ?? end;
  const span = (from: number, to: number): Span =>
    spanOver(spanAt(starts.get(from)), spanAt(ends.get(to) ?? starts.get(from)));
  const diagnostics = new Diagnostics();
  const result = diagnostics.attempt(() => read(new Reader({ text, span }, diagnostics, 'c'), tree.topNode));
  diagnostics.throwIfAny();
  return result as T;
}

export function parseItems(tokens: readonly Token[], typeNames: Set<string>, end: Span): readonly ast.Item[] {
  return parse('Program', withoutExtensions(tokens), typeNames, end, program).items;
}

export function parseWatch(tokens: readonly Token[], typeNames: Set<string>, end: Span): ast.Expression {
  return parse('Watch', withoutExtensions(tokens), typeNames, end, (reader, node) =>
    expression(reader, node.firstChild!),
  );
}
