import type { Span } from '../../../common/source';
import type { Expression } from '../../model/expression';
import type { Type } from '../../model/type';
import type * as ast from '../ast';
import { promoted } from '../c/check/arithmetic';
import { isRuledOut } from '../c/check/expressions';
import { checkStaticAssertion } from '../c/check/linker';
import {
  action,
  type Block,
  type CaseLabel,
  type Checked,
  evaluate,
  type Label,
  resultOf,
  type Switch,
} from '../checked';
import { fail } from '../compile-error';
import { literal } from './constants';
import { cast, convert } from './conversions';
import { condition, discarded, expression, integerValue } from './expressions';
import { localDeclaration } from './locals';
import { familyNamed } from './places';
import type { Scope } from './scope';
import { booleanType, quote, runTimeLengths, voidType } from './type-rules';

/** What surrounds a statement. */
export interface Surroundings {
  readonly scope: Scope;
  readonly result: Type;
  readonly canBreak: boolean;
  readonly canContinue: boolean;
  /** In C, the function's labels, and the innermost statement that branches or loops. */
  readonly labels?: Map<string, Label>;
  readonly within?: ast.Statement;
}

/** Checks a block in the scope that it is given. */
export function blockIn(around: Surroundings, { body, span }: ast.Block): Block {
  return { kind: 'block', body: body.map((node) => statement(around, node)), span };
}

function block(around: Surroundings, node: ast.Block): Block {
  return blockIn({ ...around, scope: around.scope.nested(node.span) }, node);
}

/** After an error it gives an empty block, so that the statements around it are still checked. */
function statement(around: Surroundings, node: ast.Statement): Checked {
  const { diagnostics, depth } = around.scope.unit;
  const branches = ['if', 'while', 'do', 'for', 'switch'].includes(node.kind);
  around.scope.around = around;
  const checked = diagnostics.attempt(() =>
    depth.within(node.span, () => check(branches ? { ...around, within: node } : around, node)),
  );
  return checked ?? nothing(node.span);
}

function nothing(span: Span): Checked {
  return { kind: 'block', body: [], span };
}

function labelNamed({ labels }: Surroundings, { text, span }: ast.Name): Label {
  if (!labels!.has(text))
    labels!.set(text, { span, variables: null, jumpsBack: 0, canFallOut: false, within: undefined });
  return labels!.get(text)!;
}

function test({ scope }: Surroundings, node: ast.Expression): Expression {
  return scope.unit.diagnostics.attempt(() => condition(scope, node)) ?? literal(true, booleanType, node.span);
}

function check(around: Surroundings, node: ast.Statement): Checked {
  const { scope } = around;
  const { span } = node;
  const optional = (branch: ast.Statement | null): Checked | null => branch && statement(around, branch);
  switch (node.kind) {
    case 'block':
      return block(around, node);
    case 'declaration':
      return localDeclaration(scope, node);
    case 'expression':
      return { kind: 'evaluate', expression: discarded(scope, node.expression), span };
    case 'if': {
      const tested = test(around, node.condition);
      const then = isRuledOut(tested, true) ? nothing(span) : statement(around, node.then);
      return {
        kind: 'if',
        condition: tested,
        then,
        else: isRuledOut(tested, false) ? null : optional(node.else),
        span,
      };
    }
    case 'label': {
      const label = labelNamed(around, node.name);
      if (label.variables) fail(node.name.span, `this function already has a label '${node.name.text}'`);
      Object.assign(label, { variables: scope.variables(), within: around.within });
      return { kind: 'label', label, body: statement(around, node.body), span };
    }
    case 'goto': {
      const label = labelNamed(around, node.name);
      if (label.variables)
        Object.assign(label, { jumpsBack: label.jumpsBack + 1, canFallOut: label.within !== around.within });
      const variables = scope.variables();
      scope.unit.imply(variables.length, span);
      return { kind: 'goto', label, variables, span };
    }
    case 'staticAssertion':
      checkStaticAssertion(scope, node);
      return nothing(span);
    case 'while':
    case 'do':
    case 'for':
      return loop(around, node);
    case 'switch':
      return switchStatement(around, node);
    case 'case':
      return fail(span, "a label belongs directly within the braces of a 'switch'");
    case 'break':
      return around.canBreak ? node : fail(span, "'break' is not within a loop or a 'switch'");
    case 'continue':
      return around.canContinue ? node : fail(span, "'continue' is not within a loop");
    case 'return':
      return { kind: 'return', value: returned(around, node.value, node), span };
    case 'await':
      return { kind: 'await', condition: condition(scope, node.condition), span };
    case 'atomic':
      return { kind: 'atomic', body: block(around, node.body), span };
    case 'select': {
      const branches = node.branches.map(({ guard, body }) => ({
        guard: test(around, guard),
        body: statement(around, body),
      }));
      return { kind: 'select', branches, else: optional(node.else), span };
    }
    default:
      return evaluate(keywordAction(scope, node));
  }
}

