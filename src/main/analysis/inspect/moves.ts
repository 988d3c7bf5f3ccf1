import type { Move, Moves } from '../../../common/debugger';
import { isSameStep } from '../../../common/schedule';
import type { Recording } from '../recording';
import { previewOf } from '../text/event-view';
import { standingOf } from '../waits';

const movesOfAnAgent = 64;

export function movesAt(recording: Recording, step: number): Moves {
  const execution = recording.at(step);
  const next = recording.events[step]?.step;
  const moves: Move[] = [];
  let omitted = 0;
  for (let agent = 0; agent < recording.machine.agents; agent++) {
    for (const [rank, { step: move }] of execution
      .attempts(agent)
      .filter(({ blocked }) => !blocked)
      .entries()) {
      const taken = isSameStep(move, next);
      if (rank < movesOfAnAgent || taken) moves.push({ step: move, ...previewOf(execution, move), taken });
      else omitted++;
    }
  }
  const standings = recording.model.processes.map(({ pid }) => standingOf(execution, pid));
  const waits = standings.flatMap(({ status, wait }) => (wait && status !== 'spinning' ? [wait] : []));
  return { moves: moves.sort((a, b) => a.step.pid - b.step.pid), omitted, waits };
}
