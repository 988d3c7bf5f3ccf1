import type { TraceDebugger } from '../../../common/debugger';
import type { Step } from '../../../common/schedule';
import { UserError } from '../../../common/user-error';
import { originOf } from '../../analysis/inspect/origin';
import { travel } from '../../analysis/inspect/travel';
import type { Pausable } from '../../analysis/pausable';
import { nearestPassing } from '../../analysis/reschedule/nearest-passing';
import { alternativesOf, type FoundAlternatives } from '../../analysis/what-if/alternatives';
import { swap } from '../../analysis/what-if/swap';
import { stepName } from '../../analysis/words';
import type { DebuggedTrace } from './debugged-trace';
import type { OpenTraces } from './open-traces';

/** The questions that search. They take turns with other calls, and store nothing until they are done. */
export type LongAnswers = {
  [Method in 'travel' | 'origin' | 'alternatives' | 'openAlternative' | 'swap' | 'nearestPassing']: (
    ...args: Parameters<TraceDebugger[Method]>
  ) => Pausable<Awaited<ReturnType<TraceDebugger[Method]>>>;
};

export function longAnswers(id: number, trace: DebuggedTrace, traces: OpenTraces): LongAnswers {
  const { recording, schedule, eventAt } = trace;
  let passing: { readonly steps: Step[] | undefined } | undefined;
  let asked: { readonly event: number; readonly answer: FoundAlternatives } | undefined;

  function* alternatives(event: number): Pausable<FoundAlternatives> {
    if (asked?.event !== event) asked = { event, answer: yield* alternativesOf(trace.problems(), eventAt(event)) };
    return asked.answer;
  }

  return {
    travel: (from, motion, breakpoints) => travel(recording, trace.expressions, from, motion, breakpoints),
    origin: (subject) => originOf(trace.symbolic(), subject),
    *alternatives(event) {
      const answer = yield* alternatives(event);
      const others = answer.others.map(({ text, source, by, changesOthers }) => ({ text, source, by, changesOthers }));
      return { ...answer, others };
    },
    *openAlternative(event, index) {
      const { text, length, steps } = (yield* alternatives(event)).others[index];
      const note = `What if ${stepName(event)} of trace ${id} were "${text}"?`;
      return { trace: traces.branch(id, steps(), note), position: { step: length } };
    },
    *swap(first, second) {
      if (first === second) throw new UserError('A swap needs two different steps.');
      const [earlier, later] = [Math.min(first, second), Math.max(first, second)];
      const found = yield* swap(trace.problems(), eventAt(earlier), eventAt(later));
      if (found.kind !== 'swapped') return found;
      const branch = traces.branch(id, found.steps, `Trace ${id} with ${stepName(later)} before ${stepName(earlier)}.`);
      return { kind: 'swapped', place: { trace: branch, position: { step: found.length } } };
    },
    *nearestPassing() {
      const { steps } = (passing ??= { steps: yield* nearestPassing(recording, schedule) });
      return steps ? traces.branch(id, steps, `The passing schedule nearest to trace ${id}.`) : null;
    },
  };
}
