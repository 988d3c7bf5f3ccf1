import type { Machine } from '../../machine/machine';
import type { Block, Cell } from '../../machine/memory/block';
import type { ProcessState } from '../../machine/process-state';
import { Aggregate } from '../../machine/values/aggregate';
import { MessageQueue } from '../../machine/values/message-queue';
import { Message, Pointer, type Value } from '../../machine/values/value';
import type { Layout } from './layout';

function blocksIn(value: Value): Block[] {
  if (value instanceof Pointer) return value.block.life ? [value.block] : [];
  if (value instanceof Aggregate) return value.chunks.flatMap(({ items }) => items.flatMap(blocksIn));
  if (value instanceof Message) return [value.value, value.target ?? 0].flatMap(blocksIn);
  return value instanceof MessageQueue ? value.toArray().flatMap(blocksIn) : [];
}

function blocksKnownTo({ frame, variables, carried, ledger }: ProcessState): Block[] {
  const held = [variables, [carried], [...ledger.values()]];
  for (; frame; frame = frame.caller) held.push(frame.slots);
  return held.flatMap((values) => values.flatMap(blocksIn));
}

/**
 * Picks the number of a new block: the lowest whose blocks are neither alive nor pointed to. So a loop that allocates
 * and frees comes back to the same state, and a dangling pointer never comes back to life.
 */
export class FreshNumbers {
  /** How many slots have been looked at. */
  work = 0;
  /** By the id of a local state, and by the code of a value. */
  private readonly ofLocals = new Map<number, Block[]>();
  private readonly ofValues = new Map<number, Block[]>();
  /** The slots of the cells that can keep a block's number in use, each with its block if it is a `life` cell. */
  private readonly holders = new Map<number, Block | null>();

  constructor(
    private readonly machine: Machine,
    private readonly layout: Layout,
  ) {
    for (const cell of machine.map.cells.slice()) this.noteValue(cell, cell.initial);
  }

  /** To be told of every value that a cell is given. */
  noteValue(cell: Cell, code: number): void {
    const { blocks, shared } = this.machine.map;
    if (blocks.length === shared.length) return;
    if (cell.role === 'life') this.holders.set(this.layout.slotOf(cell), cell.block);
    else if ((code & 1) === 1 && this.blocksOfValue(code).length > 0) {
      for (const slot of this.layout.dictionaries[this.layout.slotOf(cell)].slots) this.holders.set(slot, null);
    }
  }

  /** The answer to a `freshNumber` cell in a state. */
  numberFor({ pid, number: skipped }: Cell, words: Int32Array, start: number): number {
    const { machine, layout } = this;
    const taken: boolean[] = [];
    const take = (block: Block): void => {
      if (block.pid === pid) taken[block.number] = true;
    };
    for (let agent = 0; agent < machine.agents; agent++) {
      this.blocksOfLocal(layout.codeAt(words, start, agent)).forEach(take);
    }
    this.holders.forEach((block, slot) => {
      const code = layout.codeAt(words, start, slot);
      if (!block && (code & 1) === 1) this.blocksOfValue(code).forEach(take);
      else if (block && code !== 0) take(block);
    });
    this.work += 2 * (machine.agents + this.holders.size);
    let number = 0;
    while (taken[number] || skipped-- > 0) number++;
    return number;
  }

  private blocksOfLocal(id: number): Block[] {
    if (!this.ofLocals.has(id)) this.ofLocals.set(id, blocksKnownTo(this.machine.locals.all[id].state));
    return this.ofLocals.get(id)!;
  }

  private blocksOfValue(code: number): Block[] {
    if (!this.ofValues.has(code)) this.ofValues.set(code, blocksIn(this.machine.values.valueOf(code)));
    return this.ofValues.get(code)!;
  }
}
