/**
 * A program uses little of the headers that it includes, and reading them whole would be most of a small check. So a
 * header is only cut into entries, each of which starts in column 1. Nearly every one shows its names at a glance,
 * and is not even split into tokens until one of them is needed.
 */
import type { Span } from '../../../common/source';
import type * as ast from '../ast';
import { SourceText } from '../source-text';
import { type Macro, readMacro } from './preprocess/macros';
import { type Token, tokenLines } from './preprocess/tokens';

export interface Entry {
  readonly names: readonly string[];
  /** It has more names than those, which only parsing tells. */
  readonly hidesNames: boolean;
  readonly isType: boolean;
  readonly span: Span;
  readonly tokens: () => Token[];
}

const entry = /^[\w$#].*(?:\n[ }].*|\n(?=\n ))*/gm;
const functionName = /^[^=;({]*[ *]([\w$]+)\([^*]/;
/** A macro that defines the functions which its first two arguments name. */
const pairOfFunctions = /^\$[A-Z_]+\((\w+), (\w+),/;

function namesIn(text: string): string[] {
  const functions = functionName.exec(text) ?? pairOfFunctions.exec(text);
  if (functions) return functions.slice(1);
  if (/^(?:enum|struct) /.test(text)) return [];
  return text.replace(/\{[^]*\}|\[.*?\]| = [^,;{]*/g, '').match(/[\w$]+(?=[,;])/g) ?? [];
}

class UnreadMacro implements Macro {
  private known: Macro | undefined;

  constructor(
    readonly name: string,
    readonly span: Span,
    private readonly tokens: () => Token[],
  ) {}

  get parameters(): Macro['parameters'] {
    return this.read().parameters;
  }

  get variadic(): boolean {
    return this.read().variadic;
  }

  get body(): Macro['body'] {
    return this.read().body;
  }

  private read(): Macro {
    return (this.known ??= readMacro(this.tokens().slice(2), this.span));
  }
}

export class Header {
  readonly source: SourceText;
  readonly includes: string[] = [];
  readonly pragmas: ast.Directive[] = [];
  readonly macros: Macro[] = [];
  readonly entries: Entry[] = [];

  constructor(name: string, text: string) {
    const source = (this.source = new SourceText({ name: `<${name}>`, text }));
    for (const { 0: written, index } of text.matchAll(entry)) {
      const span = source.span(index, index + written.length);
      const tokens = (): Token[] =>
        tokenLines({ text: written, span: (from, to) => source.span(index + from, index + to) }).flat();
      const [, directive, operand] = /^#(\w+) <?([^ (>]+)/.exec(written) ?? [];
      if (directive === 'include') this.includes.push(operand);
      else if (directive === 'define') this.macros.push(new UnreadMacro(operand, span, tokens));
      else if (directive === 'pragma') this.pragmas.push({ kind: 'directive', text: written, span });
      else {
        const names = namesIn(written);
        const hidesNames = names.length === 0 || written.startsWith('typedef enum');
        this.entries.push({ names, hidesNames, isType: written.startsWith('typedef'), span, tokens });
      }
    }
  }
}
