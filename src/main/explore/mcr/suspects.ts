import type { Decision } from '../../machine/cache/decision';
import type { LocalState } from '../../machine/cache/local-states';
import { type Access, conflicts, racing } from '../../machine/effects';
import type { Cell } from '../../machine/memory/block';
import type { CellLog } from './event';
import type { Scene } from './scene';

interface Survey {
  readonly accesses: readonly Access[];
  /** The cells that decide them, and how many codes those had been seen to hold in all. */
  readonly logs: readonly CellLog[];
  readonly codes: number;
}

/** Past these, only the current configuration's values are tried, and the answer is not kept. */
const fewCodes = 32;
const fewVariedReads = 64;

function codesIn(logs: readonly CellLog[]): number {
  return logs.reduce((sum, { everHeld }) => sum + everHeld.size, 0);
}

/**
 * The accesses that a pending step might make, in any configuration so far. Most configurations bring no new value, so
 * this is seldom worked out again, and most cells turn out never to have accesses that conflict.
 */
export class Suspects {
  private readonly surveys = new Map<Decision, Survey>();
  /** By cell: for each kind of access, up to two that different agents make. */
  private readonly samples = new Map<Cell, { agent: number; access: Access }[]>();
  private readonly contested = new Set<Cell>();

  constructor(private readonly scene: Scene) {}

  isContested(cell: Cell): boolean {
    return this.contested.has(cell);
  }

  accessesAt(agent: number, local: LocalState): readonly Access[] {
    const { machine, attempts, configuration, precedence } = this.scene;
    const root = machine.root(agent, local, configuration.memory);
    const known = this.surveys.get(root);
    if (known && known.codes === codesIn(known.logs)) return known.accesses;
    const logs = new Set<CellLog>();
    let [wide, varied] = [false, 0];
    const leaves = attempts.leaves(root, (log) => {
      logs.add(log);
      wide ||= log.everHeld.size > fewCodes || (log.everHeld.size > 1 && ++varied > fewVariedReads);
      return wide ? precedence.allCodes(log) : [...log.everHeld];
    });
    const accesses = racing(leaves.flatMap((leaf) => leaf.accesses));
    if (!wide) this.surveys.set(root, { accesses, logs: [...logs], codes: codesIn([...logs]) });
    configuration.work += 100 + 20 * leaves.length;
    return this.noted(agent, accesses);
  }

  noted(agent: number, accesses: readonly Access[]): readonly Access[] {
    for (const access of accesses) {
      if (this.contested.has(access.cell)) continue;
      let samples = this.samples.get(access.cell);
      if (!samples) this.samples.set(access.cell, (samples = []));
      if (samples.some((other) => other.agent !== agent && conflicts(other.access, access)))
        this.contested.add(access.cell);
      const alike = samples.filter(
        ({ access: { write, atomic } }) => write === access.write && atomic === access.atomic,
      );
      if (alike.length < 2 && alike[0]?.agent !== agent) samples.push({ agent, access });
    }
    return accesses;
  }
}
