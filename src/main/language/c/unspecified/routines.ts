import { isLibrary } from '../../../../common/source';
import type { Routine } from '../../checked';
import { markCopies } from './copies';
import { throwDice } from './dice';
import { Footprints } from './footprints';
import { inEveryOrder } from './order';
import { everyStatement, expressionsOf } from './statements';

/**
 * Rewrites the program's own functions for what C leaves open. It needs all of them checked, to know what a call does
 * and which variables have an address.
 */
export function allowUnspecified(routines: readonly Routine[], hasThreads: boolean): void {
  const footprints = new Footprints(routines, hasThreads);
  const bodies = routines.filter(({ body }) => !isLibrary(body.span)).map(({ body }) => everyStatement(body));
  bodies.forEach(throwDice);
  const statements = bodies.flat();
  statements.forEach(markCopies);
  // Nothing is replaced until all footprints have been taken, since a rewritten expression hides what is fresh.
  const replacements = statements.flatMap((node) =>
    expressionsOf(node).map(([key, expression]) => {
      const wanted = key !== 'expression' && key !== 'step' && expression.type.kind !== 'void';
      return [node, { [key]: inEveryOrder(expression, wanted, footprints) }] as const;
    }),
  );
  for (const [node, replacement] of replacements) Object.assign(node, replacement);
}
