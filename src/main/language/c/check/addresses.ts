/** No rule says which of two objects lies lower, so the library chooses when a program first asks. */
import { isLibrary, type Span } from '../../../../common/source';
import type { BinaryExpression, Expression } from '../../../model/expression';
import { isFixedWidth } from '../../../model/fixed-width';
import { unary } from '../../check/constants';
import { cast } from '../../check/conversions';
import { expression } from '../../check/expressions';
import type { Scope } from '../../check/scope';
import { booleanType } from '../../check/type-rules';
import { cellType } from './arithmetic';
import { invocation } from './expressions';

/** The machine gives up on two addresses that this has missed. */
function mayBeAddress(scope: Scope, value: Expression): boolean {
  if (value.kind === 'literal') return false;
  if (value.type.kind === 'pointer') return true;
  if (!isFixedWidth(value.type) || value.type.bits < 64) return false;
  if (value.kind === 'cast') return mayBeAddress(scope, value.operand);
  return ['intptr_t', 'uintptr_t'].some((name) => scope.unit.c!.mentioned.has(name));
}

/** The same operation, or if it may order the addresses of two objects, a call that does so. */
export function withAddressOrder(scope: Scope, operation: Expression, span: Span): Expression {
  const { kind, left, right } = operation as BinaryExpression;
  const isOrder = ['less', 'lessOrEqual', 'greater', 'greaterOrEqual'].includes(kind);
  if (!isOrder || isLibrary(span) || !scope.inFunction || scope.unit.sealed) return operation;
  if (!mayBeAddress(scope, left) || !mayBeAddress(scope, right)) return operation;
  const operands = kind === 'less' || kind === 'greaterOrEqual' ? [left, right] : [right, left];
  const callee = expression(scope, { kind: 'name', text: '$is_below', span });
  const isBelow = invocation(
    callee,
    operands.map((operand) => cast(operand, cellType)),
    booleanType,
    span,
  );
  return kind === 'less' || kind === 'greater' ? isBelow : unary('not', isBelow, booleanType, span);
}
