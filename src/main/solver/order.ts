/**
 * Asks Z3 for an order of events: each event gets an integer, and `Before` is `<`. Z3's time goes with the size of the
 * text, so a comparison that the unconditional ones already settle is left out of it.
 */
import { limits } from '../../common/limits';
import type { Before, OrderConstraint, OrderFormula } from './order-constraints';
import { ask } from './z3';

export * from './order-constraints';

export type OrderAnswer<Label> =
  | { readonly kind: 'order'; readonly order: number[] }
  | { readonly kind: 'impossible'; readonly core: Label[] }
  | { readonly kind: 'unknown' };

/** For each event, the set of those that must come before it, as bits. With a cycle, some are missing. */
function ancestorsOf(eventCount: number, edges: readonly Before[]): bigint[] {
  const ancestors = new Array<bigint>(eventCount).fill(0n);
  const waiting = new Array<number>(eventCount).fill(0);
  const successors = ancestors.map((): number[] => []);
  for (const { first, second } of edges) {
    successors[first].push(second);
    waiting[second]++;
  }
  const ready = [...waiting.keys()].filter((event) => waiting[event] === 0);
  for (const event of ready) {
    for (const next of successors[event]) {
      ancestors[next] |= ancestors[event] | (1n << BigInt(event));
      if (--waiting[next] === 0) ready.push(next);
    }
  }
  return ancestors;
}

function comparison({ first, second }: Before): string {
  return `(< o${first} o${second})`;
}

class Encoder {
  private visits = 0;
  private characters = 0;

  constructor(private readonly ancestors: readonly bigint[]) {}

  get tooLarge(): boolean {
    return this.visits > limits.orderComparisons || this.characters > limits.queryCharacters;
  }

  encode(formula: OrderFormula): string {
    if ('all' in formula) return this.connect('and', formula.all, 'true', 'false');
    if ('any' in formula) return this.connect('or', formula.any, 'false', 'true');
    this.visits++;
    if (this.precedes(formula.first, formula.second)) return 'true';
    if (this.precedes(formula.second, formula.first)) return 'false';
    const text = comparison(formula);
    this.characters += text.length;
    return text;
  }

  private precedes(first: number, second: number): boolean {
    return ((this.ancestors[second] >> BigInt(first)) & 1n) === 1n;
  }

  private connect(operator: string, parts: readonly OrderFormula[], neutral: string, decisive: string): string {
    const texts: string[] = [];
    for (const part of parts) {
      if (this.tooLarge) break;
      const text = this.encode(part);
      if (text === decisive) return decisive;
      if (text !== neutral) texts.push(text);
    }
    return texts.length > 1 ? `(${operator} ${texts.join(' ')})` : (texts[0] ?? neutral);
  }
}

/** Undefined if they are too large. A core must name all that it rests on, so then nothing counts as settled. */
function assertions<Label>(
  eventCount: number,
  constraints: readonly OrderConstraint<Label>[],
  wantCore: boolean,
): string | undefined {
  const edges = wantCore ? [] : constraints.flatMap(({ formula }) => ('first' in formula ? [formula] : []));
  const encoder = new Encoder(ancestorsOf(eventCount, edges));
  let script = edges.map((edge) => `(assert ${comparison(edge)})`).join('');
  for (const [index, { formula }] of constraints.entries()) {
    const text = encoder.encode(formula);
    if (encoder.tooLarge) return undefined;
    if (text !== 'true') script += wantCore ? `(assert (! ${text} :named c${index}))` : `(assert ${text})`;
  }
  return script;
}

function orderIn(model: string, eventCount: number): number[] {
  const times = new Array<number>(eventCount).fill(0);
  for (const [, event, minus, digits] of model.matchAll(/o(\d+) \(\) Int\s+(\(- )?(\d+)/g)) {
    times[Number(event)] = minus ? -Number(digits) : Number(digits);
  }
  return [...times.keys()].sort((a, b) => times[a] - times[b]);
}

/** `order` lists the events from first to last. `core` is a few constraints that conflict, and empty unless wanted. */
export function solveOrder<Label>(
  eventCount: number,
  constraints: readonly OrderConstraint<Label>[],
  wantCore = false,
  resourceLimit: number = limits.orderQueryWork,
): OrderAnswer<Label> {
  const script = eventCount > limits.orderEvents ? undefined : assertions(eventCount, constraints, wantCore);
  if (script === undefined) return { kind: 'unknown' };
  const declarations = Array.from({ length: eventCount }, (_, event) => `(declare-const o${event} Int)`).join('');
  const { status, details } = ask({
    preamble: `(set-option :produce-unsat-cores ${wantCore})(set-logic QF_IDL)`,
    script: `${declarations}${script}(check-sat)`,
    resourceLimit,
    followUp: { sat: '(get-model)', unsat: wantCore ? '(get-unsat-core)' : undefined },
  });
  if (status === 'unknown') return { kind: 'unknown' };
  if (status === 'sat') return { kind: 'order', order: orderIn(details, eventCount) };
  const core = (details.match(/\d+/g) ?? []).map(Number).sort((a, b) => a - b);
  return { kind: 'impossible', core: core.map((index) => constraints[index].label) };
}
