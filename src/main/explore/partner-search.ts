/** The partner's side of partner.ts. */
import { compile, CompileError } from '../language/compile';
import { Driver } from './driver';
import type { PartnerJob, PartnerMessage } from './partner';
import { Results } from './results';
import { searchWith } from './search';

const workBetweenForecasts = 1_000_000;

export async function searchAsPartner(
  { program, options, from }: PartnerJob,
  post: (message: PartnerMessage) => void,
): Promise<void> {
  const model = compile(program.sources, program.options);
  const progress = (): void => post({ kind: 'work', work: driver.work });
  let lastForecast = 0;
  function turned(): void {
    if (driver.work < lastForecast + workBetweenForecasts) return;
    lastForecast = driver.work;
    post({ kind: 'forecast', left: driver.workLeft, work: driver.work });
  }
  // The first thread keeps the limits, for the whole process.
  const own = { ...options, timeout: null, maxMemory: Infinity } as const;
  const driver: Driver = new Driver(own, { turned, progress, cancelled: () => false });
  const results = new Results(model, own, (found) => post({ kind: 'trace', found, work: driver.work }));
  try {
    const result = await searchWith(driver, model, results, from);
    // What the state search cannot cover, short of memory, no strategy can.
    const isFinal = options.strategy === 'states' && !result.reasons.includes(driver.watch.memory.reason);
    const decides = results.settled || driver.hasCoveredAll || isFinal;
    post(decides ? { kind: 'decided', result, work: driver.work } : { kind: 'gave up' });
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown;
    post({ kind: 'refused', diagnostics: thrown.diagnostics, work: driver.work });
  }
}
