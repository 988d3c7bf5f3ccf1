import { CausalGraph } from '../../../common/causality';
import { UserError } from '../../../common/user-error';
import { SymbolicTrace } from '../../analysis/inputs';
import { StateViews } from '../../analysis/inspect/state-view';
import { UserExpressions } from '../../analysis/inspect/watch';
import type { RecordedEvent } from '../../analysis/recording';
import { Trace } from '../../analysis/trace';
import { OrderProblems } from '../../analysis/what-if/order-problem';
import { stepName } from '../../analysis/words';

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** A trace, with what the questions about it have in common. Each part is made when it is first needed. */
export class DebuggedTrace extends Trace {
  readonly keptSummary = once(() => this.summary());
  readonly symbolic = once(() => new SymbolicTrace(this.recording));
  readonly states = once(() => new StateViews(this.symbolic()));
  readonly graph = once(() => new CausalGraph(this.recording.events));
  readonly problems = once(() => new OrderProblems(this.recording));
  readonly expressions = new UserExpressions(this.model);

  readonly eventAt = (index: number): RecordedEvent => {
    if (!this.recording.events[index]) throw new UserError(`The trace has no ${stepName(index)}.`);
    return this.recording.events[index];
  };
}
