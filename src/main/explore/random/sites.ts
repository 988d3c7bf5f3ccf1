import type { Span } from '../../../common/source';
import type { LocalState } from '../../machine/cache/local-states';
import { siteOf } from '../../machine/process-state';
import type { RandomNumbers } from './random-numbers';

/** The places in the program's own text at which agents have been seen to stop. */
export class Sites {
  private readonly visitors = new Map<Span, Set<number>>();
  private untried: Span[] = [];

  constructor(private readonly random: RandomNumbers) {}

  /** Notes where an agent has come to, and returns that. */
  visit(agent: number, { state: { frame } }: LocalState): Span | null {
    if (!frame) return null;
    const site = siteOf(frame);
    this.visitors.set(site, (this.visitors.get(site) ?? new Set<number>()).add(agent));
    return site;
  }

  /** Gives each site once before any again. Those with most visitors come first, as no single switch can hold them all. */
  next(): Span | undefined {
    if (this.untried.length === 0) {
      const crowd = (site: Span): number => this.visitors.get(site)!.size;
      this.untried = this.random.shuffled([...this.visitors.keys()]).sort((a, b) => crowd(a) - crowd(b));
    }
    return this.untried.pop();
  }
}
