/** A broken `invariant` or `finally`: the values that break it, and who wrote them. */
import type { Finding } from '../../../common/result';
import { compileExpression } from '../../machine/code/expressions';
import type { Access } from '../../machine/effects';
import { Stop } from '../../machine/stop';
import type { Expression } from '../../model/expression';
import { statementsOf } from '../../model/model';
import { inputsOf } from '../../model/statement';
import { contains, decidedIn, type Standpoint, witnessesAt, witnessTexts } from '../inspect/operands';
import type { Recording } from '../recording';
import { type Account, circumstances } from './account';
import { finalText, lastWrites } from './remarks';

/** Of the reads that an expression makes, leaves out those of a quantifier's values that came before the deciding one. */
function decisive(where: Standpoint, expression: Expression, reads: readonly Access[]): readonly Access[] {
  return decidedIn(where, expression).reduce((kept, { body, span }) => {
    const evaluate = compileExpression(body);
    const own = where.execution.inspect(
      (context) => (evaluate(context), context.effects.accesses),
      span,
      -1,
      where.frame,
    );
    if (own instanceof Stop) return kept;
    return [...kept.filter((read) => !contains(span, read.span)), ...decisive(where, body, own)];
  }, reads);
}

export function explainProperty(recording: Recording, { kind, line, message }: Finding): Account {
  const { machine, model, end } = recording;
  const subject = `${kind === 'invariant' ? 'The invariant' : 'The final condition'} ${message}`;
  const index = model.properties.findIndex((property) => property.kind === kind && property.span.line === line);
  const { test } = model.properties[index];
  const { state, effects } = machine.interpret(
    machine.agents + index,
    machine.propertyTester,
    machine.portOn(end.memory),
  );
  // A trace may go on past a broken invariant, and mend it.
  if (state.status !== 'failed') return { headline: subject };
  const where = { execution: end, pid: -1, frame: state.frame! };
  const expressions = state.frame!.at.owner === test ? statementsOf([test]).flatMap(inputsOf) : [];
  const reads = expressions.reduce<readonly Access[]>((kept, part) => decisive(where, part, kept), effects.accesses);
  const cells = [...new Set(reads.map(({ cell }) => cell))];
  const values = cells.map((cell) => finalText(recording, cell));
  const writes = lastWrites(recording, cells);
  return {
    headline: subject + circumstances(witnessTexts(where, witnessesAt(where)), values),
    details: writes,
    culprits: writes.slice(0, 1).map(({ event }) => event!),
  };
}
