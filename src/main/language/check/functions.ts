import type { Property } from '../../model/model';
import type * as ast from '../ast';
import { type Checked, draftFunction, type Routine } from '../checked';
import { fail } from '../compile-error';
import { claim } from './expressions';
import type { Scope } from './scope';
import { blockIn } from './statements';
import { booleanType, quote, sameType } from './type-rules';
import { checkPassable, resolveType, signature } from './types';

/** Binds the function's name, and returns the work of checking its body. */
export function declareFunction(global: Scope, node: ast.FunctionDefinition): () => Routine {
  const header = global.unit.lazy(node.name, () => {
    const scope = global.nested(node.span, true);
    const { type, parameters } = signature(scope, node.type);
    return { scope, parameters, draft: draftFunction(node.name.text, type, node.span) };
  });
  global.bind(node.name, () => ({ kind: 'function', function: header().draft }));
  return () => {
    const { scope, parameters, draft } = header();
    checkPassable(node.type, draft.type);
    const body = blockIn({ scope, result: draft.type.result, canBreak: false, canContinue: false }, node.body);
    return { function: draft, parameters, body };
  };
}

/** Call it once every definition is bound. */
export function checkPrototype(scope: Scope, name: ast.Name, node: ast.FunctionType): void {
  const defined = scope.bindings.get(name.text);
  if (!defined) {
    scope.bind(name, () => fail(name.span, `'${name.text}' is used, but has no body`));
    return;
  }
  const meaning = scope.lookUp(name);
  const declared = resolveType(scope, node);
  if (meaning?.kind !== 'function' || declared.kind !== 'function') {
    fail(name.span, `'${name.text}' is declared as something else too`);
  }
  const { type } = meaning.function;
  // As in C, `int f();` says nothing about the parameters.
  if (!sameType(node.parameters.length === 0 ? { ...declared, parameters: type.parameters } : declared, type)) {
    fail(name.span, `'${name.text}' is defined on line ${defined.span?.line} as ${quote(type)}`);
  }
}

export function checkProperty(scope: Scope, node: ast.Property): { property: Property; routine: Routine } {
  const { kind, span } = node;
  const value = claim(scope, node.condition);
  const test = draftFunction(`$${kind}`, { kind: 'function', parameters: [], result: booleanType }, span);
  const body: Checked = { kind: 'restricted', region: 'property', body: { kind: 'return', value, span }, span };
  return {
    property: { kind, test, text: scope.unit.source.excerpt(node.condition.span), span },
    routine: { function: test, parameters: [], body: { kind: 'block', body: [body], span } },
  };
}