function loop(outer: Surroundings, node: ast.Loop): Checked {
  const { kind, span } = node;
  const around = { ...outer, scope: outer.scope.nested(span) };
  const start = node.start && statement(around, node.start);
  const repeated: Checked = {
    kind,
    condition: node.condition ? test(around, node.condition) : literal(true, booleanType, span),
    step: around.scope.unit.diagnostics.attempt(() => node.step && discarded(around.scope, node.step)),
    body: statement({ ...around, canBreak: true, canContinue: true }, node.body),
    span,
  };
  return start ? { kind: 'block', body: [start, repeated], span } : repeated;
}

function switchStatement(outer: Surroundings, node: ast.Switch): Switch {
  const given = integerValue(outer.scope, node.subject);
  const subject = outer.scope.unit.c ? cast(given, promoted(given.type)) : given;
  const scope = outer.scope.nested(node.body.span);
  const { diagnostics } = scope.unit;
  const seen = new Set<string>();
  const label = ({ value: written, span }: ast.Statement & { kind: 'case' }): CaseLabel => {
    const value = written && cast(integerValue(scope, written), subject.type);
    if (value && value.kind !== 'literal') fail(value.span, 'the value of a case must be a constant');
    const text = value ? `case ${value.value}` : 'default';
    if (seen.has(text)) fail(span, `this switch already has '${text}'`);
    seen.add(text);
    return { kind: 'case', value: value && value.value, span };
  };
  const body = node.body.body.map((part) =>
    part.kind === 'case'
      ? diagnostics.attempt(() => label(part))
      : statement({ ...outer, scope, canBreak: true }, part),
  );
  for (const part of body.flatMap((checked) => (checked?.kind === 'declaration' ? checked.parts : []))) {
    if (part.kind !== 'declare' || runTimeLengths(part.variable.type).length > 0) {
      fail(part.span, 'a case could jump past this run-time length; put the declaration in braces');
    }
  }
  return { kind: 'switch', subject, body: body.filter((part) => part !== null), span: node.span };
}

function returned(
  { scope, result }: Surroundings,
  node: ast.Expression | null,
  { span }: ast.Statement,
): Expression | null {
  if (!node)
    return result.kind === 'void' || scope.unit.c ? null : fail(span, `this function must return ${quote(result)}`);
  const value = expression(scope, node);
  if (result.kind !== 'void') return convert(scope, value, result);
  if (scope.unit.c) return resultOf({ kind: 'sequence', operands: [value] }, voidType, span);
  return value.type.kind === 'void' ? value : fail(node.span, 'a process or a void function returns no value');
}

function keywordAction(scope: Scope, { kind, operand, span }: ast.KeywordStatement): Expression {
  const operands = operand.kind === 'comma' ? operand.operands : [operand];
  if (scope.find(kind)?.meaning().kind === 'function') {
    return expression(scope, { kind: 'call', callee: { kind: 'name', text: kind, span }, arguments: operands, span });
  }
  const [first, extra] = operands;
  if (kind === 'assert' && operands.length <= 2 && (!extra || extra.kind === 'string')) {
    const text = scope.unit.source.excerpt(first.span);
    const message = extra ? extra.text : null;
    return action([condition(scope, first)], voidType, span, ([holds]) => ({
      kind: 'assertion',
      condition: holds,
      text,
      message,
    }));
  }
  if (kind === 'assert') fail(extra.span, "after its condition, 'assert' takes only one string");
  if (extra) fail(extra.span, `'${kind}' takes one operand`);
  if (kind === 'assume')
    return action([condition(scope, first)], voidType, span, ([holds]) => ({ kind, condition: holds }));
  const family = familyNamed(scope, first);
  const callee = first.kind === 'call' && first.callee.kind === 'name' && scope.find(first.callee.text)?.meaning();
  if (callee && callee.kind === 'function' && callee.function.type.result.kind === 'void') {
    fail(first.span, `'${kind}' takes a process, not a call; declare one as in 'thread helper { ... }'`);
  }
  const pids = family ? [] : [integerValue(scope, first)];
  const named = family ?? (pids[0].kind === 'member' ? pids[0].family : null);
  if (kind === 'spawn' && named && !named.thread) {
    fail(first.span, `'${named.name}' starts by itself; only a 'thread' can be spawned`);
  }
  return action(pids, voidType, span, ([pid]) => ({ kind, processes: family ?? pid }));
}
