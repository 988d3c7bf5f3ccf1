import type { Expression, QuantifierExpression } from '../../model/expression';
import type { BoundVariable } from '../../model/variable';
import type * as ast from '../ast';
import { mentions } from '../checked';
import { fail } from '../compile-error';
import { binary, literal } from './constants';
import { claim } from './expressions';
import type { Scope } from './scope';
import { booleanType, intType, quote } from './type-rules';
import { resolveType } from './types';

/** Several variables give nested quantifiers. Each takes the part of the range that needs no later variable. */
export function quantifier(outer: Scope, node: ast.Quantifier): Expression {
  const { span } = node;
  const type = resolveType(outer, node.type);
  if (type.kind !== 'int' && type.kind !== 'real') {
    fail(node.type.span, `a bound variable is 'int' or 'real', not ${quote(type)}`);
  }
  const scope = outer.nested(span);
  const variables = node.names.map((name) => {
    const variable: BoundVariable = { scope: 'bound', name: name.text, type, span: name.span, index: -1 };
    scope.bind(name, () => ({ kind: 'variable', variable }));
    return variable;
  });
  let range = node.range ? claim(scope, node.range) : literal(true, booleanType, span);
  let body = claim(scope, node.body);
  for (const variable of variables.slice(1).reverse()) {
    const all = conjunctsOf(range);
    const own = conjunction(
      all.filter((conjunct) => mentions(conjunct, variable)),
      range,
    );
    body = quantifyOver(node, variable, own, body);
    // `i < j && j < n` bounds `i` too: the range of `j` must not be empty.
    const bounds = splitRange(own, variable)?.bounds;
    const inhabited = bounds ? [binary('lessOrEqual', bounds.low, bounds.high, booleanType, span)] : [];
    range = conjunction([...all.filter((conjunct) => !mentions(conjunct, variable)), ...inhabited], range);
  }
  return quantifyOver(node, variables[0], range, body);
}

function quantifyOver(
  { kind, span }: ast.Quantifier,
  variable: BoundVariable,
  range: Expression,
  body: Expression,
): Expression {
  const quantified = { kind, variable, body, type: booleanType, span };
  // In `p != NULL && i < p->length`, the bound must not be evaluated unless the test before it holds.
  const all = conjunctsOf(range);
  const sides = all.map((conjunct) => boundFrom(conjunct, variable)?.side);
  const lastBound = Math.max(sides.indexOf('low'), sides.indexOf('high'));
  const guards = all.slice(0, Math.max(0, lastBound)).filter((conjunct) => !mentions(conjunct, variable));
  const conjuncts = all.filter((conjunct) => !guards.includes(conjunct));
  const rest = guards.length > 0 ? conjunction(conjuncts, range) : range;
  const inner: Expression = { ...quantified, range: rest, bounds: splitRange(rest, variable)?.bounds ?? null };
  if (guards.length === 0) return inner;
  const vacuous = literal(kind === 'forall', booleanType, span);
  return {
    kind: 'ifThenElse',
    condition: conjunction(guards, range),
    then: inner,
    else: vacuous,
    type: booleanType,
    span,
  };
}

function conjunctsOf(range: Expression): Expression[] {
  return range.kind === 'and' ? [...conjunctsOf(range.left), ...conjunctsOf(range.right)] : [range];
}

function conjunction(conjuncts: readonly Expression[], { span }: Expression): Expression {
  return conjuncts.reduce((all, next) => binary('and', all, next, booleanType, span), literal(true, booleanType, span));
}

function boundFrom(conjunct: Expression, variable: BoundVariable): { side: 'low' | 'high'; value: Expression } | null {
  const ascending = conjunct.kind === 'less' || conjunct.kind === 'lessOrEqual';
  if (!ascending && conjunct.kind !== 'greater' && conjunct.kind !== 'greaterOrEqual') return null;
  const mirrored = !mentions(conjunct.left, variable);
  const [subject, other] = mirrored ? [conjunct.right, conjunct.left] : [conjunct.left, conjunct.right];
  const limit = mentions(other, variable) ? null : solve(subject, other, variable);
  if (!limit) return null;
  const side = ascending === mirrored ? 'low' : 'high';
  if (conjunct.kind === 'lessOrEqual' || conjunct.kind === 'greaterOrEqual') return { side, value: limit };
  const one = literal(1, intType, limit.span);
  return { side, value: binary(side === 'low' ? 'plus' : 'minus', limit, one, intType, limit.span) };
}

/** The value of the variable at which `subject`, such as `i` or `i + 1`, reaches `limit`. */
function solve(subject: Expression, limit: Expression, variable: BoundVariable): Expression | null {
  if (subject.kind === 'variable') return subject.variable === variable ? limit : null;
  if ((subject.kind !== 'plus' && subject.kind !== 'minus') || subject.type.kind !== 'int') return null;
  const swapped = subject.kind === 'plus' && mentions(subject.right, variable);
  const [inner, offset] = swapped ? [subject.right, subject.left] : [subject.left, subject.right];
  if (inner.type.kind !== 'int' || mentions(offset, variable)) return null;
  return solve(inner, binary(subject.kind === 'plus' ? 'minus' : 'plus', limit, offset, intType, limit.span), variable);
}

/** The first lower and upper bounds among a range's conjuncts, and what else it demands. */
export function splitRange(
  range: Expression,
  variable: BoundVariable,
): { bounds: NonNullable<QuantifierExpression['bounds']>; rest: Expression } | null {
  const found: { low?: Expression; high?: Expression } = {};
  const rest = conjunctsOf(range).filter((conjunct) => {
    const bound = boundFrom(conjunct, variable);
    if (!bound || found[bound.side]) return true;
    found[bound.side] = bound.value;
    return false;
  });
  const { low, high } = found;
  return variable.type.kind === 'int' && low && high ? { bounds: { low, high }, rest: conjunction(rest, range) } : null;
}
