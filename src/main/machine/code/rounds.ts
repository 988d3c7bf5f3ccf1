/** A process counts how often it has left the barrier of a family or, for null, that of all processes. */
import type { Family } from '../../model/model';
import type { Context } from '../context';
import type { Ledger } from '../process-state';

/** Where states must repeat, the count wraps here. That keeps apart the phases of a loop with two or three barriers. */
const distinctRounds = 6;

function keyOf(family: Family | null): string {
  return `round ${family?.firstPid ?? -1}`;
}

export function roundIn(ledger: Ledger, family: Family | null): number {
  return (ledger.get(keyOf(family)) as number | undefined) ?? 0;
}

export function countRound(context: Context, family: Family | null): void {
  const round = roundIn(context.state.ledger, family) + 1;
  context.note(keyOf(family), context.environment.encoding === 'histories' ? round : round % distinctRounds);
}
