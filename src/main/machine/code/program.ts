import type { Model, ModelFunction } from '../../model/model';
import { printedOnly } from '../c/printed-only';
import { Instruction } from './instruction';
import { markLiveSlots } from './liveness';
import { compileLocation } from './statements';

const programs = new WeakMap<Model['functions'], Program>();

/** A model's functions as closures, each compiled when it is first called. All machines of the model share it. */
export class Program {
  /** How many instructions there are. */
  readonly size: number;
  private readonly firstIds: number[] = [];
  private readonly compiled: (Instruction[] | undefined)[] = [];

  private constructor(model: Model) {
    let size = 0;
    for (const { index, locations } of model.functions) {
      this.firstIds[index] = size;
      size += locations.length;
    }
    this.size = size;
  }

  static of(model: Model): Program {
    if (!programs.has(model.functions)) programs.set(model.functions, new Program(model));
    return programs.get(model.functions)!;
  }

  /** The id of the instruction at a function's location. */
  idOf(owner: ModelFunction, locationIndex: number): number {
    return this.firstIds[owner.index] + locationIndex;
  }

  startOf(owner: ModelFunction): Instruction {
    return (this.compiled[owner.index] ??= this.compile(owner))[owner.start.index];
  }

  private compile(owner: ModelFunction): Instruction[] {
    const instructions = owner.locations.map(
      (location) => new Instruction(this.idOf(owner, location.index), owner, location, printedOnly(owner)),
    );
    for (const instruction of instructions) {
      const { steps, run } = compileLocation(instruction, (location) => instructions[location.index]);
      instruction.steps = steps;
      instruction.visible = steps.length > 0;
      instruction.run = run;
    }
    markLiveSlots(instructions);
    return instructions;
  }
}
