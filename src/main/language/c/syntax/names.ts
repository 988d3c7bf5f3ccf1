/**
 * `a * b;` declares `b` if `a` is a type, so C cannot be parsed without following its declarations. The parser is
 * deterministic and reads from left to right; this tokenizer notes each name as it is declared, and how far it reaches.
 */
import { ExternalTokenizer } from '@lezer/lr';
import type { Token } from '../preprocess/tokens';
import { Definition, TypeName } from './c.grammar.terms';

export const keywords: ReadonlySet<string> = new Set(
  `auto break case char const continue default do double else enum extern float for goto if int long register return
  short signed sizeof static struct switch typedef union unsigned void volatile while _Atomic _Bool _Generic
  _Static_assert _Thread_local __auto_type __typeof__ $any $atomic $atomic_type $await $layout $select $shared $when
  $whole_layout`.split(/\s+/),
);

/** Stands in the grammar for the tokenizer of each parse. */
export const names = new ExternalTokenizer(() => {}, { contextual: true });

interface Meaning {
  readonly isType: boolean;
  /** The token at which its scope ends. */
  readonly end: number;
}

export class NameTracker {
  /** For each token, the bracket that it is within, or -1. */
  private readonly opener: number[] = [];
  private readonly closer = new Map<number, number>();
  /** The tokens that are part of a `typedef`. */
  private readonly inTypedef: boolean[] = [];
  private readonly local = new Map<string, Meaning[]>();

  /** `typeNames` holds those of the top level, and gains the new ones. */
  constructor(
    private readonly tokens: readonly Token[],
    private readonly typeNames: Set<string>,
  ) {
    const open: { index: number; typedef: boolean }[] = [];
    let typedef = false;
    tokens.forEach(({ text }, index) => {
      if (open.length > 0 && (text === ')' || text === ']' || text === '}')) {
        const last = open.pop()!;
        this.closer.set(last.index, index);
        typedef = last.typedef;
      }
      typedef = text === 'typedef' || (typedef && text !== ';');
      this.opener.push(open.at(-1)?.index ?? -1);
      this.inTypedef.push(typedef);
      if (text === '(' || text === '[' || text === '{') open.push({ index, typedef });
      if (text === '{') typedef = false;
    });
  }

  tokenizer(indexAt: (offset: number) => number | undefined): ExternalTokenizer {
    return new ExternalTokenizer(
      (input, stack) => {
        const index = indexAt(input.pos);
        const token = this.tokens[index ?? -1];
        if (token?.kind !== 'name' || keywords.has(token.text)) return;
        if (this.isType(token.text, index!) && stack.canShift(TypeName)) input.acceptToken(TypeName, token.text.length);
        else if (stack.canShift(Definition)) {
          this.declare(token.text, index!);
          input.acceptToken(Definition, token.text.length);
        }
      },
      { contextual: true },
    );
  }

  private isType(name: string, index: number): boolean {
    const meanings = this.local.get(name) ?? [];
    while (meanings.length > 0 && meanings.at(-1)!.end < index) meanings.pop();
    return meanings.at(-1)?.isType ?? this.typeNames.has(name);
  }

  private declare(name: string, index: number): void {
    const { tokens } = this;
    if (!this.inTypedef[index] && !this.isType(name, index)) return;
    let open = this.opener[index];
    // Parentheses that only group a declarator make no scope.
    while (tokens[open]?.text === '(' && (open + 1 === index || '*('.includes(tokens[open + 1].text))) {
      open = this.opener[open];
    }
    const isField = [1, 2].some((back) => ['struct', 'union'].includes(tokens[open - back]?.text));
    if (isField && tokens[open].text === '{') return;
    const isParameter = tokens[open]?.text === '(';
    const isType = this.inTypedef[index] && !isParameter;
    if (open < 0) return void (isType ? this.typeNames.add(name) : this.typeNames.delete(name));
    let end = this.closer.get(open) ?? tokens.length;
    if (isParameter && tokens[end + 1]?.text === '{') end = this.closer.get(end + 1) ?? tokens.length;
    if (this.local.get(name)?.at(-1)?.end !== end)
      this.local.set(name, [...(this.local.get(name) ?? []), { isType, end }]);
  }
}
