/**
 * A program after checking and before lowering. Its expressions are already the IR's, with one addition: whatever has
 * a side effect stands in the tree as the temporary that will hold its value, and carries the effect that computes it.
 */
import type { Span } from '../../common/source';
import { type Expression, type LhsExpression, operandsOf, type VariableExpression } from '../model/expression';
import type { Model, ModelFunction } from '../model/model';
import type { Numeric } from '../model/numeric';
import type { Statement } from '../model/statement';
import type { FunctionType, Type } from '../model/type';
import type { FormalVariable, LocalVariable, Variable } from '../model/variable';

/** Variables and functions are mentioned before their indices and bodies are known, and completed in place. */
export type Draft<T> = { -readonly [K in keyof T]: T[K] };

/** A statement that has no place in a graph yet. */
export type Unplaced<S = Statement> = S extends Statement ? Omit<S, 'source' | 'target' | 'span'> : never;

/** One statement of the IR: a call, `choose`, `send`, `assert`, ... */
export interface Action {
  readonly kind: 'action';
  readonly operands: readonly Expression[];
  /** `result` gives the place for the value, and `wanted` says whether anything uses it. */
  readonly statement: (operands: readonly Expression[], result: () => LhsExpression, wanted: boolean) => Unplaced;
}

export interface Assign {
  readonly kind: 'assign';
  readonly target: LhsExpression;
  readonly value: Expression;
  /** In `+=` and its kin, stands within `value` for what the target held. */
  readonly previous: Variable | null;
  readonly postfix: boolean;
}

/** A null sender or tag is `any`. */
export interface Receive {
  readonly kind: 'receive';
  readonly target: LhsExpression;
  readonly sender: Expression | null;
  readonly tag: Expression | null;
  readonly senderTarget: LhsExpression | null;
  readonly tagTarget: LhsExpression | null;
}

/** Evaluates each operand, and has the value of the last. */
export interface Sequence {
  readonly kind: 'sequence';
  readonly operands: readonly Expression[];
}

/** Statements within an expression, as C allows. */
export interface Statements {
  readonly kind: 'statements';
  readonly body: Checked;
}

export type Effect = Action | Assign | Receive | Sequence | Statements;

export function temporary(type: Type, span: Span): LocalVariable {
  return { scope: 'local', name: '$', type, span, index: -1, escapes: false, temporary: true };
}

export function isTemporary(variable: Variable): boolean {
  return variable.scope === 'local' && variable.temporary;
}

export function reference(variable: Variable, span: Span): VariableExpression {
  return { kind: 'variable', variable, type: variable.type, span };
}

export function resultOf(effect: Effect, type: Type, span: Span): VariableExpression & { readonly effect: Effect } {
  return { ...reference(temporary(type, span), span), effect };
}

export function assign(target: LhsExpression, value: Expression, span: Span): Expression {
  return resultOf({ kind: 'assign', target, value, previous: null, postfix: false }, target.type, span);
}

export function action(
  operands: readonly Expression[],
  type: Type,
  span: Span,
  statement: Action['statement'],
): Expression {
  return resultOf({ kind: 'action', operands, statement }, type, span);
}

export function effectOf(expression: Expression): Effect | null {
  return 'effect' in expression ? (expression.effect as Effect) : null;
}

export function partsOf(expression: Expression): readonly Expression[] {
  const effect = effectOf(expression);
  if (!effect) return operandsOf(expression);
  if (effect.kind === 'assign') return [effect.target, effect.value];
  if (effect.kind === 'statements') return [];
  if (effect.kind !== 'receive') return effect.operands;
  const { target, sender, senderTarget, tag, tagTarget } = effect;
  return [target, sender, senderTarget, tag, tagTarget].filter((part) => part !== null);
}

/** An expression and everything within it, the operands of effects included. */
export function everyPart(expression: Expression): Expression[] {
  const parts = [expression];
  for (const part of parts) for (const inner of partsOf(part)) parts.push(inner);
  return parts;
}

export function mentions(expression: Expression, variable: Variable): boolean {
  return everyPart(expression).some((part) => part.kind === 'variable' && part.variable === variable);
}

type Node<Kind extends string, Parts = unknown> = Readonly<{ kind: Kind; span: Span } & Parts>;

export type Block = Node<'block', { body: readonly Checked[] }>;
export type Declare = Node<'declare', { variable: Variable; value: Expression | null }>;
export type Loop = Node<'while' | 'do' | 'for', { condition: Expression; step: Expression | null; body: Checked }>;
export type Switch = Node<'switch', { subject: Expression; body: readonly (Checked | CaseLabel)[] }>;
/** A null value is `default`. */
export type CaseLabel = Node<'case', { value: Numeric | null }>;
export type Select = Node<
  'select',
  { branches: readonly { guard: Expression; body: Checked }[]; else: Checked | null }
>;

export interface Label {
  /** Where it is first named. */
  readonly span: Span;
  /** The locals in scope there, once it has been met. */
  variables: readonly Variable[] | null;
  jumpsBack: number;
  /** Whether the loop that those make is left when the last of them is not taken. */
  canFallOut: boolean;
  /** The branch or loop that it stands in. */
  within: object | undefined;
}

/** `variables` are the locals in scope. */
export type Goto = Node<'goto', { label: Label; variables: readonly Variable[] }>;

export type Checked =
  | Block
  | Node<'declaration', { parts: readonly Checked[] }>
  | Declare
  | Node<'evaluate', { expression: Expression }>
  | Node<'if', { condition: Expression; then: Checked; else: Checked | null }>
  | Loop
  | Switch
  | Node<'break' | 'continue'>
  | Node<'return', { value: Expression | null }>
  | Node<'await', { condition: Expression }>
  | Node<'atomic', { body: Block }>
  | Select
  | Node<'label', { label: Label; body: Checked }>
  | Goto
  | Node<'restricted', { region: Region; body: Checked }>;

/** Code that runs as one step, or outside any process, and so may not do everything. */
export type Region = 'atomic' | 'guard' | 'property' | 'initializer' | 'assumption';

export interface Parameter {
  /** A local, if its address is taken. */
  readonly variable: FormalVariable | LocalVariable;
  /** Computes the run-time lengths in its type. */
  readonly lengths: readonly Checked[];
}

export interface Routine {
  readonly function: Draft<ModelFunction>;
  readonly parameters: readonly Parameter[];
  /** Runs before the body, as part of no source statement. */
  readonly preamble?: Checked;
  readonly body: Block;
  /** The lives of its variables do not end when it returns. */
  readonly keepsLocals?: boolean;
}

/** Lowering adds the rest. */
export function draftFunction(name: string, type: FunctionType, span: Span): Draft<ModelFunction> {
  return { name, type, span } as Draft<ModelFunction>;
}

export interface CheckedProgram extends Omit<Model, 'functions'> {
  readonly routines: readonly Routine[];
}

export function evaluate(expression: Expression): Checked {
  return { kind: 'evaluate', expression, span: expression.span };
}
