/**
 * A move's rivals are the other agents that could interfere with it. Take a set of agents that holds every live rival
 * of its members' pending steps: nothing that the rest do can affect those steps, so trying only them loses nothing.
 */
import { type AgentSet, everyone, firstOf, groups, properties } from './agent-set';
import type { Attempts } from './attempts';

/** By bit of an agent set. */
const rivals = new Int32Array(groups + 1);
const weights = new Int32Array(groups + 1);

/** The closed set with the fewest steps to try. The steps that follow reads which are put off count as pending. */
export function smallestClosedSet(at: Attempts): AgentSet {
  const { enabled, live, moves, count } = at;
  if ((enabled & (enabled - 1)) === 0) return everyone;
  let least = weighAgents(at);
  let best = everyone;
  // A set that draws in an earlier seed holds all of that seed's set, and so is no better.
  for (let seeds = enabled, tried = properties; seeds !== 0 && least > 1; seeds &= seeds - 1) {
    let set = seeds & -seeds;
    if (weights[firstOf(set)] === 0) continue;
    let weight = 0;
    for (let todo = set; todo !== 0 && weight < least;) {
      const agent = firstOf(todo);
      todo = (todo & (todo - 1)) | (rivals[agent] & ~set);
      set |= rivals[agent];
      weight = (set & tried) === 0 ? weight + weights[agent] : least;
    }
    if (weight < least) best = set;
    least = Math.min(least, weight);
    tried |= seeds & -seeds;
  }
  if (best === everyone) return best;
  for (let i = 0; i < count; i++) if ((moves[i].agents & best) !== 0) moves[i].trusted |= live & ~best;
  return best;
}

/** Fills in `rivals` and `weights`, and returns the sum of the weights. */
function weighAgents({ live, moves, count, isStep }: Attempts): number {
  let sum = 0;
  let parked = 0;
  let unparked = 0;
  let awaited = everyone;
  for (let i = 0; i < count; i++) {
    const { group, agents, meets, rivals: own, partner } = moves[i];
    if (((parked | unparked) & agents) === 0) rivals[group] = weights[group] = 0;
    rivals[group] |= (own | partner) & live;
    weights[group] += +isStep[i];
    sum += +isStep[i];
    if (meets === 0) unparked |= agents;
    else {
      parked |= agents;
      awaited &= meets;
    }
  }
  if (parked === 0) return sum;
  // Those who wait at a barrier cannot get in the way of one who is yet to arrive there.
  for (let i = 0; i < count; i++) if (moves[i].step.kind === 'depart') awaited &= ~moves[i].agents;
  for (; awaited !== 0; awaited &= awaited - 1) rivals[firstOf(awaited)] &= ~(parked & ~unparked);
  return sum;
}
