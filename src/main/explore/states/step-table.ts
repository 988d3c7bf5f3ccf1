/**
 * What each agent's pending step does in a packed state. The search only walks decision trees; the interpreter runs
 * once for each branch that they lack.
 *
 * A node's question is a slot to read, or else the complement of either twice the number of options of a choice, or
 * twice the id of a `freshNumber` cell plus one. Properties have trees too, as agents whose leaves are all blocked.
 */
import type { LocalState } from '../../machine/cache/local-states';
import type { Port } from '../../machine/context';
import type { Effects } from '../../machine/effects';
import type { Machine } from '../../machine/machine';
import type { Cell } from '../../machine/memory/block';
import { grown } from '../../machine/values/tuple-table';
import { FreshNumbers } from './fresh-numbers';
import { indexAt, type Layout, setIndexAt } from './layout';
import type { Move } from './move';
import type { Moves } from './moves';
import { branchOf, Trees } from './trees';

/** In place of the tree of an agent that has no next step. */
export const finished = 0x3fffffff;
export const stopped = finished - 1;

const workOfLearning = 150;
const branchesBetweenPulses = 4096;

export class StepTable {
  readonly trees = new Trees();
  readonly freshNumbers: FreshNumbers;
  /** The position among its options of each choice on the way to the node being walked. */
  readonly choices: number[] = [];
  /** How many agents and properties there are. */
  readonly askers: number;
  /** How many branches the interpreter has been asked for. */
  learnt = 0;
  /** By agent, and then by the index of its local state. */
  private readonly roots: Int32Array[];

  constructor(
    readonly machine: Machine,
    readonly layout: Layout,
    readonly moves: Moves,
  ) {
    this.freshNumbers = new FreshNumbers(machine, layout);
    this.askers = machine.agents + machine.properties.length;
    this.roots = Array.from({ length: this.askers }, () => new Int32Array(8));
  }

  get work(): number {
    return workOfLearning * this.learnt + this.freshNumbers.work;
  }

  /** A leaf, a choice, `finished` or `stopped`. This and `chosen` throw Overflow. */
  pending(agent: number, words: Int32Array, start: number): number {
    const roots = this.roots[agent];
    const { places } = this.layout;
    const { items } = this.trees;
    const index = indexAt(words, start, places[agent]);
    let node = index < roots.length ? roots[index] : 0;
    // The common case, kept small enough to be inlined: known branches of questions about slots.
    while (node > 0 && node < stopped && items[node] >= 0) {
      node = branchOf(items, node, indexAt(words, start, places[items[node]]));
    }
    return node < 0 || node >= stopped ? node : this.walkFromRoot(agent, words, start, index);
  }

  optionsAt(choice: number): number {
    return ~this.trees.items[choice] >> 1;
  }

  /** The leaf or further choice that an option leads to, after `made` other choices. */
  chosen(agent: number, words: Int32Array, start: number, choice: number, option: number, made: number): number {
    this.choices[made] = option;
    if (branchOf(this.trees.items, choice, option) === 0) this.learn(agent, words, start, made + 1);
    return this.walk(agent, words, start, branchOf(this.trees.items, choice, option), made + 1);
  }

  moveAt(leaf: number): Move {
    return this.moves.all[this.trees.leaves.items[-leaf]];
  }

  apply(leaf: number, words: Int32Array, start: number): void {
    const { items } = this.trees.leaves;
    const { places } = this.layout;
    for (let at = 2 - leaf, count = items[1 - leaf]; count > 0; count--, at += 2) {
      setIndexAt(words, start, places[items[at]], items[at + 1]);
    }
  }

  /** The index of an agent's local state. */
  positionOf(agent: number, state: Int32Array): number {
    return indexAt(state, 0, this.layout.places[agent]);
  }

  /** The same after a leaf that changes the local state, which is always its first slot. */
  positionAfter(leaf: number): number {
    return this.trees.leaves.items[3 - leaf];
  }

  localAt(words: Int32Array, start: number, agent: number): LocalState {
    return this.machine.locals.all[this.layout.codeAt(words, start, agent)];
  }

