import { negate, not, type Scalar, subtract } from '../../model/arithmetic';
import type { AggregateExpression, Expression, MemberExpression } from '../../model/expression';
import { isAggregate } from '../../model/type';
import { compileEstimatedUnary } from '../c/estimates';
import { compileFieldAddress } from '../c/field-address';
import { compileIntrinsic, compileString } from '../c/intrinsics';
import { compileSizedUnary } from '../c/numbers';
import { Aggregate } from '../values/aggregate';
import type { Value } from '../values/value';
import { compileCast } from './conversions';
import type { Evaluate } from './instruction';
import { compileConditional, compileLogical, compileQuantifier } from './logic';
import { compileNotEmpty, compileNotFull } from './messages';
import { compileOperator } from './operators';
import { compileAddress, within } from './places';
import { compileSize } from './types';
import { compileRead } from './variables';

export function compileExpression(expression: Expression): Evaluate {
  switch (expression.kind) {
    case 'literal': {
      const { value } = expression;
      return () => value;
    }
    case 'variable':
    case 'subscript':
    case 'recordNavigation':
    case 'dereference':
      return compileRead(expression);
    case 'addressOf': {
      const { operand } = expression;
      if (operand.kind === 'dereference') return compileExpression(operand.pointer);
      return compileFieldAddress(operand, compileAddress(operand, 1));
    }
    case 'function':
      return () => expression.function;
    case 'not':
    case 'negate':
    case 'bitNot': {
      const operand = compileExpression(expression.operand);
      if ('bits' in expression.type) return compileEstimatedUnary(expression, operand, compileSizedUnary);
      if (expression.kind === 'bitNot') return (context) => subtract(-1, operand(context) as Scalar);
      const apply = expression.kind === 'not' ? not : negate;
      return (context) => apply(operand(context) as Scalar);
    }
    case 'string':
      return compileString(expression);
    case 'intrinsic':
      return compileIntrinsic(expression);
    case 'cast':
      return compileCast(expression);
    case 'and':
    case 'or':
      return compileLogical(expression);
    case 'ifThenElse':
      return compileConditional(expression);
    case 'aggregate':
      return compileAggregate(expression);
    case 'forall':
    case 'exists':
      return compileQuantifier(expression);
    case 'notEmpty':
      return compileNotEmpty(expression);
    case 'notFull':
      return compileNotFull(expression);
    case 'pid':
      return (context) => context.ownName();
    case 'memberId':
      return ({ pid, model }) => pid - model.processes[pid].family.firstPid;
    case 'member':
      return compileMember(expression);
    default:
      return compileOperator(expression);
  }
}

function compileAggregate({ members, type }: AggregateExpression): Evaluate {
  const [parts, size] = [members.map(compileExpression), compileSize(type)];
  return (context) => {
    const scalars: Value[] = [];
    let lastMember = 0;
    parts.forEach((part, i) => {
      const value = part(context);
      lastMember = scalars.length;
      if (!isAggregate(members[i].type) || !(value instanceof Aggregate)) scalars.push(value);
      else for (let offset = 0; offset < value.length; offset++) scalars.push(value.get(offset));
    });
    const isVacant = type.kind === 'record' && type.union && scalars.some((scalar) => scalar !== 0);
    if (isVacant) scalars.fill(undefined, 0, lastMember);
    return Aggregate.from(size(context), (at) => (at < scalars.length ? scalars[at] : isVacant ? undefined : 0));
  };
}

function compileMember({ family, index, span }: MemberExpression): Evaluate {
  const evaluate = compileExpression(index);
  return (context) => {
    const value = evaluate(context);
    const position = within(context, value, family.size, span);
    if (position !== undefined) return family.firstPid + position;
    const message = `there is no ${family.name}[${context.integer(value, span)}] in a family of ${family.size}`;
    return context.fail('out-of-bounds', span, message);
  };
}
