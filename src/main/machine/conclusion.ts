/** What can be said of one state by looking at it: whether the program has come to rest there, and how. */
import { limits } from '../../common/limits';
import type { NamedValues } from '../../common/options';
import type { Span } from '../../common/source';
import type { Property } from '../model/model';
import type { LocalState } from './cache/local-states';
import { type Access, conflicts } from './effects';
import type { Machine } from './machine';
import type { Block, Cell } from './memory/block';
import type { Memory } from './memory/memory-map';
import { toJson } from './values/json';
import type { MessageQueue } from './values/message-queue';
import type { Message } from './values/value';

export interface State {
  /** By agent. */
  readonly locals: readonly LocalState[];
  readonly memory: Memory;
}

/** `undecided`: it neither changes anything nor repeats itself within the limit. */
export type Prospect = 'blocked' | 'spins' | 'moves' | 'undecided';

/** What an active agent does if it runs alone. It spins if no choice leads to a change, a stop or a block. */
export function prospectOf(
  machine: Machine,
  agent: number,
  local: LocalState,
  memory: Memory,
  limit: number = limits.spinLength,
): Prospect {
  const reached = new Set([local]);
  for (const from of reached) {
    if (reached.size > limit) return 'undecided';
    const enabled = machine.pending(agent, from, memory).filter(({ blocked }) => !blocked);
    if (enabled.length === 0) return from === local ? 'blocked' : 'moves';
    for (const { writes, next } of enabled) {
      if (writes.cells.length > 0 || !next.active) return 'moves';
      reached.add(next);
    }
  }
  return 'spins';
}

/** Whether the program would be waiting for an agent that cannot go on. Daemons and unspawned threads hold up nothing. */
export function isAwaited({ model }: Machine, agent: number, { active, status }: LocalState): boolean {
  return active && status !== 'dormant' && status !== 'flushing' && !model.processes[agent].family.daemon;
}

/** Whether a process has ended the whole program, which then waits for nobody. */
export function hasExited(locals: readonly LocalState[]): boolean {
  return locals.some(({ status }) => status === 'ended');
}

/** `stopped`: a process has failed or was stopped otherwise, so the execution yields nothing more. */
export type Rest = 'moving' | 'undecided' | 'stopped' | 'finished' | 'deadlock' | 'livelock';

export function restOf(machine: Machine, { locals, memory }: State): Rest {
  if (locals.some(({ stop }) => stop)) return 'stopped';
  let [awaited, spins, undecided] = [false, false, false];
  for (let agent = 0; agent < locals.length; agent++) {
    const local = locals[agent];
    if (!local.active) continue;
    const prospect = prospectOf(machine, agent, local, memory);
    // To start is progress, even for a thread that will only spin.
    if (prospect === 'moves' || (local.status === 'dormant' && prospect !== 'blocked')) return 'moving';
    awaited ||= isAwaited(machine, agent, local);
    spins ||= prospect === 'spins';
    undecided ||= prospect === 'undecided';
  }
  if (undecided) return 'undecided';
  if (!awaited || hasExited(locals)) return 'finished';
  return spins ? 'livelock' : 'deadlock';
}

export interface PropertyResult {
  readonly property: Property;
  /** Has `finished` if the property holds, has `failed` if not, and else was stopped. */
  readonly result: LocalState;
}

export function testProperties(machine: Machine, kind: Property['kind'], memory: Memory): PropertyResult[] {
  return machine.properties.flatMap((property, index) => {
    if (property.kind !== kind) return [];
    const [leaf] = machine.leaves(machine.propertyRoot(index, memory), memory);
    machine.confirm(leaf);
    return [{ property, result: leaf.next }];
  });
}

export type Leftover =
  | { readonly kind: 'leak'; readonly span: Span; readonly block: Block }
  | { readonly kind: 'unreceived-message'; readonly span: Span; readonly message: Message; readonly queue: Cell };

export function leftoversOf({ map, values }: Machine, memory: Memory): Leftover[] {
  return map.resources.flatMap((cell): Leftover[] => {
    const { role, block, pid, peer, number } = cell;
    if (memory(cell) <= 0) return [];
    if (block) return [{ kind: 'leak', span: block.span, block }];
    if (role === 'message' && memory(map.control('taken', pid, peer, number)) !== 0) return [];
    const content = values.valueOf(memory(cell));
    const messages = role === 'queue' ? (content as MessageQueue).toArray() : [content as Message];
    return messages.map((message) => ({ kind: 'unreceived-message', span: message.span, message, queue: cell }));
  });
}

export function outputBlocks({ map }: Machine): Block[] {
  return map.shared.filter(({ variable }) => variable?.scope === 'shared' && variable.role === 'output');
}

export function outputCells(machine: Machine): Cell[] {
  return outputBlocks(machine).flatMap((block) =>
    Array.from({ length: block.size }, (_, offset) => machine.map.cell(block, offset)),
  );
}

export function outcomeOf(machine: Machine, memory: Memory): NamedValues {
  const { map, values } = machine;
  return Object.fromEntries(
    outputBlocks(machine).map((block) => [
      block.variable!.name,
      toJson(block.type, (offset) => values.valueOf(memory(map.cell(block, offset)))),
    ]),
  );
}

export interface PendingAccess {
  readonly pid: number;
  readonly access: Access;
}

export type Race = readonly [PendingAccess, PendingAccess];

export function raceLine(a: Access, b: Access): number {
  return Math.min(a.span.line, b.span.line);
}

export function racesOf(machine: Machine, { locals, memory }: State): Race[] {
  const races: Race[] = [];
  const byCell = new Map<Cell, PendingAccess[]>();
  for (const pid of machine.environment.pids) {
    for (const access of machine.pending(pid, locals[pid], memory).flatMap(({ accesses }) => accesses)) {
      const others = byCell.get(access.cell) ?? [];
      const pending = { pid, access };
      for (const other of others)
        if (other.pid !== pid && conflicts(other.access, access)) races.push([other, pending]);
      others.push(pending);
      byCell.set(access.cell, others);
    }
  }
  return races;
}
