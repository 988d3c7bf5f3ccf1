/**
 * Gives the top-level names of a C program and of the library their meanings. Nothing is checked until `$main` can
 * reach it: naming a function or variable puts its body or initial value on a list of work.
 */
import type { Span } from '../../../../common/source';
import type { ModelFunction } from '../../../model/model';
import type { FunctionType, Type } from '../../../model/type';
import type { SharedVariable, Variable } from '../../../model/variable';
import type { Expression } from '../../../model/expression';
import type * as ast from '../../ast';
import { constantInteger } from '../../check/expressions';
import type { Global } from '../../check/globals';
import { declaredType, initialValue } from '../../check/initializers';
import { typedefMeaning } from '../../check/locals';
import { type Meaning, Scope, type Unit } from '../../check/scope';
import { blockIn } from '../../check/statements';
import { defineTags, defineTagsOf } from '../../check/tags';
import { isConst, resolveType, signature } from '../../check/types';
import { type Block, draftFunction, evaluate, type Label, type Routine } from '../../checked';
import { fail } from '../../compile-error';
import { systemHeaderOf } from '../library';
import type { ProgramSources } from '../sources';
import { intType } from './arithmetic';
import { call } from './expressions';
import { LibraryScope } from './library-scope';
import { holdsUnion, stringLiteral } from './objects';

interface Declared {
  readonly storage: ast.Storage | null;
  readonly declarator: ast.Declarator;
}

export class Linker {
  readonly library: LibraryScope;
  readonly top: Scope;
  readonly routines: Routine[] = [];
  readonly globals: Global[] = [];
  readonly strings = new Map<string, SharedVariable>();
  readonly compoundLiterals = new WeakSet<Expression>();
  readonly mentioned: ReadonlySet<string>;
  /** Whether the program can create a thread. */
  spawns = false;
  private readonly work: (() => unknown)[] = [];
  private readonly missing = new Map<string, ModelFunction>();

  /** With `ranked`, each process has its own global variables. */
  constructor(
    private readonly unit: Unit,
    readonly sources: ProgramSources,
    private readonly ranked: boolean,
    /** Whether a store to an `_Atomic` object must wait for a store buffer. */
    readonly buffersStores: boolean,
  ) {
    this.library = new LibraryScope(unit, sources.library, (items) => this.bind(this.library, items));
    this.top = new Scope(unit, this.library, null, false);
    this.mentioned = sources.mentioned;
  }

  bindAll(): void {
    this.library.bindEntries();
    this.bind(this.top, this.sources.items);
  }

  finish(): void {
    for (const work of this.work) this.unit.diagnostics.attempt(work);
    this.work.length = 0;
  }

  isDeclared(name: string): boolean {
    return this.top.bindings.has(name) || this.library.bindings.has(name);
  }

  addGlobal(name: string, type: Type, storage: ast.Storage | null, span: Span, value: Global['value']): Variable {
    if (this.unit.sealed) fail(span, `the program never uses '${name}'`);
    const common = { name, type, span, index: -1 };
    const isShared = storage === 'shared' || (storage !== 'thread' && !this.ranked);
    const variable: Global['variable'] = isShared
      ? { ...common, scope: 'shared', role: 'general' }
      : { ...common, scope: 'process', escapes: holdsUnion(type, span) };
    let known: Expression | null = null;
    this.work.push(() => (known = value()));
    this.globals.push({ variable, span, value: () => known });
    return variable;
  }

  /** A variable that lasts as long as the program, whether it is declared in a function or not. */
  staticMeaning(scope: Scope, { storage, declarator }: Declared): Meaning {
    const { name, initializer } = declarator;
    const outside = new Scope(this.unit, scope, null, false);
    const { type, value } = declaredType(outside, declarator);
    const initial = (): Expression | null => value ?? (initializer && initialValue(outside, initializer, type));
    const known =
      isConst(declarator.type) && type.kind !== 'array' && type.kind !== 'record' && type.kind !== 'pointer'
        ? initial()
        : null;
    const variable = this.addGlobal(name.text, type, storage, name.span, () => known ?? initial());
    if (isConst(declarator.type)) this.unit.constants.set(variable, known);
    return { kind: 'variable', variable };
  }

