import type { Scalar } from '../model/arithmetic';
import type { Integer } from '../model/numeric';
import type { Term } from '../model/term';

/**
 * Answers the machine's questions about symbolic inputs. An answer holds for as long as the oracle lives, so steps
 * that rest on it can be cached. Undefined means that it cannot be had, and the execution is cut short.
 */
export interface InputOracle {
  /** Every input that was not given a value is 0, as in a replay. */
  readonly othersAreZero?: boolean;
  decide(condition: Term): boolean | undefined;
  /** Leaves out the inputs for which a condition is false. It is about one new input, and holds if that is 0. */
  confine?(condition: Term): void;
  /** The value of an integer term. */
  fix(term: Term): Integer | undefined;
  /** The term, with the inputs that are known to have one value replaced by it. */
  simplify(term: Term): Scalar;
}
