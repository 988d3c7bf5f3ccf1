import type { NamedValues } from '../../common/options';
import type { Schedule } from '../../common/schedule';
import type { Machine } from '../machine/machine';
import { type Replay, replay } from '../machine/replay';
import { toJson } from '../machine/values/json';
import { numericToJson } from '../model/arithmetic';
import type { Model } from '../model/model';
import type { Numeric } from '../model/numeric';
import { evaluateTerm, type Scalar, type Term } from '../model/term';
import { zeroOracle } from './inputs';

/** The value of each of a machine's inputs, with those of `valueOf` for the symbolic ones. */
export function concreteInputs({ map }: Machine, valueOf: (input: Term) => Numeric): NamedValues {
  const entries = map.shared.flatMap(({ variable, type, input }) =>
    input ? [[variable!.name, toJson(type, (offset) => evaluateTerm(input[offset] as Scalar, valueOf))]] : [],
  );
  // An input that is left out is 0, and most of those that other executions draw are.
  const drawn = [...map.drawn].map(([name, term]) => [name, numericToJson(valueOf(term))]);
  return Object.fromEntries([...entries, ...drawn.filter(([, value]) => value !== 0)]);
}

/** Replays a schedule on its own inputs. An input that it lacks is 0. */
export function replaySchedule(model: Model, schedule: Schedule, look?: 'throughout' | 'end'): Replay {
  return replay(model, schedule, zeroOracle(), look);
}
