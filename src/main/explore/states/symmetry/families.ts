/** Decides from the program's text which families' members can take each other's places. */
import type { Machine } from '../../../machine/machine';
import { type Family, type Model, type ModelFunction, statementsOf } from '../../../model/model';
import type { Location, Statement } from '../../../model/statement';
import type { Members } from './orbits';
import { type Tokens, tokensOf } from './tokens';

/** Here `naming` holds every location from which one that names a member can be reached. */
export interface SymmetricFamily extends Tokens {
  readonly members: Members;
}

const known = new WeakMap<Model, readonly SymmetricFamily[]>();

export function symmetricFamilies(machine: Machine): SymmetricFamily[] {
  const { model, map, values } = machine;
  if (machine.environment.prefix?.length || machine.startupStop) return [];
  if (!known.has(model)) known.set(model, analyse(model));
  const startsConcrete = ({ tokens }: SymmetricFamily): boolean =>
    map.shared
      .filter(({ variable }) => tokens.has(variable!))
      .every(({ cells }) => cells.every((cell) => !cell || typeof values.valueOf(cell.initial) === 'number'));
  return known.get(model)!.filter(startsConcrete);
}

function analyse(model: Model): SymmetricFamily[] {
  const candidates = model.families.filter(({ size }) => size > 1);
  if (candidates.length === 0) return [];
  const statements = statementsOf(model.functions);
  const callsIndirectly = statements.some((statement) => statement.kind === 'invocation' && !calleeOf(statement));
  const ownsBlocks = model.processVariables.some(({ escapes }) => escapes);
  if (callsIndirectly || ownsBlocks || statements.some(notifiesInside)) return [];
  return candidates.flatMap((family) => symmetryOf(model, family) ?? []);
}

function symmetryOf(model: Model, family: Family): SymmetricFamily | undefined {
  const own = withCallees([family.main, model.prologue]);
  const statements = statementsOf([...own]);
  if (statements.some((statement) => usesOwnName(statement) || sendsToFamily(statement))) return undefined;
  const sends = statements.some(({ kind }) => kind === 'send');
  const found = tokensOf(model, family, own, sends);
  if (!found) return undefined;
  const naming = leadingTo(model, found.naming);
  const alwaysOpen = [family.main, model.prologue, ...model.properties.map(({ test }) => test)];
  const members = Array.from({ length: family.size }, (_, member) => family.firstPid + member);
  return alwaysOpen.some(({ start }) => naming.has(start)) ? undefined : { members, tokens: found.tokens, naming };
}

/** A block is named after the process that allocates it, and so is an input that the C library draws. */
function usesOwnName(statement: Statement): boolean {
  if (statement.kind !== 'declare') return statement.kind === 'allocate' || statement.kind === 'intrinsic';
  return statement.variable.scope === 'local' && statement.variable.escapes;
}

/** A channel moves with the member at one of its ends, so the other end must stay where it is. */
function sendsToFamily(statement: Statement): boolean {
  return (
    statement.kind === 'send' && (statement.destination.kind !== 'member' || statement.destination.family.size > 1)
  );
}

/** Among the choices of an atomic step, a notified waiter cannot be told from a number, and so cannot be renamed. */
function notifiesInside(begin: Statement): boolean {
  if (begin.kind !== 'atomicBegin') return false;
  const depths = new Map([[begin.target, 1]]);
  for (const [{ outgoing }, depth] of depths) {
    for (const { kind, target } of outgoing) {
      const after = depth + Number(kind === 'atomicBegin') - Number(kind === 'atomicEnd');
      if (after > 0) depths.set(target, after);
    }
  }
  const inside = [...depths.keys()].flatMap(({ outgoing }) => outgoing);
  const called = withCallees(inside.flatMap((statement) => calleeOf(statement) ?? []));
  return [...inside, ...statementsOf([...called])].some(({ kind }) => kind === 'notify');
}

function calleeOf(statement: Statement): ModelFunction | undefined {
  return statement.kind === 'invocation' && statement.callee.kind === 'function'
    ? statement.callee.function
    : undefined;
}

function withCallees(functions: readonly ModelFunction[]): Set<ModelFunction> {
  const all = new Set(functions);
  for (const caller of all) for (const statement of statementsOf([caller])) all.add(calleeOf(statement) ?? caller);
  return all;
}

/** The locations from which one of the targets can be reached before their function returns. */
function leadingTo(model: Model, targets: ReadonlySet<Location>): Set<Location> {
  const sources = new Map<Location, Location[]>();
  for (const statement of statementsOf(model.functions)) {
    for (const next of [statement.target, calleeOf(statement)?.start ?? statement.target]) {
      if (!sources.has(next)) sources.set(next, []);
      sources.get(next)!.push(statement.source);
    }
  }
  const reached = new Set(targets);
  for (const location of reached) for (const source of sources.get(location) ?? []) reached.add(source);
  return reached;
}
