/** Reads a C program's own files, with their includes and macros, into syntax. */
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, posix, resolve } from 'node:path';
import { limits } from '../../../common/limits';
import type { ProgramOptions } from '../../../common/options';
import type { SourceFile, Span } from '../../../common/source';
import type * as ast from '../ast';
import { SourceText } from '../source-text';
import { refuseUnreadable } from '../syntax/parse';
import { Library } from './library';
import { type Macro, readMacro } from './preprocess/macros';
import { type Include, Preprocessor } from './preprocess/preprocessor';
import { tokensOf } from './preprocess/tokens';
import { parseItems, parseWatch } from './syntax/parse';

/** Gives the file that a program includes, if there is one of that name. */
export type Open = (name: string) => SourceFile | undefined;

/** Names count from the folder of `origin`, or else from the working folder. */
export function fromDisk(origin?: string | null): Open {
  return (name) => {
    const path = resolve(origin ? dirname(origin) : '.', name);
    try {
      const stats = statSync(path);
      const readable = stats.isFile() && stats.size <= 3 * limits.sourceCharacters;
      return readable ? { name, text: readFileSync(path, 'utf8') } : undefined;
    } catch {
      return undefined;
    }
  };
}

export function fromSources(sources: readonly SourceFile[]): Open {
  return (name) => sources.find((source) => source.name === name);
}

function argumentsHeader(words: readonly string[]): string {
  const arrays = words.map((word, i) => `$shared char $argument${i}[] = {${[...Buffer.from(word), 0].join()}};`);
  const names = words.map((_, i) => `$argument${i}`);
  return `${arrays.join('\n')}\nenum { $argc = ${words.length} };\n$shared char *$argv[] = {${names.join()}, 0};\n`;
}

export class ProgramSources {
  readonly library: Library;
  /** The program's own file first. */
  readonly texts = new Map<string, SourceText>();
  readonly items: readonly ast.Item[];
  /** Every name in the program's text, before or after its macros are expanded. */
  readonly mentioned: ReadonlySet<string>;
  private readonly preprocessor = new Preprocessor({ find: (include) => this.find(include) });
  private readonly included = new Set<Macro>();
  private readonly typeNames: Set<string>;

  constructor(
    main: SourceText,
    private readonly openFile: Open,
    private readonly options: Partial<ProgramOptions>,
  ) {
    const start = main.span(0, 0);
    const programName = basename(main.file.name.replaceAll('\\', '/')).replace(/\.\w+$/, '');
    this.library = new Library({ 'arguments.h': argumentsHeader([programName, ...(options.arguments ?? [])]) });
    this.includeFromLibrary('runtime.h', start);
    for (const [name, value] of Object.entries(options.defines ?? {})) this.define(`${name} ${value}`, start);
    this.texts.set(main.file.name, main);
    refuseUnreadable(main);
    this.preprocessor.read(main);
    const tokens = this.preprocessor.output;
    this.mentioned = new Set([...tokens, ...this.preprocessor.written].map(({ text }) => text));
    this.typeNames = new Set(this.library.typeNames);
    this.items = parseItems(tokens, this.typeNames, start);
  }

  get pragmas(): readonly ast.Directive[] {
    return this.preprocessor.pragmas;
  }

  /** The macros of which the program asks whether they are defined. */
  get tested(): ReadonlySet<string> {
    return this.preprocessor.macros.tested;
  }

  get macros(): Iterable<Macro> {
    return this.preprocessor.macros.table.values();
  }

  /** With the macros and type names that hold at the end of the program. */
  parseExpression(source: SourceText): ast.Expression {
    const span = source.span(0, source.text.length);
    return parseWatch(this.preprocessor.macros.expand(tokensOf(source.text, span)), this.typeNames, span);
  }

  private define(text: string, span: Span): void {
    this.preprocessor.macros.define(readMacro(tokensOf(text, span), span));
  }

  private find({ name, system, span }: Include): (() => void) | null {
    const folders = [
      ...(system ? [] : [posix.dirname(span.file.replaceAll('\\', '/'))]),
      ...(this.options.includePaths ?? []),
    ];
    const fromLibrary = this.library.has(name) ? (): void => this.includeFromLibrary(name, span) : null;
    // -I often names a real MPI's or C library's folder, whose headers have no bodies.
    if (system && fromLibrary) return fromLibrary;
    for (const folder of folders) {
      const source = this.open(posix.isAbsolute(name) ? name : posix.join(folder.replaceAll('\\', '/'), name));
      if (!source) continue;
      return () => {
        this.texts.set(source.file.name, source);
        this.preprocessor.read(source);
      };
    }
    return fromLibrary;
  }

  private open(path: string): SourceText | undefined {
    if (this.texts.has(path)) return this.texts.get(path);
    const file = this.openFile(path);
    const source = file && new SourceText(file);
    if (source) refuseUnreadable(source);
    return source;
  }

  private includeFromLibrary(header: string, span: Span): void {
    const { macros } = this.preprocessor;
    for (const macro of this.library.include(header)) {
      if (!this.included.has(macro) || macro.name === 'assert') macros.define(macro);
      this.included.add(macro);
    }
    if (header === 'assert.h' && macros.isDefined('NDEBUG')) this.define('assert(...) ((void)0)', span);
  }
}
