/** Finding the expressions in a checked function. */
import type { Expression, LhsExpression } from '../../../model/expression';
import type { Variable } from '../../../model/variable';
import { type Checked, effectOf, everyPart, reference, temporary, type Unplaced } from '../../checked';

function statementsIn(node: Checked): readonly Checked[] {
  switch (node.kind) {
    case 'block':
      return node.body;
    case 'declaration':
      return node.parts;
    case 'switch':
      return node.body.filter((part) => part.kind !== 'case');
    case 'if':
      return node.else ? [node.then, node.else] : [node.then];
    case 'select':
      return [...node.branches.map(({ body }) => body), ...(node.else ? [node.else] : [])];
    default:
      return 'body' in node ? [node.body] : [];
  }
}

const expressionKeys = ['expression', 'value', 'condition', 'step', 'subject'] as const;

export type ExpressionKey = (typeof expressionKeys)[number];

/** What C calls a statement's full expressions, each with the key that holds it. */
export function expressionsOf(node: Checked): [ExpressionKey, Expression][] {
  const held = node as Partial<Record<ExpressionKey, Expression | null>>;
  return expressionKeys.flatMap((key): [ExpressionKey, Expression][] => (held[key] ? [[key, held[key]]] : []));
}

export function partsIn(node: Checked): Expression[] {
  return expressionsOf(node).flatMap(([, expression]) => everyPart(expression));
}

/** A statement and then all that it holds, those within its expressions included. */
export function everyStatement(outermost: Checked): Checked[] {
  const all = [outermost];
  for (const node of all) {
    for (const inner of statementsIn(node)) all.push(inner);
    for (const effect of partsIn(node).map(effectOf)) if (effect?.kind === 'statements') all.push(effect.body);
  }
  return all;
}

/** The statement that an expression becomes, if it is a call or another action. */
export function actionOf(expression: Expression): Unplaced | null {
  const effect = effectOf(expression);
  const result = (): LhsExpression => reference(temporary(expression.type, expression.span), expression.span);
  return effect?.kind === 'action' ? effect.statement(effect.operands, result, false) : null;
}

/** What a statement assigns to whole variables of some kind, or declares them with. */
export function valuesGiven(node: Checked, isWanted: (variable: Variable) => boolean): Expression[] {
  const assigned = partsIn(node)
    .map(effectOf)
    .filter((effect) => effect?.kind === 'assign')
    .flatMap(({ target, value }) => (target.kind === 'variable' && isWanted(target.variable) ? [value] : []));
  return node.kind === 'declare' && isWanted(node.variable) && node.value ? [node.value, ...assigned] : assigned;
}
