/** A table with a row of numbers for each member, and the order of those rows. */
export class Rows {
  keys = new Int32Array(0);
  /** By place: the row that belongs there. */
  readonly order: Int32Array;

  constructor(members: number) {
    this.order = new Int32Array(members);
  }

  /** Returns `keys`, with room for rows of that width. */
  keysFor(width: number): Int32Array {
    if (this.keys.length < this.order.length * width) this.keys = new Int32Array(this.order.length * width);
    return this.keys;
  }

  /** Puts the greatest first, by insertion, since few rows are out of place. Returns whether any was. */
  sort(count: number, width: number): boolean {
    const { keys, order } = this;
    let moved = false;
    for (let member = 0; member < count; member++) {
      let place = member;
      for (; place > 0; place--) {
        const [row, above] = [member * width, order[place - 1] * width];
        let i = 0;
        while (i < width && keys[row + i] === keys[above + i]) i++;
        if (i === width || keys[row + i] < keys[above + i]) break;
        order[place] = order[place - 1];
        moved = true;
      }
      order[place] = member;
    }
    return moved;
  }
}
