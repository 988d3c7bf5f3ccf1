import type { Schedule } from '../../common/schedule';
import { exampleOracle, zeroOracle } from '../explore/inputs';
import { Constraints } from '../explore/inputs/constraints';
import { Execution } from '../machine/execution';
import type { InputOracle } from '../machine/oracle';
import { scalarAt } from '../machine/values/layout';
import type { Value } from '../machine/values/value';
import { equal, not } from '../model/arithmetic';
import type { Model } from '../model/model';
import type { Numeric } from '../model/numeric';
import { formatTerm, type Scalar, Term } from '../model/term';
import { Recording } from './recording';

/** An execution on a schedule's own inputs. */
export function startConcretely(model: Model, { inputs }: Schedule): Execution {
  const oracle = zeroOracle();
  return Execution.start(model, inputs, oracle, 'numbered');
}

/** A trace whose values are terms over the inputs that the user left symbolic. Its schedule's inputs are an example. */
export class SymbolicTrace {
  readonly recording: Recording;
  private readonly examples: InputOracle;
  /** Each conjunct of the path condition, and the number of steps after which it holds. */
  private readonly conditions = new Map<Scalar, number>();
  /** The last path condition that was asked for. Most steps leave it as it is. */
  private described = { count: 0, texts: [] as string[] };

  /** `concrete` has the same events, with the example's values. */
  constructor(readonly concrete: Recording) {
    const { model, machine, events } = concrete;
    const values = new Map<string, Numeric>();
    for (const { variable, type, input } of machine.map.shared) {
      input?.forEach((value, offset) => values.set(variable!.name + scalarAt(type, offset).path, value as Numeric));
    }
    const examples = (this.examples = exampleOracle((input) => values.get(input.name) ?? 0));
    if (
      model.sharedVariables.every(({ role, name }) => role !== 'input' || Object.hasOwn(model.options.inputs, name))
    ) {
      this.recording = concrete;
      return;
    }

    // Only the trace's own steps add to the path condition, not the steps that are tried on the side.
    let step: number | null = 0;
    const learn = (condition: Scalar): void => {
      if (step !== null && condition instanceof Term && !this.conditions.has(condition))
        this.conditions.set(condition, step);
    };
    const oracle: InputOracle = {
      simplify: (term) => term,
      decide(condition) {
        const holds = examples.decide(condition);
        if (holds !== undefined) learn(holds ? condition : not(condition));
        return holds;
      },
      fix(term) {
        const value = examples.fix(term);
        if (value !== undefined) learn(equal(term, value));
        return value;
      },
    };
    const execution = Execution.start(model, model.options.inputs, oracle, 'numbered');
    step = null;
    const steps = events.map((event) => event.step);
    this.recording = new Recording(execution, steps, (next) => {
      step = execution.length + 1;
      const effects = execution.step(next);
      step = null;
      return effects;
    });
  }

  readonly example = (value: Value): Value => (value instanceof Term ? this.examples.simplify(value) : value);

  /** Without the conjuncts that later ones imply. */
  pathCondition(step: number): readonly string[] {
    const holding = [...this.conditions].filter(([, from]) => from <= step);
    if (holding.length !== this.described.count) {
      const constraints = new Constraints();
      for (const [condition] of holding) constraints.add(condition);
      const pins = [...constraints.pins].map(([input, value]) => equal(input, value));
      this.described = { count: holding.length, texts: [...pins, ...constraints.conditions].map(formatTerm) };
    }
    return this.described.texts;
  }
}