  /** Stands for a function that neither the program nor the library defines. It is an error to call it. */
  functionWithoutBody({ text, span: use }: ast.Name, declared: FunctionType | null): ModelFunction {
    if (this.missing.has(text)) return this.missing.get(text)!;
    if (text.startsWith('$')) this.library.unknown('name', { text, span: use });
    const span = this.sources.library.texts[0].span(0, 0);
    const type: FunctionType = {
      kind: 'function',
      parameters: [],
      result: declared?.result ?? intType,
      unspecified: true,
    };
    const message = `the function '${text}' is not supported: the program does not define it, and nor does MiniMP's C library`;
    const refusal = call(this.library, {
      kind: 'call',
      callee: { kind: 'name', text: '$unsupported', span },
      arguments: [{ kind: 'string', text: Buffer.from(message).toString('latin1'), span }],
      span,
    });
    const draft = draftFunction(text, type, span);
    this.routines.push({ function: draft, parameters: [], body: { kind: 'block', body: [evaluate(refusal)], span } });
    this.missing.set(text, draft);
    return draft;
  }

  private bind(scope: Scope, items: readonly ast.Item[]): void {
    const declared = new Map<string, Declared[]>();
    for (const item of items) {
      if (item.kind === 'function') {
        defineTags(scope, item.base);
        const meaning = this.unit.lazy(item.name, (): Meaning => ({
          kind: 'function',
          function: this.define(scope, item),
        }));
        scope.bind(item.name, meaning);
      } else if (item.kind === 'staticAssertion') {
        this.work.push(() => checkStaticAssertion(scope, item));
      } else if (item.kind === 'declaration') {
        defineTagsOf(scope, item);
        for (const declarator of item.declarators) {
          const { text } = declarator.name;
          declared.set(text, [...(declared.get(text) ?? []), { storage: item.storage, declarator }]);
        }
      }
    }
    for (const all of declared.values()) this.bindDeclared(scope, all);
  }

  /** A name may be declared many times. The declaration that says most counts. */
  private bindDeclared(scope: Scope, all: readonly Declared[]): void {
    const [first, second] = all.filter(({ declarator }) => declarator.initializer);
    const chosen = first ?? all.findLast(({ storage }) => storage !== 'extern') ?? all[0];
    const { storage, declarator } = chosen;
    const { name } = declarator;
    if (second)
      this.unit.diagnostics.report(
        second.declarator.span,
        `'${name.text}' already has a value, from line ${name.span.line}`,
      );
    const mayBeFunction = ['function', 'name', 'typeof'].includes(declarator.type.kind);
    if (scope.bindings.has(name.text) && (mayBeFunction || storage === 'extern' || storage === 'typedef')) return;
    const meaning = this.unit.lazy(name, (): Meaning => {
      const isOfGlibc = scope === this.top && systemHeaderOf(name.text) && this.mentioned.has('__align');
      const ours = isOfGlibc ? this.library.find(name.text) : undefined;
      if (ours) return ours.meaning();
      if (storage === 'typedef') return typedefMeaning(scope, all[0].declarator);
      const isExternal = declarator.type.kind === 'function' || (storage === 'extern' && !first);
      const provided = isExternal && scope === this.top ? this.library.find(name.text) : undefined;
      if (provided) return provided.meaning();
      const type = mayBeFunction ? resolveType(scope, declarator.type) : null;
      if (type?.kind === 'function') return { kind: 'function', function: this.functionWithoutBody(name, type) };
      if (isExternal) fail(name.span, `'${name.text}' is used, but defined in no file; linking is not supported`);
      return this.staticMeaning(scope, chosen);
    });
    scope.bind(name, meaning, storage === 'typedef');
  }

  private define(outer: Scope, node: ast.FunctionDefinition): ModelFunction {
    const { name, span } = node;
    const scope = outer.nested(span, true);
    const { type, parameters } = signature(scope, node.type);
    const draft = draftFunction(name.text, type, span);
    const ownName = (): Meaning => ({ kind: 'constant', value: stringLiteral(scope, name.text, name.span) });
    for (const text of ['__func__', '__FUNCTION__', '__PRETTY_FUNCTION__']) {
      scope.bindings.set(text, { name: text, span: null, isType: false, meaning: ownName });
    }
    this.work.push(() => {
      const labels = new Map<string, Label>();
      let body: Block = blockIn({ scope, result: type.result, canBreak: false, canContinue: false, labels }, node.body);
      for (const [text, label] of labels)
        if (!label.variables) fail(label.span, `there is no label '${text}' in this function`);
      if (name.text.startsWith('__VERIFIER_atomic_') && outer === this.top) {
        body = { ...body, body: [{ kind: 'atomic', body, span: body.span }] };
      }
      // Other threads may use the variables of `main` until the program has really ended.
      this.routines.push({ function: draft, parameters, body, keepsLocals: name.text === 'main' });
    });
    return draft;
  }
}

export function checkStaticAssertion(scope: Scope, { condition, message, span }: ast.StaticAssertion): void {
  if (constantInteger(scope, condition, 'this condition') === 0) fail(span, `this static assertion fails: ${message}`);
}