  cellAt(words: Int32Array, start: number, cell: Cell): number {
    if (cell.role !== 'freshNumber') return this.layout.cellAt(words, start, cell);
    return this.machine.values.codeOf(this.freshNumbers.numberFor(cell, words, start));
  }

  private walk(agent: number, words: Int32Array, start: number, from: number, made: number): number {
    const { trees } = this;
    let node = from;
    while (node > 0) {
      const question = trees.items[node];
      if (question < 0 && (~question & 1) === 0) break;
      const answer =
        question >= 0
          ? indexAt(words, start, this.layout.places[question])
          : this.freshNumbers.numberFor(this.machine.map.cells[~question >> 1], words, start);
      const branch = branchOf(trees.items, node, answer);
      if (branch === 0) this.learn(agent, words, start, made);
      else node = branch;
    }
    return node;
  }

  private walkFromRoot(agent: number, words: Int32Array, start: number, index: number): number {
    if (index >= this.roots[agent].length) this.roots[agent] = grown(this.roots[agent], index);
    const roots = this.roots[agent];
    if (roots[index] === 0) {
      const { active, stop } = this.localAt(words, start, agent);
      const property = this.machine.model.properties[agent - this.machine.agents];
      if (property ? property.kind === 'finally' : !active) return (roots[index] = stop ? stopped : finished);
      this.learn(agent, words, start, 0);
    }
    return this.walk(agent, words, start, roots[index], 0);
  }

  /** Interprets the step, with the first `made` of `choices` and then first options, and adds its path to the tree. */
  private learn(agent: number, words: Int32Array, start: number, made: number): void {
    const { machine, layout, trees } = this;
    const path: number[] = [];
    let asked = 0;
    const port: Port = {
      read: (cell) => {
        const slot = cell.role === 'freshNumber' ? -1 : layout.slotOf(cell);
        const answer =
          slot < 0 ? this.freshNumbers.numberFor(cell, words, start) : indexAt(words, start, layout.places[slot]);
        path.push(slot < 0 ? ~(2 * cell.id + 1) : slot, answer);
        return slot < 0 ? answer : machine.values.valueOf(layout.dictionaries[slot].codes[answer]);
      },
      choose: (options) => {
        const position = asked < made ? this.choices[asked] : 0;
        asked++;
        path.push(~(2 * options.length), position);
        return options[position];
      },
    };
    const local = this.localAt(words, start, agent);
    const { state, effects } = machine.interpret(agent, local, port);
    machine.coverage.confirm(machine.coverage.takeVisited());
    const next = effects.blocked ? local : machine.locals.intern(state);
    const leaf = this.leafOf(agent, effects, local, next, asked > 0);

    const [roots, index] = [this.roots[agent], indexAt(words, start, layout.places[agent])];
    let node = (roots[index] ||= path.length > 0 ? trees.addNode(path[0]) : leaf);
    for (let i = 0; i < path.length; i += 2) {
      let branch = branchOf(trees.items, node, path[i + 1]);
      if (branch === 0) {
        branch = i + 2 < path.length ? trees.addNode(path[i + 2]) : leaf;
        trees.addBranch(node, path[i + 1], branch);
      }
      node = branch;
    }
  }

  private leafOf(agent: number, effects: Effects, local: LocalState, next: LocalState, branches: boolean): number {
    const { machine, layout } = this;
    const content = [0, 0];
    if (agent < machine.agents && next !== local) content.push(agent, layout.indexOf(agent, next.id));
    for (const [cell, value] of effects.writes) {
      // A flag that nobody reads needs no bit.
      if (cell.role === 'done' && !this.moves.readsDone) continue;
      const [slot, code] = [layout.slotOf(cell), machine.values.codeOf(value)];
      this.freshNumbers.noteValue(cell, code);
      content.push(slot, layout.indexOf(slot, code));
    }
    content[0] = this.moves.of(agent, effects, local, next, branches).id;
    content[1] = content.length / 2 - 1;
    if (++this.learnt % branchesBetweenPulses === 0) machine.environment.pulse?.();
    return this.trees.leaf(content);
  }
}
