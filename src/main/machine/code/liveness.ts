/** Finds where each of a function's variables may still be read, so that states that differ only elsewhere merge. */
import { type Expression, type LhsExpression, operandsOf } from '../../model/expression';
import { inputsOf, type Location, targetsOf } from '../../model/statement';
import type { Type } from '../../model/type';
import { isVisible, type Variable } from '../../model/variable';
import type { Instruction } from './instruction';

export class Usage {
  readonly reads = new Set<number>();
  /** Slots that are assigned whole. */
  readonly kills = new Set<number>();

  expression(expression: Expression): void {
    if (expression.kind === 'variable') this.variable(expression.variable);
    if ('bounds' in expression && expression.bounds)
      Object.values(expression.bounds).forEach((e) => this.expression(e));
    this.type(expression.type);
    for (const operand of operandsOf(expression)) this.expression(operand);
  }

  variable({ scope, index }: Variable): void {
    if (scope === 'local' || scope === 'formal') this.reads.add(index);
  }

  /** A call of C's `pthread_exit` ends the lives of the locals in scope, even where no `leave` can follow. */
  livesAt({ scope }: Location): void {
    for (const variable of scope) if (isVisible(variable)) this.variable(variable);
  }

  type(type: Type): void {
    if (type.kind === 'pointer') this.type(type.target);
    if (type.kind !== 'array') return;
    if (typeof type.length !== 'number') this.expression(type.length);
    this.type(type.element);
  }

  target(lhs: LhsExpression): void {
    if (lhs.kind !== 'variable' || isVisible(lhs.variable)) return this.expression(lhs);
    this.type(lhs.type);
    this.kill(lhs.variable);
  }

  kill({ scope, index }: Variable): void {
    if (scope === 'local' || scope === 'formal') this.kills.add(index);
  }
}

export function usageAt({ condition, outgoing }: Location): Usage {
  const usage = new Usage();
  if (condition) usage.expression(condition);
  for (const statement of outgoing) {
    for (const input of inputsOf(statement)) usage.expression(input);
    for (const target of targetsOf(statement)) usage.target(target);
    if (statement.kind === 'allocate') usage.type(statement.element);
    if (statement.kind === 'invocation') usage.livesAt(statement.source);
    if (statement.kind === 'leave') usage.variable(statement.variable);
    if (statement.kind === 'declare') {
      usage.type(statement.variable.type);
      usage.kill(statement.variable);
    }
  }
  return usage;
}

/** Fills in `live` and `liveInCall` for the instructions of one function. */
export function markLiveSlots(instructions: readonly Instruction[]): void {
  const usages = instructions.map(({ location }) => usageAt(location));
  const predecessors = instructions.map((): number[] => []);
  const readers = new Map<number, number[]>();
  instructions.forEach(({ location }, index) => {
    for (const { target } of location.outgoing) predecessors[target.index].push(index);
    for (const slot of usages[index].reads) {
      if (!readers.has(slot)) readers.set(slot, []);
      readers.get(slot)!.push(index);
    }
  });
  for (const [slot, pending] of readers) {
    for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
      const { live } = instructions[index];
      if (live.at(-1) === slot) continue;
      live.push(slot);
      for (const before of predecessors[index]) if (!usages[before].kills.has(slot)) pending.push(before);
    }
  }
  for (const instruction of instructions) {
    const [statement] = instruction.location.outgoing;
    if (statement?.kind !== 'invocation') continue;
    const after = new Usage();
    if (statement.lhs) after.target(statement.lhs);
    after.livesAt(statement.source);
    const later = new Set(instructions[statement.target.index].live);
    instruction.liveInCall = instruction.live.filter(
      (slot) => after.reads.has(slot) || (later.has(slot) && !after.kills.has(slot)),
    );
  }
}
