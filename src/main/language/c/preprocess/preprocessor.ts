import { limits } from '../../../../common/limits';
import type { Span } from '../../../../common/source';
import type { Directive } from '../../ast';
import { DepthGuard, fail } from '../../compile-error';
import type { SourceText } from '../../source-text';
import { holds } from './conditions';
import { Macros, readMacro } from './macros';
import { spanOver, spelling, type Token, tokenLines } from './tokens';

export interface Include {
  readonly name: string;
  /** Written in `<>`. */
  readonly system: boolean;
  readonly span: Span;
}

export interface Includer {
  /** The work of including it, or null if there is no such file. */
  find(include: Include): (() => void) | null;
}

interface Conditional {
  readonly span: Span;
  active: boolean;
  /** A branch has been taken, or none can be. */
  decided: boolean;
}

export class Preprocessor {
  readonly macros = new Macros();
  /** Each `#pragma minimp`. */
  readonly pragmas: Directive[] = [];
  readonly output: Token[] = [];
  private readonly readOnce = new Set<string>();
  private readonly lines = new Map<SourceText, Token[][]>();
  private readonly nesting = new DepthGuard(limits.nesting, 'files include each other without end');
  private linesRead = 0;

  constructor(private readonly includer: Includer) {}

  /** The tokens of every file that has been read, as they stand there. */
  get written(): Token[] {
    return [...this.lines.values()].flat(2);
  }

  read(source: SourceText): void {
    if (this.readOnce.has(source.file.name)) return;
    if (!this.lines.has(source)) this.lines.set(source, tokenLines(source));
    const conditionals: Conditional[] = [];
    const markers = new LineMarkers();
    let text: Token[] = [];
    const flush = (): void => {
      for (const token of this.macros.expand(text)) this.output.push(token);
      text = [];
    };
    for (const line of this.lines.get(source)!) {
      if (++this.linesRead > limits.macroTokens) fail(line[0].span, 'files are included too many times');
      const active = conditionals.at(-1)?.active ?? true;
      if (line[0].text !== '#') {
        if (active && !markers.inSystemHeader) for (const token of line) text.push(token);
      } else if (line[1]?.kind === 'number') {
        for (const name of markers.follow(line.slice(2)))
          this.includer.find({ name, system: true, span: line[0].span })?.();
      } else if (!this.branch(line, conditionals) && active && line.length > 1) {
        flush();
        this.directive(line);
      }
    }
    flush();
    if (conditionals.length > 0) fail(conditionals[0].span, "this has no '#endif'");
  }

  /** Whether the line is one of those that make a conditional. */
  private branch([hash, word, ...rest]: readonly Token[], conditionals: Conditional[]): boolean {
    const [, continues, test] = /^(el)?(if|ifdef|ifndef)$/.exec(word?.text) ?? [];
    if (!test && word?.text !== 'else' && word?.text !== 'endif') return false;
    const span = spanOver(hash.span, word.span);
    if (test && !continues) conditionals.push({ span, active: false, decided: conditionals.at(-1)?.active === false });
    const current = conditionals.at(-1) ?? fail(span, `'#${word.text}' has no '#if'`);
    if (word.text === 'endif') conditionals.pop();
    const canInclude = (operand: readonly Token[]): boolean =>
      this.includer.find(this.includeOf(operand, span)) !== null;
    const passes = (): boolean => {
      if (test === 'if') return holds(rest, this.macros, canInclude, span);
      return !test || this.macros.isDefined(rest[0]?.text ?? fail(span, 'expected a name')) === (test === 'ifdef');
    };
    current.active = !current.decided && passes();
    current.decided ||= current.active;
    return true;
  }

  private directive(line: readonly Token[]): void {
    const [hash, word, ...rest] = line;
    const span = spanOver(hash.span, line.at(-1)!.span);
    switch (word.text) {
      case 'define':
        return this.macros.define(readMacro(rest, span));
      case 'undef':
        return void this.macros.table.delete(rest[0]?.text);
      case 'include': {
        const include = this.includeOf(rest, span);
        const missing = include.system
          ? `the header <${include.name}> is not supported`
          : `cannot find "${include.name}"`;
        return this.nesting.within(span, this.includer.find(include) ?? fail(span, missing));
      }
      case 'pragma':
        if (rest[0]?.text === 'once') this.readOnce.add(span.file);
        if (rest[0]?.text === 'minimp') this.pragmas.push({ kind: 'directive', text: spelling(line), span });
        if (['omp', 'acc', 'pack'].includes(rest[0]?.text)) fail(span, `'#pragma ${rest[0].text}' is not supported`);
        return;
      case 'error':
        return fail(span, `#error ${spelling(rest)}`);
      default:
        if (!['warning', 'line', 'ident'].includes(word.text)) fail(span, `'#${word.text}' is not supported`);
    }
  }

  private includeOf(tokens: readonly Token[], span: Span): Include {
    const written = spelling(tokens[0]?.kind === 'name' ? this.macros.expand(tokens) : tokens);
    const [, local, system] = /^(?:"(.+?)"|<(.+?)>)/.exec(written) ?? fail(span, 'expected "file" or <header>');
    return { name: local ?? system, system: local === undefined, span };
  }
}

/** A file that has been preprocessed says where each system header begins and ends. Ours are read in their place. */
class LineMarkers {
  private systemDepth = 0;

  get inSystemHeader(): boolean {
    return this.systemDepth > 0;
  }

  /** The names by which a header that begins here may have been included. */
  follow([file, ...rest]: readonly Token[]): string[] {
    const flags = rest.map(({ text }) => text);
    if (flags.includes('2') && this.inSystemHeader) this.systemDepth--;
    if (!flags.includes('1') || !(flags.includes('3') || this.inSystemHeader)) return [];
    this.systemDepth++;
    const path = file.text.slice(1, -1).split('/');
    return ['sys', 'bits'].includes(path.at(-2) ?? '') ? [path.slice(-2).join('/')] : path.slice(-1);
  }
}
