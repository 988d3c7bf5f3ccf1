import type { Access } from '../../machine/effects';
import type { Cell } from '../../machine/memory/block';

/** What each agent was about to access when it last stopped, so that looking for a race need not ask them all. */
export class PendingAccesses {
  private readonly byAgent: (readonly Access[] | undefined)[] = [];
  /** And within a cell, by agent. */
  private readonly byCell = new Map<Cell, Map<number, Access[]>>();

  replace(agent: number, accesses: readonly Access[]): void {
    for (const { cell } of this.byAgent[agent] ?? []) this.byCell.get(cell)!.delete(agent);
    for (const access of accesses) {
      const agents = this.byCell.get(access.cell) ?? new Map<number, Access[]>();
      if (!agents.get(agent)?.push(access)) this.byCell.set(access.cell, agents.set(agent, [access]));
    }
    this.byAgent[agent] = accesses;
  }

  /** Those of other agents to the same cell. */
  beside(agent: number, { cell }: Access): Access[] {
    return [...(this.byCell.get(cell) ?? [])].flatMap(([other, accesses]) => (other === agent ? [] : accesses));
  }
}
