/** The variables and constants of the top level. */
import type { Span } from '../../../common/source';
import type { Expression } from '../../model/expression';
import type { ProcessVariable, SharedVariable, Variable } from '../../model/variable';
import type * as ast from '../ast';
import { type Draft, everyPart } from '../checked';
import { fail } from '../compile-error';
import { claim } from './expressions';
import { declaredType, initialValue } from './initializers';
import { overriddenValue } from './overrides';
import type { Meaning, Scope } from './scope';
import { isArithmetic, layoutOf, runTimeLengths } from './type-rules';
import { isConst } from './types';

export interface Global {
  readonly variable: Draft<SharedVariable | ProcessVariable>;
  readonly span: Span;
  /** The initial value or, for an input, the assumption. */
  readonly value: () => Expression | null;
}

export function isInput(variable: Variable): boolean {
  return variable.scope === 'shared' && variable.role === 'input';
}

/** A constant, or else a variable that is added to `globals`. */
export function globalMeaning(
  scope: Scope,
  storage: ast.Storage | null,
  declarator: ast.Declarator,
  define: string | undefined,
  globals: Global[],
): Meaning {
  const { name, initializer, span } = declarator;
  const constant = isConst(declarator.type) && storage !== 'input';
  const declared = declaredType(scope, storage === 'input' ? { ...declarator, initializer: null } : declarator);
  const { type } = declared;
  const check = (): Expression | null => {
    if (declared.value || !initializer) return declared.value;
    return storage === 'input' && initializer.kind !== 'list'
      ? claim(scope, initializer)
      : initialValue(scope, initializer, type);
  };
  const known = constant ? (check() ?? fail(name.span, `'${name.text}' is const, so it needs a value`)) : null;
  const isShared = storage === 'shared' || storage === 'input' || storage === 'output';
  if (known?.kind === 'literal' && isArithmetic(type) && !isShared) {
    return { kind: 'constant', value: define === undefined ? known : overriddenValue(scope, name, define, type) };
  }

  const layout = layoutOf(type, span);
  if (isShared && storage !== 'shared' && (layout.synchronizer || layout.holdsPointer)) {
    fail(name.span, `an ${storage} cannot hold a ${layout.synchronizer?.kind ?? 'pointer'}`);
  }
  if (
    isShared &&
    runTimeLengths(type)
      .flatMap(everyPart)
      .some((part) => part.kind === 'pid')
  ) {
    fail(name.span, 'the length of a shared array cannot depend on PID');
  }
  const common = { name: name.text, type, span: name.span, index: -1 };
  const variable: Global['variable'] = isShared
    ? { ...common, scope: 'shared', role: storage === 'shared' ? 'general' : storage }
    : { ...common, scope: 'process', escapes: layout.synchronizer !== null };
  if (known) {
    const isTable = everyPart(known).every((part) => part.kind === 'literal' || part.kind === 'aggregate');
    scope.unit.constants.set(variable, isTable && !isShared ? known : null);
  }
  globals.push({ variable, span, value: () => known ?? check() });
  return { kind: 'variable', variable };
}
