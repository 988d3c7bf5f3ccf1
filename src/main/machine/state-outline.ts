import type { State } from './conclusion';
import type { Machine } from './machine';
import type { Block } from './memory/block';
import { Aggregate } from './values/aggregate';
import { MessageQueue } from './values/message-queue';
import { Message, Pointer, type Value } from './values/value';

/** The ledger's entries that only number things: blocks, and the results of C's `rand`. */
const numbering = /^(?:allocations|rand\d+)$/;

/**
 * A text that is equal for two states of one machine if they differ only in how their heap blocks and locals are
 * numbered. Such blocks are renumbered in the order that they are met.
 */
export function stateOutline({ map, values }: Machine, { locals, memory }: State): string {
  const met = new Map<Block, number>();
  const nameOf = (block: Block): string => {
    if (!block.life) return `${block.id}`;
    if (!met.has(block)) met.set(block, met.size);
    return `#${met.get(block)}`;
  };
  const outline = (value: Value): string => {
    if (value instanceof Pointer) return `&${nameOf(value.block)}+${value.offset}+${value.skew}`;
    if (value instanceof Aggregate) return outlineAll(value.chunks.flatMap(({ items }) => items));
    if (value instanceof Message) return outlineAll([value.value, value.target ?? value.tag]);
    return value instanceof MessageQueue ? outlineAll(value.toArray()) : `${values.codeOf(value)}`;
  };
  const outlineAll = (items: readonly Value[]): string => `[${items.map(outline).join()}]`;

  const parts: string[] = [];
  for (const { state } of locals) {
    parts.push(`${state.status} ${state.phase}`, outline(state.carried), outlineAll(state.variables));
    for (let frame = state.frame; frame; frame = frame.caller) parts.push(`${frame.at.id}${outlineAll(frame.slots)}`);
  }
  // A `waits` cell is named after its condition variable, which may be in a renumbered block.
  const cells = map.cells
    .filter((cell) => !cell.block?.life && memory(cell) !== cell.initial)
    .map((cell) =>
      cell.role === 'waits' ? `waits ${cell.pid}` : `${cell.id}=${outline(values.valueOf(memory(cell)))}`,
    );
  parts.push(cells.sort().join());
  for (const { state } of locals) {
    const entries = [...state.ledger].filter(([key]) => !numbering.test(key));
    const texts = entries.map(([key, value]) => (value instanceof Pointer ? outline(value) : key + outline(value)));
    parts.push(texts.sort().join());
  }
  for (const block of met.keys()) {
    const contentAt = (_: unknown, offset: number): Value => values.valueOf(memory(map.cell(block, offset)));
    parts.push(memory(block.life!) === 0 ? 'ended' : outlineAll(Array.from({ length: block.size }, contentAt)));
  }
  const alive = map.blocks.filter(({ life }) => life && memory(life) !== 0);
  return `${alive.length} ${parts.join(';')}`;
}
