/**
 * Sorting a team moves running threads from place to place, and leaves every `pthread_t` as it is. Nobody can tell if
 * - no member that is under way uses its own pid, and
 * - only `main` joins members, in the team's order, and it keeps to itself from the first of them to the last. That
 *   stretch then amounts to one step, which waits for the whole team.
 *
 * Each step is checked when it is learnt, and so before the search takes it or reports anything that follows from it.
 */
import type { LocalState } from '../../../machine/cache/local-states';
import type { Effects } from '../../../machine/effects';
import type { Machine } from '../../../machine/machine';
import type { Cell } from '../../../machine/memory/block';
import { touchesOf, Use } from '../touches';
import type { Members } from './orbits';
import { isUnderWay, mainPid } from './teams';

/** Thrown when a team must not be sorted after all. The search begins again with those that are left. */
export class Disbanded {
  constructor(readonly left: readonly Members[]) {}
}

/** How far `main` has got in a stretch of joins. */
interface Stretch {
  /** The members that it has yet to join, of the teams that it has begun with. */
  readonly awaited: readonly number[];
  /** Counted so that a cycle of steps shows. */
  readonly steps: number;
}

interface Uses {
  /** Bits of `Use`: by `main` within a stretch, and by any other process. */
  inStretch: number;
  byOthers: number;
  readonly awaited: Set<number>;
}

const outside: Stretch = { awaited: [], steps: 0 };

export class TeamWatch {
  private readonly stretches = new Map<LocalState, Stretch>();
  private readonly uses = new Map<Cell, Uses>();

  constructor(
    private readonly machine: Machine,
    private readonly teams: readonly Members[],
  ) {
    this.stretches.set(machine.initial[mainPid], outside);
  }

  /** Whether a process stays in its place for now, whatever its team. */
  pins(pid: number, local: LocalState): boolean {
    return !isUnderWay(this.machine.model, pid, local);
  }

  /** Throws Disbanded. */
  check(pid: number, effects: Effects, local: LocalState, next: LocalState): void {
    const { kind, choices, peers, usesOwnName } = effects;
    // One that has moved must not come to count as pinned again, and so be free to use its pid.
    if (!this.pins(pid, local) && (usesOwnName || this.pins(pid, next))) this.disband([pid]);
    // Among the choices of an atomic step, a notified waiter cannot be told from a number, and so cannot be renamed.
    if (kind === 'atomic' && choices.length > 0) this.disband(peers);
    // A join that can be cancelled is part of an atomic step, and belongs to no stretch.
    if (kind !== 'join') for (const cell of effects.reads.keys()) if (cell.role === 'done') this.disband([cell.pid]);
    if (pid === mainPid) return this.followMain(effects, this.stretches.get(local)!, next);
    if (kind === 'join') this.disband(peers);
    this.noteUses(effects, null);
  }

  private followMain(effects: Effects, before: Stretch, next: LocalState): void {
    const awaited = effects.kind === 'join' ? this.awaitedAfter(before, effects.peers[0]) : before.awaited;
    if (before !== outside) this.noteUses(effects, before);
    if (effects.blocked) return;
    if (next.status !== 'running') this.disband(awaited);
    const after = awaited.length > 0 ? { awaited, steps: before.steps + 1 } : outside;
    const known = this.stretches.get(next);
    if (!known) this.stretches.set(next, after);
    else if (known.steps !== after.steps || known.awaited.join() !== awaited.join()) {
      this.disband([...known.awaited, ...awaited]);
    }
  }

  private awaitedAfter({ awaited }: Stretch, joined: number): readonly number[] {
    const team = this.teams.find((members) => members.includes(joined));
    if (!team) return awaited;
    const turn = awaited.find((pid) => team.includes(pid));
    if (joined !== (turn ?? team[0])) this.disband([joined]);
    return turn === undefined ? [...awaited, ...team.slice(1)] : awaited.filter((pid) => pid !== joined);
  }

  private noteUses(effects: Effects, stretch: Stretch | null): void {
    for (const { cell, use } of touchesOf(effects)) {
      if (!this.uses.has(cell)) this.uses.set(cell, { inStretch: Use.None, byOthers: Use.None, awaited: new Set() });
      const uses = this.uses.get(cell)!;
      uses[stretch ? 'inStretch' : 'byOthers'] |= use;
      for (const pid of stretch?.awaited ?? []) uses.awaited.add(pid);
      // A member may end the program, and what is then on the heap has leaked.
      const isSeen = uses.byOthers !== Use.None || (cell.role === 'life' && !cell.block!.variable);
      const isChanged = ((uses.inStretch | uses.byOthers) & ~Use.Read) !== 0;
      if (uses.inStretch !== Use.None && isSeen && isChanged) this.disband([...uses.awaited]);
    }
  }

  /** Gives up the teams of these processes, if they have any. */
  private disband(pids: readonly number[]): void {
    const left = this.teams.filter((team) => !team.some((member) => pids.includes(member)));
    if (left.length < this.teams.length) throw new Disbanded(left);
  }
}
