import type { Step } from '../../../../common/schedule';
import { mainPid } from './teams';

/**
 * Among sorted threads `main` joins whichever finishes first, and in truth the one that it names. So from such a join
 * on, its steps wait until that thread has exited. They concern nobody else, and may as well come later.
 */
export class TrueJoins {
  private readonly exited = new Set<number>();
  private readonly waiting: { readonly step: Step; readonly joins: number | undefined }[] = [];

  /** The steps that can follow now. `joins` is the pid that the step names, if it is a join. */
  after(step: Step, joins: number | undefined): Step[] {
    const { exited, waiting } = this;
    const ready: Step[] = [];
    if (step.pid === mainPid) waiting.push({ step, joins });
    else ready.push(step);
    if (step.kind === 'exit') exited.add(step.pid);
    while (waiting.length > 0 && (waiting[0].joins === undefined || exited.has(waiting[0].joins))) {
      ready.push(waiting.shift()!.step);
    }
    return ready;
  }
}
