import type { Expression } from '../../model/expression';
import type { LocalVariable } from '../../model/variable';
import type * as ast from '../ast';
import { laidOut } from '../c/check/alignment';
import { holdsUnion } from '../c/check/objects';
import type { Checked } from '../checked';
import { fail } from '../compile-error';
import { declaredType, initialValue } from './initializers';
import type { Meaning, Scope } from './scope';
import { defineTagsOf } from './tags';
import { layoutOf } from './type-rules';
import { isConst, resolveType } from './types';

export function localDeclaration(scope: Scope, node: ast.Declaration): Checked {
  const { diagnostics } = scope.unit;
  const { storage, span } = node;
  const { c } = scope.unit;
  if (storage && storage !== 'typedef' && !c) {
    diagnostics.report(span, `a ${storage} variable cannot be declared in a function; move it to the top level`);
  }
  for (const complete of defineTagsOf(scope, node)) diagnostics.attempt(complete);
  const parts = node.declarators.flatMap((declarator) => {
    // A prototype says nothing new, since every function is visible everywhere.
    if (storage !== 'typedef' && declarator.type.kind === 'function') return [];
    if (storage === 'extern') return [];
    if (isAlias(declarator)) {
      scope.aliases.set(declarator.name.text, declarator.initializer as ast.Expression);
      return [];
    }
    if (c && storage && storage !== 'typedef') {
      const meaning = scope.unit.lazy(declarator.name, () => c.staticMeaning(scope, { storage, declarator }));
      scope.bind(declarator.name, meaning);
      diagnostics.attempt(meaning);
      return [];
    }
    return diagnostics.attempt(() => declare(scope, declarator, storage === 'typedef')) ?? [];
  });
  return { kind: 'declaration', parts, span };
}

/** `__auto_type $p = &v`, or `&v.field`, in a macro of the C library. */
function isAlias({ name, type, initializer }: ast.Declarator): boolean {
  if (type.kind !== 'inferred' || !name.text.startsWith('$') || initializer?.kind !== 'unary') return false;
  const { operator, operand } = initializer;
  let whole = operand;
  while (whole.kind === 'field' && !whole.arrow) whole = whole.record;
  return operator === 'addressOf' && whole.kind === 'name' && !whole.text.startsWith('$');
}

export function typedefMeaning(
  scope: Scope,
  { type, initializer, layouts }: ast.Declarator,
  kept?: Checked[],
): Meaning {
  if (initializer) fail(initializer.span, 'a typedef cannot have a value');
  return { kind: 'type', type: laidOut(scope, resolveType(scope, type, kept), layouts) };
}

function declare(scope: Scope, declarator: ast.Declarator, isTypedef: boolean): Checked[] {
  const { name, initializer, span } = declarator;
  const kept: Checked[] = [];
  let value: Expression | null = null;
  const resolve = scope.unit.lazy(name, (): Meaning => {
    if (isTypedef) return typedefMeaning(scope, declarator, kept);
    const declared = declaredType(scope, declarator, kept);
    const escapes = layoutOf(declared.type, span).synchronizer !== null || holdsUnion(declared.type, span);
    const variable: LocalVariable = {
      scope: 'local',
      name: name.text,
      type: declared.type,
      span: name.span,
      index: -1,
      escapes,
      temporary: false,
    };
    value = declared.value;
    return { kind: 'variable', variable };
  });
  // As in C, the name is in scope in its initializer but not in its type.
  scope.unit.diagnostics.attempt(resolve);
  scope.bind(name, resolve, isTypedef);
  const meaning = resolve();
  if (meaning.kind !== 'variable') return kept;
  const { variable } = meaning;
  value ??= initializer && initialValue(scope, initializer, variable.type);
  if (isConst(declarator.type)) {
    if (!value && !scope.unit.c) fail(name.span, `'${name.text}' is const, so it needs a value`);
    scope.unit.constants.set(variable, value?.kind === 'literal' ? value : null);
  }
  return [...kept, { kind: 'declare', variable, value, span }];
}
