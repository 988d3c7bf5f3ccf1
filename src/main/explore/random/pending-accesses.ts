import type { Access } from '../../machine/effects';
import type { Cell } from '../../machine/memory/block';

/** What each agent was about to access when it last stopped, so that looking for a race need not ask them all. */
export class PendingAccesses {
  private readonly byAgent: (readonly Access[] | undefined)[] = [];
  private readonly byCell = new Map<Cell, Set<number>>();

  replace(agent: number, accesses: readonly Access[]): void {
    for (const { cell } of this.byAgent[agent] ?? []) this.byCell.get(cell)!.delete(agent);
    for (const { cell } of accesses) this.byCell.set(cell, (this.byCell.get(cell) ?? new Set<number>()).add(agent));
    this.byAgent[agent] = accesses;
  }

  /** Those of other agents to the same cell. */
  beside(agent: number, { cell }: Access): Access[] {
    const others = [...(this.byCell.get(cell) ?? [])].filter((other) => other !== agent);
    return others.flatMap((other) => this.byAgent[other]!.filter((access) => access.cell === cell));
  }
}
