/** Checks a file in two passes: the first binds every top-level name, and the second works out what each means. */
import type { ProgramOptions } from '../../../common/options';
import type { Span } from '../../../common/source';
import type { Expression } from '../../model/expression';
import type { Property } from '../../model/model';
import type { Type } from '../../model/type';
import type * as ast from '../ast';
import { type CheckedProgram, type Routine } from '../checked';
import { fail } from '../compile-error';
import { type Pragma, readPragma, resolveOptions } from '../options';
import { literal } from './constants';
import { checkProperty, checkPrototype, declareFunction } from './functions';
import { type Global, globalMeaning, isInput } from './globals';
import { typedefMeaning } from './locals';
import { checkOverrides } from './overrides';
import { type DeclaredFamily, declareFamily, familyOfMain, numberProcesses, processRoutine } from './processes';
import { type Meaning, Scope, type Unit } from './scope';
import { startUpRoutines } from './start-up';
import { defineTags, defineTagsOf } from './tags';
import { booleanType, intType, realType, voidType } from './type-rules';

const namedTypes: Record<string, Type> = {
  real: realType,
  boolean: booleanType,
  bool: booleanType,
  mutex: { kind: 'mutex' },
  cond: { kind: 'cond' },
  semaphore: { kind: 'semaphore' },
};

export class ProgramChecker {
  /** The top level. */
  readonly scope: Scope;
  /** The names that `-D` can override. */
  readonly constants: string[] = [];
  private readonly start: Span;
  private readonly pragma: Pragma = {};
  private readonly globals: Global[] = [];
  private readonly families: DeclaredFamily[] = [];
  private readonly routines: Routine[] = [];
  private readonly properties: Property[] = [];
  private readonly prototypes: (() => void)[] = [];
  private readonly secondPass: (() => unknown)[] = [];

  constructor(
    private readonly unit: Unit,
    private readonly program: ast.Program,
    private readonly overrides: Partial<ProgramOptions>,
  ) {
    this.start = unit.source.span(0, 0);
    this.scope = this.builtInScope();
  }

  /** Errors are left in the unit's diagnostics. The result is null if they prevent one. */
  check(): CheckedProgram | null {
    const { scope, unit, start } = this;
    const { diagnostics } = unit;
    for (const item of this.program.items) diagnostics.attempt(() => this.bindItem(item));
    diagnostics.attempt(() => this.findMain());
    for (const work of [...this.prototypes, ...this.secondPass]) diagnostics.attempt(work);

    const startUp = startUpRoutines(scope, this.globals, this.routines, start);

    return diagnostics.attempt(() => {
      const processes = numberProcesses(this.families, start);
      const np = this.countStarted(processes.filter(({ family }) => !family.thread).length, processes.length);
      const options = resolveOptions(np, this.pragma, this.overrides);
      if (diagnostics.empty)
        checkOverrides(scope, options, startUp.sharedVariables.filter(isInput), this.constants, start);
      return {
        name: unit.source.file.name.replace(/^.*[\\/]/s, '').replace(/\.mmp$/i, ''),
        language: 'minimp',
        sources: [unit.source.file],
        options,
        ...startUp,
        families: this.families.map(({ family }) => family()),
        processes,
        properties: this.properties,
        routines: this.routines,
      };
    });
  }

  /** The program may reuse the names of types, but not those of values. */
  private builtInScope(): Scope {
    const { unit, start } = this;
    const types = new Scope(unit, null, null, false);
    for (const [name, type] of Object.entries(namedTypes)) {
      types.bindings.set(name, { name, span: null, isType: true, meaning: () => ({ kind: 'type', type }) });
    }
    const values: Record<string, () => Expression> = {
      true: () => literal(true, booleanType, start),
      false: () => literal(false, booleanType, start),
      NULL: () => literal(0, types.pointerTo(voidType), start),
      PID: () => ({ kind: 'pid', type: intType, span: start }),
      NPROCS: unit.lazy({ text: 'NPROCS', span: start }, () =>
        literal(
          this.families.reduce((count, { family }) => count + family().size, 0),
          intType,
          start,
        ),
      ),
    };
    const scope = new Scope(unit, types, null, false);
    for (const [name, value] of Object.entries(values)) {
      scope.bindings.set(name, {
        name,
        span: null,
        isType: false,
        meaning: () => ({ kind: 'constant', value: value() }),
      });
    }
    return scope;
  }

  private bindItem(item: ast.Item): void {
    const { scope, secondPass } = this;
    if (item.kind === 'directive') {
      Object.assign(this.pragma, readPragma(item));
    } else if (item.kind === 'declaration') {
      for (const complete of defineTagsOf(scope, item)) secondPass.push(complete);
      for (const declarator of item.declarators) this.bindDeclarator(item.storage, declarator);
    } else if (item.kind === 'function') {
      for (const complete of defineTags(scope, item.base)) secondPass.push(complete);
      const routine = declareFunction(scope, item);
      secondPass.push(() => this.routines.push(routine()));
    } else if (item.kind === 'process') {
      const declared = declareFamily(scope, item);
      this.families.push(declared);
      secondPass.push(() => this.routines.push(processRoutine(scope, item, declared.family().main)));
    } else if (item.kind !== 'staticAssertion') {
      secondPass.push(() => {
        const { property, routine } = checkProperty(scope, item);
        this.properties.push(property);
        this.routines.push(routine);
      });
    }
  }

  private bindDeclarator(storage: ast.Storage | null, declarator: ast.Declarator): void {
    const { scope } = this;
    const { name, type } = declarator;
    if (storage !== 'typedef' && type.kind === 'function') {
      this.prototypes.push(() => checkPrototype(scope, name, type));
      return;
    }
    const { defines = {} } = this.overrides;
    const define = Object.hasOwn(defines, name.text) ? defines[name.text] : undefined;
    const meaning = this.unit.lazy(name, (): Meaning => {
      if (storage === 'typedef') return typedefMeaning(scope, declarator);
      return globalMeaning(scope, storage, declarator, define, this.globals);
    });
    scope.bind(name, meaning, storage === 'typedef');
    this.secondPass.push(() => meaning().kind === 'constant' && this.constants.push(name.text));
  }

  private findMain(): void {
    const { items, mentionsPid } = this.program;
    if (items.some((item) => item.kind === 'process' && !item.thread)) {
      const main = items.find((item) => item.kind === 'function' && item.name.text === 'main');
      if (main) fail(main.span, "a file with a 'process' cannot have a 'main' too; make it a process of its own");
      return;
    }
    const np = this.overrides.np ?? this.pragma.np ?? (mentionsPid ? 2 : 1);
    const family = familyOfMain(this.scope, np, this.start);
    this.unit.mainFamily = family;
    this.families.unshift({ family, single: false });
  }

  /** A file that declares its processes fixes `np`. A request may count the threads or not. */
  private countStarted(started: number, all: number): number {
    const asked = this.overrides.np ?? this.pragma.np;
    if (asked !== undefined && asked !== started && asked !== all) {
      fail(
        this.start,
        `np=${asked} does not apply: this file declares its own ${started} process${started === 1 ? '' : 'es'}`,
      );
    }
    return started;
  }
}
