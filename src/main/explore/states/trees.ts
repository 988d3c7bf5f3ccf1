/**
 * The decision trees of all pending steps, in arrays of integers. A reference is positive for a node, negative for a
 * leaf, and 0 for a branch that is yet to be learnt.
 *
 * A node is its question, where its table of branches is, that table's mask, and how many branches it has. A table is
 * open-addressed, with an answer and its branch in each bucket. A leaf is the id of its move, a count, and that many
 * pairs of a slot and the index that the step leaves in it. Equal leaves are shared, which keeps them in the cache.
 */
import { grown, TupleTable } from '../../machine/values/tuple-table';

const nodeLength = 4;
const firstBuckets = 4;
/** Short things are kept together in chunks, so that they stay in the cache however many long tables there are. */
const longestShort = 32;
const chunkLength = 1024;

function bucketOf(items: Int32Array, node: number, answer: number): number {
  const table = items[node + 1];
  const mask = items[node + 2];
  // Answers count up from 0, so an odd factor spreads them without any collision where they are dense.
  for (let bucket = Math.imul(answer, 0x9e37) & mask; ; bucket = (bucket + 1) & mask) {
    const at = table + 2 * bucket;
    if (items[at] === answer || items[at + 1] === 0) return at;
  }
}

export function branchOf(items: Int32Array, node: number, answer: number): number {
  return items[bucketOf(items, node, answer) + 1];
}

export class Trees {
  items = new Int32Array(chunkLength);
  private end = chunkLength;
  /** The free part of the current chunk. */
  private shortStart = 1;
  private shortEnd = chunkLength;
  /** Tables that were outgrown, by their length. */
  private readonly spare = new Map<number, number[]>();
  readonly leaves = new TupleTable();

  addNode(question: number): number {
    const node = this.reserve(nodeLength + 2 * firstBuckets);
    this.items[node] = question;
    this.items[node + 1] = node + nodeLength;
    this.items[node + 2] = firstBuckets - 1;
    return node;
  }

  leaf(content: readonly number[]): number {
    return -this.leaves.startOf(content);
  }

  addBranch(node: number, answer: number, branch: number): void {
    const buckets = this.items[node + 2] + 1;
    if (4 * ++this.items[node + 3] > 3 * buckets) {
      const [before, table] = [this.items[node + 1], this.spare.get(4 * buckets)?.pop() ?? this.reserve(4 * buckets)];
      const { items } = this;
      items[node + 1] = table;
      items[node + 2] = 2 * buckets - 1;
      for (let at = before; at < before + 2 * buckets; at += 2) {
        if (items[at + 1] !== 0) this.put(node, items[at], items[at + 1]);
      }
      items.fill(0, before, before + 2 * buckets);
      if (!this.spare.get(2 * buckets)?.push(before)) this.spare.set(2 * buckets, [before]);
    }
    this.put(node, answer, branch);
  }

  private put(node: number, answer: number, branch: number): void {
    const at = bucketOf(this.items, node, answer);
    this.items[at] = answer;
    this.items[at + 1] = branch;
  }

  private reserve(length: number): number {
    if (length > longestShort) return this.append(length);
    if (this.shortStart + length > this.shortEnd) {
      this.shortStart = this.append(chunkLength);
      this.shortEnd = this.end;
    }
    return (this.shortStart += length) - length;
  }

  private append(length: number): number {
    if (this.end + length > this.items.length) this.items = grown(this.items, this.end + length);
    return (this.end += length) - length;
  }
}
