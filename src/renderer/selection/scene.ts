import type { CausalCone, Position, TraceSource } from '../../common/trace-source';
import type { TraceState } from '../../common/trace-state';
import type { EventPages } from './event-pages';

/** All that views need to draw one position. */
export interface Scene {
  readonly position: Position;
  readonly state: TraceState;
  readonly cone: CausalCone | null;
}

/** Events on each side of a position that are fetched with it: about as many as the views show. */
const nearby = 16;

export async function fetchScene(
  source: TraceSource,
  events: EventPages,
  eventCount: number,
  position: Position,
): Promise<Scene> {
  const { step } = position;
  const [state, cone] = await Promise.all([
    source.state(position),
    step > 0 ? source.cone(step - 1) : null,
    events.load(Math.max(0, step - nearby), Math.min(eventCount - 1, step + nearby)),
  ]);
  return { position, state, cone };
}
