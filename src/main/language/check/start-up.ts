/** The code that gives the variables of the top level their first values. */
import type { Span } from '../../../common/source';
import type { Expression } from '../../model/expression';
import type { Model } from '../../model/model';
import type { Variable } from '../../model/variable';
import { action, assign, type Checked, draftFunction, evaluate, everyPart, reference, type Routine } from '../checked';
import { type Global, isInput } from './globals';
import { Mentions } from './mentions';
import { procedureType } from './processes';
import type { Scope } from './scope';
import { runTimeLengths, voidType } from './type-rules';

/** Numbers the variables, and adds the routines that start their lives. */
export function startUpRoutines(
  scope: Scope,
  found: readonly Global[],
  routines: Routine[],
  start: Span,
): Pick<Model, 'sharedVariables' | 'processVariables' | 'initializer' | 'prologue'> {
  const globals = found.toSorted((a, b) => a.span.from - b.span.from);
  const [initializer, prologue] = (['shared', 'process'] as const).map((kind) => {
    const own = globals.filter(({ variable }) => variable.scope === kind);
    own.forEach(({ variable }, index) => (variable.index = index));
    const draft = draftFunction(kind === 'shared' ? '$initializer' : '$prologue', procedureType, start);
    routines.push({
      function: draft,
      parameters: [],
      body: { kind: 'block', body: initialization(scope, own, routines), span: start },
    });
    return draft;
  });
  const variables = globals.map(({ variable }) => variable);
  return {
    sharedVariables: variables.filter((variable) => variable.scope === 'shared'),
    processVariables: variables.filter((variable) => variable.scope === 'process'),
    initializer,
    prologue,
  };
}

/**
 * Declares the variables and gives them their values, each after those that it mentions, in the functions that it calls
 * too. An input's assumption comes before any array whose length it bounds.
 */
function initialization(scope: Scope, globals: readonly Global[], routines: readonly Routine[]): Checked[] {
  const { diagnostics, depth } = scope.unit;
  const code: Checked[] = [];
  const waiting = new Map<Variable, Global>(globals.map((global) => [global.variable, global]));
  const declared = new Set<Variable>();
  const values = new Map(
    globals.map(({ variable, value }): [Variable, Expression | null] => [variable, diagnostics.attempt(value)]),
  );
  // In C, a function in an initial value is only an address.
  const mentions = new Mentions(scope.unit.c ? [] : routines, (variable) => values.get(variable) ?? null);

  const completeMentioned = (expressions: Expression[]): void => {
    for (const part of expressions.flatMap(everyPart)) if (part.kind === 'variable') complete(part.variable);
  };
  const declare = ({ variable, span }: Global): void => {
    if (declared.has(variable)) return;
    completeMentioned(runTimeLengths(variable.type));
    if (!declared.has(variable)) code.push({ kind: 'declare', variable, value: null, span });
    declared.add(variable);
  };
  const complete = (variable: Variable): void => {
    const global = waiting.get(variable);
    if (!global) return;
    depth.within(global.span, () => {
      declare(global);
      const value = waiting.delete(variable) ? values.get(variable) : null;
      if (!value) return;
      completeMentioned([value]);
      mentions.usedByCalls(variable).forEach(complete);
      code.push(firstValue(global, value));
    });
  };

  const inputs = globals.filter(({ variable }) => isInput(variable));
  const steps = [
    ...inputs.filter(({ variable }) => runTimeLengths(variable.type).length === 0).map((input) => () => declare(input)),
    ...inputs.map((input) => () => complete(input.variable)),
    ...globals.map((global) => () => declare(global)),
    ...globals.map((global) => () => complete(global.variable)),
  ];
  for (const step of steps) diagnostics.attempt(step);
  return code;
}

function firstValue({ variable, span }: Global, value: Expression): Checked {
  if (isInput(variable)) {
    const assumption = action([value], voidType, value.span, ([holds]) => ({ kind: 'assume', condition: holds }));
    return { kind: 'restricted', region: 'assumption', body: evaluate(assumption), span };
  }
  const body = evaluate(assign(reference(variable, span), value, span));
  return variable.scope === 'shared' ? { kind: 'restricted', region: 'initializer', body, span } : body;
}
