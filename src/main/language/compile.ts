/** Source to model: parse, resolve names and check types, lower. */
import type { ProgramOptions } from '../../common/options';
import { isC, type SourceFile } from '../../common/source';
import type { Model } from '../model/model';
import { checkC, withPoolOf } from './c/compile';
import { fromDisk, fromSources } from './c/sources';
import { ProgramChecker } from './check/program';
import { type Scope, Unit } from './check/scope';
import type { CheckedProgram } from './checked';
import { lowerProgram } from './lower/program';
import { SourceText } from './source-text';
import { parseProgram } from './syntax/parse';

export { CompileError } from './compile-error';

/** The top-level scope of each model, for watch expressions. */
export const topScopes = new WeakMap<Model, Scope>();

function checkMiniMp(
  source: SourceText,
  overrides: Partial<ProgramOptions>,
): { checked: CheckedProgram; scope: Scope } {
  const unit = new Unit(source);
  const checker = new ProgramChecker(unit, parseProgram(source), overrides);
  const checked = checker.check();
  return { checked: checked as CheckedProgram, scope: checker.scope };
}

/**
 * Throws a `CompileError`. Compiling the model's sources with its options gives the same model. Given one C file, it
 * reads what that includes from the disk; given a model's sources, it reads nothing.
 */
export function compile(program: SourceFile | readonly SourceFile[], overrides: Partial<ProgramOptions> = {}): Model {
  const { name, text, path } = 'text' in program ? program : program[0];
  const source = new SourceText({ name, text });
  const { checked, scope } = isC(name)
    ? checkC(source, 'text' in program ? fromDisk(path) : fromSources(program), overrides)
    : checkMiniMp(source, overrides);
  scope.unit.diagnostics.throwIfAny();
  const model = lowerProgram(checked, scope.unit);
  scope.unit.sealed = true;
  topScopes.set(model, scope);
  return model;
}

/** What compiling a C program again with this option would give. */
export function withThreads(model: Model, threads: number): Model {
  const resized = withPoolOf(model, threads);
  topScopes.set(resized, topScopes.get(model)!);
  return resized;
}
