/**
 * A buffer is lent to MPI from the start of a request until its completion. A rank notes its loans in its ledger, since
 * no other process can reach its memory.
 */
import type { Span } from '../../../common/source';
import type { IntrinsicStatement } from '../../model/statement';
import type { Context } from '../context';
import { isAlive } from '../memory/access';
import { blockName, placeName } from '../memory/block';
import { type Place, Pointer, type Value } from '../values/value';
import { bytesIn, itemsOf, listOf } from './format';
import { byteType } from './layout';
import { samePointer, settled } from './pointers';

const key = 'loans';

/** What MPI does with the memory, by the library's number for it. Only while it receives may the program not read. */
const activities = ['sending from', 'receiving into', 'using'];
const receiving = 1;

/**
 * Each stretch begins with a pointer and a number of scalars. A request is a number, or for a send that was freed, a
 * pointer to a block that lives until the message is received.
 */
type Loan = [request: Value, stretches: Value, activity: number, call: Value, line: number];
type Use = 'read' | 'written' | 'freed' | 'sent from' | 'received into';

function loansOf(context: Context): Loan[] {
  return itemsOf(context.state.ledger.get(key)).map((loan) => itemsOf(loan) as Loan);
}

function keep(context: Context, loans: readonly Loan[]): void {
  context.note(key, listOf(loans.map(listOf)));
}

function stretchesIn(list: Value): [Pointer, number][] {
  return itemsOf(list).map((stretch) => itemsOf(stretch) as [Pointer, number]);
}

/** Fails if the use of `count` scalars at a place conflicts with a loan. */
export function checkLoans(context: Context, { block, offset }: Place, use: Use, span: Span, count = 1): void {
  for (const [request, stretches, activity, call, line] of loansOf(context)) {
    if (activity !== receiving && (use === 'read' || use === 'sent from')) continue;
    const [first] =
      stretchesIn(stretches).find(
        ([start, scalars]) => start.block === block && start.offset < offset + count && offset < start.offset + scalars,
      ) ?? [];
    if (!first) continue;
    if (request instanceof Pointer && !isAlive(context, request.block)) reclaim(context, [request]);
    else {
      const name = use === 'freed' ? blockName(block) : placeName({ block, offset: Math.max(offset, first.offset) });
      const what = use === 'freed' && block.variable ? 'goes out of scope' : `is ${use}`;
      context.fail(
        'mpi-buffer',
        span,
        `${name} ${what} while ${bytesIn(call)} on line ${line} is ${activities[activity]} it`,
      );
    }
  }
}

export function lend(context: Context, [request, given, activity, call]: Value[], { span }: IntrinsicStatement): Value {
  const inScalars = (first: Pointer): Pointer => (first.skew === 0 ? first : settled(context, first, byteType, span));
  const stretches = listOf(stretchesIn(given).map(([first, scalars]) => listOf([inScalars(first), scalars])));
  for (const [first, scalars] of stretchesIn(stretches)) {
    first.block.everLent = true;
    checkLoans(context, first, activity === receiving ? 'received into' : 'sent from', span, scalars);
  }
  const loan: Loan = [request, stretches, activity as number, call, context.site(span).line];
  if (stretches !== 0) keep(context, [...loansOf(context), loan]);
  return 0;
}

/** Ends a request's loans, or passes them to an heir. */
export function reclaim(context: Context, [request, heir]: Value[]): Value {
  const passed = (loan: Loan): Loan[] => (heir ? [loan.with(0, heir) as Loan] : []);
  keep(
    context,
    loansOf(context).flatMap((loan) => (samePointer(loan[0], request) === 1 ? passed(loan) : [loan])),
  );
  return 0;
}
