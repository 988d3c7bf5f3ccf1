import { RandomNumbers } from '../random/random-numbers';
import { everyone } from './agent-set';
import type { Inspector } from './inspector';
import { Overflow } from './layout';
import type { Pass } from './pass';
import type { Space } from './space';
import { Walk } from './walk';

/**
 * Runs ahead of a breadth-first pass on random executions. It meets late footprints and values while beginning again
 * or repacking is still cheap, and it finds violations that lie deep.
 */
export class Scout {
  work = 0;
  /** The most steps that it has seen an execution take. */
  longest = 0;
  private readonly random = new RandomNumbers(0);

  constructor(
    private readonly space: Space,
    private readonly inspector: Inspector,
  ) {}

  /** Follows one execution, for at most so many steps and so much work. */
  run(pass: Pass, steps: number, work: number): void {
    const { space, random } = this;
    const before = space.work;
    try {
      const walk = new Walk(space, pass.reductions);
      const origin = { walk: () => walk };
      const { at, branches } = walk.expander;
      // Long runs of one agent reach states that even choices almost never do.
      const loyalty = random.below(4) * 3;
      for (let agent = -1; at.enabled !== 0 && walk.steps.length < steps && space.work < before + work;) {
        branches.listPending(everyone);
        const agents = branches.attempts.slice(0, branches.count).map((attempt) => at.moves[attempt].agent);
        agent = random.below(10) < loyalty && agents.includes(agent) ? agent : random.pick(agents);
        walk.take(agents.indexOf(agent) + random.below(agents.lastIndexOf(agent) - agents.indexOf(agent) + 1));
        space.spent += 30 + 3 * at.count;
        this.inspector.inspect(at, origin);
        this.longest = Math.max(this.longest, walk.steps.length);
      }
    } catch (thrown) {
      if (!(thrown instanceof Overflow)) throw thrown;
      pass.repack();
    }
    this.work += space.work - before + 100;
  }
}
