/** Which variables of the top level an initial value uses through the functions that it calls. */
import type { Expression } from '../../model/expression';
import type { ModelFunction } from '../../model/model';
import type { Variable } from '../../model/variable';
import { type CaseLabel, type Checked, everyPart, type Routine } from '../checked';

type Named = Variable | ModelFunction;

function expressionsIn(node: Checked | CaseLabel | null): Expression[] {
  switch (node?.kind) {
    case 'block':
      return node.body.flatMap(expressionsIn);
    case 'declaration':
      return node.parts.flatMap(expressionsIn);
    case 'declare':
    case 'return':
      return node.value ? [node.value] : [];
    case 'evaluate':
      return [node.expression];
    case 'if':
      return [node.condition, ...[node.then, node.else].flatMap(expressionsIn)];
    case 'while':
    case 'do':
    case 'for':
      return [node.condition, ...(node.step ? [node.step] : []), ...expressionsIn(node.body)];
    case 'switch':
      return [node.subject, ...node.body.flatMap(expressionsIn)];
    case 'await':
      return [node.condition];
    case 'select':
      return [
        ...node.branches.flatMap(({ guard, body }) => [guard, ...expressionsIn(body)]),
        ...expressionsIn(node.else),
      ];
    case 'atomic':
    case 'label':
    case 'restricted':
      return expressionsIn(node.body);
    default:
      return [];
  }
}

function namedIn(expressions: readonly Expression[]): Named[] {
  return expressions
    .flatMap(everyPart)
    .flatMap((part): Named[] =>
      part.kind === 'variable' ? [part.variable] : part.kind === 'function' ? [part.function] : [],
    );
}

export class Mentions {
  private readonly named = new Map<Named, readonly Named[]>();
  private readonly bodies: ReadonlyMap<Named, Checked>;

  constructor(
    routines: readonly Routine[],
    private readonly valueOf: (variable: Variable) => Expression | null,
  ) {
    this.bodies = new Map(routines.map((routine) => [routine.function, routine.body]));
  }

  /** Those that can get their values first, since they do not need the variable's own in turn. */
  usedByCalls(variable: Variable): Variable[] {
    const functions = this.namedBy(variable).filter((named) => this.bodies.has(named));
    const used = [...this.reached(functions, (named) => this.bodies.has(named))].filter((named) => 'scope' in named);
    return used.filter((other) => !this.reached([other], () => true).has(variable));
  }

  private namedBy(subject: Named): readonly Named[] {
    if (!this.named.has(subject)) {
      const value = 'scope' in subject ? this.valueOf(subject) : null;
      this.named.set(subject, namedIn(value ? [value] : expressionsIn(this.bodies.get(subject) ?? null)));
    }
    return this.named.get(subject)!;
  }

  private reached(from: readonly Named[], passes: (named: Named) => boolean): Set<Named> {
    const reached = new Set(from);
    for (const named of reached) if (passes(named)) for (const next of this.namedBy(named)) reached.add(next);
    return reached;
  }
}
