/**
 * Numbers distinct lists of 32-bit integers from 0, without allocating for a list that it has seen. Finding one touches
 * two places in memory, which is what a large table costs.
 */
export class TupleTable {
  size = 0;
  /** Each tuple comes after its length and its number. */
  items = new Int32Array(256);
  private end = 0;
  /** Open addressing. A bucket is where a tuple's items start, or 0, and then its hash. */
  private buckets = new Int32Array(128);

  intern(tuple: ArrayLike<number>): number {
    const start = this.startOf(tuple);
    return this.items[start - 1];
  }

  /** Interns a tuple, and returns where it is in `items`. */
  startOf(tuple: ArrayLike<number>): number {
    const { length } = tuple;
    let hash = length;
    for (let i = 0; i < length; i++) {
      hash = Math.imul(hash ^ tuple[i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const { buckets } = this;
    const mask = buckets.length - 2;
    let bucket = hash & mask;
    for (; buckets[bucket] !== 0; bucket = (bucket + 2) & mask) {
      if (buckets[bucket + 1] === hash && this.holds(buckets[bucket], tuple)) return buckets[bucket];
    }
    const start = this.end + 2;
    this.end = start + length;
    if (this.end > this.items.length) this.items = grown(this.items, this.end);
    this.items[start - 2] = length;
    this.items[start - 1] = this.size++;
    for (let i = 0; i < length; i++) this.items[start + i] = tuple[i];
    buckets[bucket] = start;
    buckets[bucket + 1] = hash;
    if (3 * this.size > buckets.length) this.grow();
    return start;
  }

  private holds(start: number, tuple: ArrayLike<number>): boolean {
    const { items } = this;
    if (items[start - 2] !== tuple.length) return false;
    for (let i = 0; i < tuple.length; i++) if (items[start + i] !== tuple[i]) return false;
    return true;
  }

  private grow(): void {
    const before = this.buckets;
    const buckets = (this.buckets = new Int32Array(2 * before.length));
    const mask = buckets.length - 2;
    for (let at = 0; at < before.length; at += 2) {
      if (before[at] === 0) continue;
      let bucket = before[at + 1] & mask;
      while (buckets[bucket] !== 0) bucket = (bucket + 2) & mask;
      buckets[bucket] = before[at];
      buckets[bucket + 1] = before[at + 1];
    }
  }
}

/** A copy with room for twice `needed` items. */
export function grown(array: Int32Array, needed: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(needed * 2);
  larger.set(array);
  return larger;
}
