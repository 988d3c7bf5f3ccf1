import type { Layout } from './layout';

/** Thrown when the store would need more memory than it may have. */
export class StoreFull {}

export enum Mark {
  /** It is known to need all its successors, and has been given them. */
  Reopened = 1,
  /** It has successors, but no later one. Every cycle that nothing leaves has such a state. */
  Turning = 2,
}

const mostWords = 2 ** 31 - 1;
/** Below this many bytes, an allocation is not worth asking about. */
const smallAllocation = 1 << 22;

function hashOf(words: Int32Array, start: number, length: number): number {
  let hash = 0;
  for (let i = 0; i < length; i++) {
    hash = Math.imul(hash ^ words[start + i], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash, 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

/** The states that have been reached, in full, numbered in that order. That order is also the search's queue. */
export class StateStore {
  size = 0;
  /** State n starts at n times `layout.words`. */
  words: Int32Array;
  /** By state: the one that it was first reached from. */
  parents = new Int32Array(64);
  /** By state: bits of `Mark`. */
  marks = new Uint8Array(64);
  /** What `add` gives for each state of a batch. */
  ids = new Int32Array(64);
  /** Open addressing. The bits of a bucket that its mask covers hold an id plus one, and the rest part of the hash. */
  private buckets = new Int32Array(128);
  /** Only there so that the loads which warm the cache are not optimised away. */
  warmth = 0;

  constructor(
    private readonly layout: Layout,
    private readonly outOfMemory: (more: number) => boolean,
  ) {
    this.words = new Int32Array(this.parents.length * layout.words);
  }

  /** Adds those of a batch that are new, and leaves the id of each in `ids`. Throws StoreFull. */
  add(batch: Int32Array, parents: Int32Array, count: number): void {
    this.reserve(count);
    const { words, buckets, ids } = this;
    const [length, mask] = [this.layout.words, buckets.length - 1];
    this.hashAll(batch, 0, count, ids);
    // The states that the buckets point to are touched in the same way.
    let warmth = 0;
    for (let i = 0; i < count; i++) {
      const entry = buckets[ids[i] & mask];
      warmth |= words[((entry ^ ids[i]) & ~mask) === 0 && entry !== 0 ? ((entry & mask) - 1) * length : 0];
    }
    this.warmth = warmth & 1;
    for (let i = 0; i < count; i++) {
      const bucket = this.bucketOf(batch, i * length, ids[i]);
      if (buckets[bucket] === 0) {
        const id = this.size++;
        for (let word = 0; word < length; word++) words[id * length + word] = batch[i * length + word];
        this.parents[id] = parents[i];
        buckets[bucket] = (ids[i] & ~mask) | (id + 1);
      }
      ids[i] = (buckets[bucket] & mask) - 1;
    }
  }

  *marked(mark: Mark): Generator<number> {
    for (let id = 0; id < this.size; id++) if ((this.marks[id] & mark) !== 0) yield id;
  }

  /** -1 for a state that is not stored. */
  idOf(state: Int32Array, start: number): number {
    const bucket = this.bucketOf(state, start, hashOf(state, start, this.layout.words));
    return (this.buckets[bucket] & (this.buckets.length - 1)) - 1;
  }

  /** Repacks the layout, and every state with it. Throws StoreFull. */
  repack(): void {
    const [before, length] = [this.words, this.layout.words];
    const convert = this.layout.repack();
    this.words = this.allocate(this.parents.length * this.layout.words, this.size * this.layout.words);
    for (let id = 0; id < this.size; id++) convert(before, id * length, this.words, id * this.layout.words);
    this.index(this.buckets.fill(0));
  }

  /** The bucket that holds a state, or the empty one where it belongs. */
  private bucketOf(state: Int32Array, start: number, hash: number): number {
    const { words, buckets } = this;
    const length = this.layout.words;
    const mask = buckets.length - 1;
    for (let bucket = hash & mask; ; bucket = (bucket + 1) & mask) {
      const entry = buckets[bucket];
      if (entry === 0) return bucket;
      if (((entry ^ hash) & ~mask) !== 0) continue;
      const stored = ((entry & mask) - 1) * length;
      let word = 0;
      while (word < length && words[stored + word] === state[start + word]) word++;
      if (word === length) return bucket;
    }
  }

  private reserve(count: number): void {
    const needed = this.size + count;
    if (count > this.ids.length) this.ids = new Int32Array(2 * count);
    if (needed > this.parents.length) {
      // Pages that are never touched cost nothing, so large steps only save copying.
      const length = this.layout.words;
      const capacity = Math.max(needed, Math.min(8 * needed, Math.floor(mostWords / length)));
      const { words, parents, marks } = this;
      (this.words = this.allocate(capacity * length, needed * (length + 2))).set(words.subarray(0, this.size * length));
      (this.parents = new Int32Array(capacity)).set(parents);
      (this.marks = new Uint8Array(capacity)).set(marks);
    }
    if (needed > 0.7 * this.buckets.length) {
      const length = 2 ** Math.ceil(Math.log2(needed * (needed < 1 << 22 ? 4 : 2)));
      this.index(this.allocate(length, length));
    }
  }

  /** Also touches each state's bucket. Doing so for all before any is needed lets the cache misses overlap. */
  private hashAll(states: Int32Array, first: number, count: number, hashes: Int32Array): void {
    const { buckets } = this;
    const [length, mask] = [this.layout.words, buckets.length - 1];
    for (let i = 0; i < count; i++) hashes[i] = hashOf(states, (first + i) * length, length);
    let warmth = 0;
    for (let i = 0; i < count; i++) warmth |= buckets[hashes[i] & mask];
    this.warmth = warmth & 1;
  }

  /** Enters all states in an empty table. */
  private index(buckets: Int32Array<ArrayBuffer>): void {
    this.buckets = buckets;
    const [hashes, mask] = [new Int32Array(Math.min(this.size, 256)), buckets.length - 1];
    for (let first = 0; first < this.size; first += hashes.length) {
      const count = Math.min(hashes.length, this.size - first);
      this.hashAll(this.words, first, count, hashes);
      for (let i = 0; i < count; i++) {
        let bucket = hashes[i] & mask;
        while (buckets[bucket] !== 0) bucket = (bucket + 1) & mask;
        buckets[bucket] = (hashes[i] & ~mask) | (first + i + 1);
      }
    }
  }

  /** `touched` of the words will be written at once. */
  private allocate(length: number, touched: number): Int32Array<ArrayBuffer> {
    if (length > mostWords || (4 * touched > smallAllocation && this.outOfMemory(4 * touched))) throw new StoreFull();
    return new Int32Array(length);
  }
}
