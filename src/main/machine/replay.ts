import type { NamedValues } from '../../common/options';
import type { Finding } from '../../common/result';
import type { Schedule } from '../../common/schedule';
import type { Model } from '../model/model';
import { outcomeOf, type Rest, restOf } from './conclusion';
import { differenceFrom } from './difference';
import type { Effects } from './effects';
import { Execution, ScheduleMismatch } from './execution';
import { findingsAtRest, racesNow, violationsNow } from './findings';
import { LoopWatch } from './loop-watch';
import type { InputOracle } from './oracle';
import { formatValue } from './values/json';
import { Pointer } from './values/value';

export interface Replay {
  /** After the last step that fitted. */
  readonly execution: Execution;
  /** Each kind and line once, in the order met. */
  readonly findings: readonly Finding[];
  /** For each of them, how many steps lead to it. */
  readonly stepsTo: ReadonlyMap<Finding, number>;
  readonly rest: Rest;
  /** If all processes have finished. */
  readonly outcome: NamedValues | null;
  readonly checksum: string;
  readonly mismatch: ScheduleMismatch | null;
}

export function findingKey({ kind, line }: Pick<Finding, 'kind' | 'line'>): string {
  return `${kind} ${line}`;
}

/** Folds a step into an FNV-1a hash. Stored schedules carry the result, so it takes only what the language defines. */
function withStep(hash: number, pid: number, { kind, accesses, transfer }: Effects): number {
  const carried = transfer ? [...accesses, transfer.message] : accesses;
  const values = carried.map(({ value, type }) =>
    type.kind === 'pointer' || value instanceof Pointer ? Number(value !== 0) : formatValue(value, type),
  );
  const text = `${pid} ${kind} ${values.join()};`;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/**
 * Runs a schedule for as long as it fits. With `look` at `throughout` the findings are those of every state on the
 * way, and with `end` only those of the last, which is where a search's schedule shows its finding.
 */
export function replay(
  model: Model,
  schedule: Schedule,
  oracle: InputOracle,
  look: 'throughout' | 'end' = 'throughout',
): Replay {
  const execution = Execution.start(model, schedule.inputs, oracle);
  const [keys, stepsTo] = [new Set<string>(), new Map<Finding, number>()];
  const note = (found: readonly Finding[]): void => {
    for (const finding of found) {
      if (!keys.has(findingKey(finding))) stepsTo.set(finding, execution.length);
      keys.add(findingKey(finding));
    }
  };
  let [hash, mismatch] = [0x811c9dc5, null as ScheduleMismatch | null];
  let loop: LoopWatch | null = null;
  try {
    for (const step of schedule.steps) {
      if (look === 'throughout') note([...violationsNow(execution), ...racesNow(execution)]);
      if (execution.length === schedule.loopStart) loop = new LoopWatch(execution);
      hash = withStep(hash, step.pid, (loop ?? execution).step(step));
    }
  } catch (thrown) {
    if (!(thrown instanceof ScheduleMismatch)) throw thrown;
    mismatch = thrown;
  }
  const rest = restOf(execution.machine, execution.state);
  note([...violationsNow(execution), ...racesNow(execution), ...findingsAtRest(execution, rest)]);
  const stuck = !mismatch && loop?.stuck();
  if (stuck) note([stuck]);
  const outcome = rest === 'finished' ? outcomeOf(execution.machine, execution.memory) : null;
  const difference = outcome && schedule.expected && differenceFrom(model, schedule.expected, outcome);
  if (difference) note([difference]);
  const checksum = (hash >>> 0).toString(16).padStart(8, '0');
  return { execution, findings: [...stepsTo.keys()], stepsTo, rest, outcome, checksum, mismatch };
}
