/**
 * `packed` and `aligned` may stand almost anywhere in a declaration. The grammar has them in two places: `$layout`
 * before a field's declaration or after `typedef`, and `$whole_layout` first among the fields of a struct or union.
 */
import { fail } from '../../compile-error';
import { closingOf, spelling, type Token, tokensOf } from '../preprocess/tokens';

export interface LayoutAttribute {
  readonly token: Token;
  /** The token that it stood before. */
  readonly index: number;
  /** Null for `packed`. */
  readonly alignment: readonly Token[] | null;
}

const largestAlignment = '16';

/** Those among the operand of an `_Alignas` or `__attribute__`. */
export function layoutAttributesIn(token: Token, operand: readonly Token[], index: number): LayoutAttribute[] {
  if (token.text === '_Alignas') return [{ token, index, alignment: operand }];
  if (token.text === '_Pragma' && /^"\s*pack\b/.test(spelling(operand))) fail(token.span, "'pack' is not supported");
  return operand.flatMap(({ text }, i): LayoutAttribute[] => {
    if (/^(?:__)?packed(?:__)?$/.test(text)) return [{ token, index, alignment: null }];
    if (!/^(?:__)?aligned(?:__)?$/.test(text)) return [];
    const given = operand[i + 1]?.text === '(' && operand.slice(i + 2, closingOf(operand, i + 1));
    return [{ token, index, alignment: given || tokensOf(largestAlignment, token.span) }];
  });
}

/** The `struct`, `union` or `enum` whose members this brace opens. */
function keywordBefore(tokens: readonly Token[], brace: number): string | undefined {
  const words = tokens[brace]?.text === '{' ? tokens.slice(Math.max(0, brace - 2), brace).map(({ text }) => text) : [];
  return words.findLast((word) => ['struct', 'union', 'enum'].includes(word));
}

/** Walks back from `index` over whole brackets, to the first token that `stops` or to the bracket around it. */
function backTo(tokens: readonly Token[], index: number, stops: (text: string) => boolean): number {
  let at = index - 1;
  for (let depth = 0; at >= 0 && !(depth === 0 && stops(tokens[at].text)); at--) {
    depth += Number(')]}'.includes(tokens[at].text)) - Number('([{'.includes(tokens[at].text));
    if (depth < 0) break;
  }
  return at;
}

/** The brace of the struct, union or enum that the attribute belongs to as a whole, or -1. */
function braceOfWhole(tokens: readonly Token[], { token, index }: LayoutAttribute): number {
  if (token.text === '_Alignas') return -1;
  const before = tokens[index - 1]?.text;
  const candidates = before === '}' ? [backTo(tokens, index - 1, () => false)] : [index, index + 1];
  const follows = before === '}' || ['struct', 'union', 'enum'].includes(before);
  return candidates.find((brace) => follows && keywordBefore(tokens, brace)) ?? -1;
}

/** Where the attribute goes and as what. Null on a variable or function, since no program can see where that lies. */
function placeOf(tokens: readonly Token[], attribute: LayoutAttribute): [index: number, word: string] | null {
  const { token, index } = attribute;
  const brace = braceOfWhole(tokens, attribute);
  if (keywordBefore(tokens, brace) === 'enum') fail(token.span, "'packed' or 'aligned' on an enum is not supported");
  if (brace >= 0) return [brace + 1, '$whole_layout'];
  const start = backTo(tokens, index, (text) => text === ';' || text === 'typedef');
  const isField =
    keywordBefore(
      tokens,
      backTo(tokens, index, () => false),
    ) !== undefined;
  if (!isField && tokens[start]?.text !== 'typedef') return null;
  if (tokens[index]?.text === ',' || backTo(tokens, index, (text) => text === ',') > start) {
    fail(token.span, "'packed' or 'aligned' on one of several names is not supported; declare it by itself");
  }
  return [start + 1, '$layout'];
}

export function withLayoutAttributes(tokens: Token[], attributes: readonly LayoutAttribute[]): Token[] {
  const inserted = new Map<number, Token[]>();
  for (const attribute of attributes) {
    const [index, word] = placeOf(tokens, attribute) ?? [];
    if (index === undefined) continue;
    const [name, open, close] = tokensOf(`${word}()`, attribute.token.span);
    const [written, earlier] = [[name, open, ...(attribute.alignment ?? []), close], inserted.get(index) ?? []];
    inserted.set(index, word === '$layout' ? [...earlier, ...written] : [...written, ...earlier]);
  }
  return inserted.size === 0 ? tokens : tokens.flatMap((token, index) => [...(inserted.get(index) ?? []), token]);
}
