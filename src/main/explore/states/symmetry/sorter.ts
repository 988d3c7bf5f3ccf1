/**
 * Puts the members of a symmetric family in order, so that states which differ only in who is who become one. A member
 * is its local state, with its own id blanked out, the first shared cell that holds its id, and the cells that it owns.
 *
 * A state is left as it is while some process can still name a member, or holds an id that is not its own.
 */
import type { LocalState } from '../../../machine/cache/local-states';
import type { Machine } from '../../../machine/machine';
import { Frame } from '../../../machine/process-state';
import type { Value } from '../../../machine/values/value';
import type { Variable } from '../../../model/variable';
import { indexAt, type Layout, setIndexAt } from '../layout';
import type { SymmetricFamily } from './families';
import { Rows } from './rows';

/** In place of a blanked local state. */
const particular = -1;

export class Sorter {
  /** Whether local states hold ids, and so change when their process changes places. */
  readonly renames: boolean;
  private readonly first: number;
  private readonly size: number;
  /** The first is that of the local states. */
  private readonly columns: readonly (readonly number[])[];
  /** The shared cells that hold ids, and what each holds for member 0. */
  private readonly holders: { readonly slot: number; readonly offset: number }[] = [];
  /** By pid and index: the id of the local state as member 0 would have it, or `particular`. */
  private readonly blanked: number[][];
  /** By member and such an id: the index of the local state as that member has it. */
  private readonly filled: Map<number, number>[];
  private readonly rows: Rows;

  constructor(
    private readonly machine: Machine,
    private readonly layout: Layout,
    private readonly symmetric: SymmetricFamily,
  ) {
    const { members, tokens } = symmetric;
    [this.first, this.size, this.renames] = [members[0], members.length, tokens.size > 0];
    this.columns = layout.columnsOf(members);
    this.blanked = machine.model.processes.map(() => []);
    this.filled = Array.from(members, () => new Map());
    this.rows = new Rows(members.length);
    for (const [variable, offset] of tokens) {
      const block = variable.scope === 'shared' ? machine.map.shared[variable.index] : null;
      for (let i = 0; block && i < block.size; i++) {
        this.holders.push({ slot: layout.slotOf(machine.map.cell(block, i)), offset });
      }
    }
  }

  /** Permutes `pids` alike, and returns the work that it took. Throws Overflow. */
  sort(words: Int32Array, start: number, pids: number[] | null): number {
    const width = this.columns.length + 1;
    if (this.fillKeys(words, start, width) && this.rows.sort(this.size, width)) {
      this.permute(words, start, width);
      const before = pids?.slice();
      if (before) this.rows.order.forEach((member, place) => (pids![this.first + place] = before[this.first + member]));
    }
    return (this.size * width) >> 1;
  }

  /** Returns false if the state must be left as it is. */
  private fillKeys(words: Int32Array, start: number, width: number): boolean {
    const { first, size, columns, holders, blanked } = this;
    const { places } = this.layout;
    const keys = this.rows.keysFor(width);
    for (let pid = 0; pid < blanked.length; pid++) {
      const index = indexAt(words, start, places[pid]);
      const local = (blanked[pid][index] ??= this.blank(pid, index));
      if (local === particular) return false;
      if (pid < first || pid >= first + size) continue;
      const row = (pid - first) * width;
      keys[row] = local;
      keys[row + 1] = 0;
      for (let i = 1; i < columns.length; i++)
        keys[row + 1 + i] = indexAt(words, start, places[columns[i][pid - first]]);
    }
    for (let i = 0; i < holders.length; i++) {
      const member = this.memberIn(words, start, i);
      if (member >= 0) keys[member * width + 1] ||= i + 1;
    }
    return true;
  }

  private permute(words: Int32Array, start: number, width: number): void {
    const { first, size, columns, holders, layout } = this;
    const { keys, order } = this.rows;
    for (let place = 0; place < size; place++) {
      if (order[place] === place) continue;
      const row = order[place] * width;
      const local = this.filled[place].get(keys[row]) ?? this.fill(place, keys[row]);
      const { places } = layout;
      setIndexAt(words, start, places[first + place], local);
      for (let i = 1; i < columns.length; i++) setIndexAt(words, start, places[columns[i][place]], keys[row + 1 + i]);
    }
    for (let i = 0; i < holders.length; i++) {
      const [{ slot, offset }, member] = [holders[i], this.memberIn(words, start, i)];
      if (member < 0) continue;
      const index = layout.indexOf(slot, this.machine.values.codeOf(offset + order.indexOf(member)));
      setIndexAt(words, start, layout.places[slot], index);
    }
  }

  private memberIn(words: Int32Array, start: number, holder: number): number {
    const { slot, offset } = this.holders[holder];
    return this.memberOf(this.machine.values.valueOf(this.layout.codeAt(words, start, slot)), offset);
  }

  /** -1 for a value that is no id. */
  private memberOf(value: Value, offset: number): number {
    return typeof value === 'number' && value >= offset && value < offset + this.size ? value - offset : -1;
  }

  private blank(pid: number, index: number): number {
    const { machine, symmetric } = this;
    const local = machine.locals.all[this.layout.dictionaries[pid].codes[index]];
    const { family } = machine.model.processes[pid];
    const locations = framesOf(local).map(({ at }) => at.location);
    if (local.status === 'dormant') locations.push(machine.model.prologue.start, family.main.start);
    if (locations.some((location) => symmetric.naming.has(location))) return particular;
    let holdsAnother = false;
    const blank = this.renamed(local, (member) => {
      holdsAnother ||= member !== pid - this.first;
      return 0;
    });
    return holdsAnother ? particular : blank.id;
  }

  private fill(member: number, blanked: number): number {
    const local = this.renamed(this.machine.locals.all[blanked], () => member);
    const index = this.layout.indexOf(this.first, local.id);
    this.filled[member].set(blanked, index);
    return index;
  }

  private renamed(local: LocalState, rename: (member: number) => number): LocalState {
    if (!this.renames) return local;
    const inVariable = (value: Value, variable: Variable): Value => {
      const offset = this.symmetric.tokens.get(variable);
      const member = offset === undefined ? -1 : this.memberOf(value, offset);
      return member < 0 ? value : offset! + rename(member);
    };
    const state = local.state.fork();
    state.frame = framesOf(local).reduceRight<Frame | null>((caller, { at, slots }) => {
      const values = slots.map((value, slot) => inVariable(value, at.owner.variables[slot]));
      return new Frame(at, values, caller);
    }, null);
    return this.machine.locals.intern(state);
  }
}

/** From the top down. */
function framesOf({ state }: LocalState): Frame[] {
  const frames: Frame[] = [];
  for (let { frame } = state; frame; frame = frame.caller) frames.push(frame);
  return frames;
}
