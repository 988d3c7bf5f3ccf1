import type { SearchOptions, StrategyName } from '../../common/options';
import type { MachineSettings } from '../machine/environment';
import type { Machine } from '../machine/machine';
import type { Model } from '../model/model';
import type { Report } from './report';

export type ExhaustiveStrategy = 'mcr' | 'states';

/** One search of one model, on one class of inputs. */
export interface Task {
  readonly model: Model;
  readonly options: SearchOptions;
  readonly report: Report;
  /** The strategy that decided the model's previous class of inputs. */
  readonly lastWinner?: StrategyName;
  /** Its initial state is where the search starts. */
  newMachine(settings: Pick<MachineSettings, 'encoding' | 'blocks'> & Partial<MachineSettings>): Machine;
  /** Whether the process has used up its memory, or would with `more` bytes. */
  outOfMemory(more?: number): boolean;
  /** The gap of a strategy that ends for that reason. */
  memoryGap(): string;
  /** Has another thread search with a strategy, if there is one to be had. Returns the strategy that it is using. */
  callPartner(strategy: ExhaustiveStrategy): ExhaustiveStrategy | null;
  /** The next turn comes only if that thread ends without deciding. */
  waitForPartner(): void;
}

export interface Progress {
  readonly strategy: StrategyName;
  readonly behaviours: number;
  readonly executions: number;
  readonly states: number;
  /** So far, in units of about ten nanoseconds. It is counted and not timed, so that results repeat. */
  readonly work: number;
}

export interface Strategy {
  readonly progress: Progress;
  /** Why it has left executions out, other than those that the machine itself cut short. */
  readonly gaps: readonly string[];
  /** Does about that much more work, or less once the report is settled. Returns true when it has ended. */
  advance(work: number): boolean;
  /** A forecast, often off by a factor of five and sometimes by far more. It only guides the search. */
  readonly workLeft?: number;
  /** Lets go of some memory. Returns false if the search could not then go on. */
  shed?(): boolean;
}

export function stepLimitGap(maxSteps: number): string {
  return `an execution is longer than ${maxSteps} steps`;
}
