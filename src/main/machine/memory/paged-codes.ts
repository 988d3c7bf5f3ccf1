import type { Cell } from './block';

const pageBits = 7;
const pageMask = (1 << pageBits) - 1;

/** The code of each cell in one execution. Copies share pages until they write, so a checkpoint costs little. */
export class PagedCodes {
  /** By page: whether no copy shares it. */
  private owned: boolean[] = [];

  /** A hole, in the list or in a page, means initial values. */
  constructor(private readonly pages: (number[] | undefined)[] = []) {}

  get({ id, initial }: Cell): number {
    return this.pages[id >> pageBits]?.[id & pageMask] ?? initial;
  }

  set({ id }: Cell, code: number): void {
    const page = id >> pageBits;
    if (!this.owned[page]) [this.pages[page], this.owned[page]] = [this.pages[page]?.slice() ?? [], true];
    this.pages[page]![id & pageMask] = code;
  }

  clone(): PagedCodes {
    this.owned = [];
    return new PagedCodes(this.pages.slice());
  }
}
