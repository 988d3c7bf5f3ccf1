import type { InputOracle } from '../../machine/oracle';
import { not } from '../../model/arithmetic';
import type { Numeric } from '../../model/numeric';
import { evaluateTerm, type Scalar, type Term } from '../../model/term';
import { Constraints } from './constraints';
import { Finder } from './finder';

/** The oracle of a replay, in which every input has one value. It needs Z3 only for quantifiers. */
export function exampleOracle(valueOfInput: (input: Term) => Numeric): InputOracle {
  const finder = new Finder();
  const simplify = (term: Term): Scalar => evaluateTerm(term, valueOfInput);
  const holds = (condition: Scalar): boolean | undefined => {
    const solution = finder.find(new Constraints(), condition, new Map());
    return solution === 'unknown' ? undefined : solution !== 'impossible';
  };
  return {
    simplify,
    fix: (term) => finder.valueOf(simplify(term), new Constraints(), new Map()),
    decide(term) {
      const condition = simplify(term);
      const refuted = holds(not(condition));
      return refuted === undefined ? holds(condition) : !refuted;
    },
  };
}

/** For a run on given inputs, where one that is left out is 0. */
export function zeroOracle(): InputOracle {
  return { ...exampleOracle(() => 0), othersAreZero: true };
}
