import { grown } from '../../machine/values/tuple-table';
import { cyclicComponents } from './components';

/** The steps between local states that have been seen, whoever took them. */
export class LocalGraph {
  /** By the id of a local state: where its newest edge is, or 0. */
  private newest = new Int32Array(64);
  /** Each edge is twice its target, plus one if it writes, and then where the one before it is. */
  private edges = new Int32Array(256);
  private end = 2;

  add(from: number, to: number, writes: boolean): void {
    if (Math.max(from, to) >= this.newest.length) this.newest = grown(this.newest, Math.max(from, to));
    if (this.end === this.edges.length) this.edges = grown(this.edges, this.end);
    this.edges[this.end] = 2 * to + Number(writes);
    this.edges[this.end + 1] = this.newest[from];
    this.newest[from] = this.end;
    this.end += 2;
  }

  /** What `cycles` costs. */
  get work(): number {
    return 2 * this.end;
  }

  /** By the id of a local state: 0 if it is on no cycle, or else a number that it shares with those on its cycles. */
  cycles(): Int32Array {
    const numbers = new Int32Array(this.newest.length);
    const pushSuccessors = (node: number, list: number[]): void => {
      for (const edge of this.edgesFrom(node)) list.push(edge >> 1);
    };
    for (const nodes of cyclicComponents(numbers.length, pushSuccessors, numbers.keys(), false)) {
      for (const node of nodes ?? []) numbers[node] = nodes![0] + 1;
    }
    return numbers;
  }

  hasWritingCycle(): boolean {
    const cycles = this.cycles();
    return cycles.some(
      (cycle, node) =>
        cycle !== 0 && this.edgesFrom(node).some((edge) => (edge & 1) === 1 && cycles[edge >> 1] === cycle),
    );
  }

  private edgesFrom(node: number): number[] {
    const found: number[] = [];
    for (let at = this.newest[node]; at !== 0; at = this.edges[at + 1]) found.push(this.edges[at]);
    return found;
  }
}
