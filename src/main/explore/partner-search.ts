/** The partner's side of partner.ts. */
import { compile, CompileError } from '../language/compile';
import { Driver } from './driver';
import type { PartnerJob, PartnerMessage } from './partner';
import { Results } from './results';
import { searchWith } from './search';

const workBetweenReports = 400_000;

export async function searchAsPartner(
  { program, options, from }: PartnerJob,
  post: (message: PartnerMessage) => void,
): Promise<void> {
  const model = compile(program.sources, program.options);
  let reported = 0;
  function turned(): void {
    if (driver.work < reported + workBetweenReports) return;
    reported = driver.work;
    post({ kind: 'work', work: reported, left: driver.workLeft, bytes: driver.bytes });
  }
  // The first thread keeps the limits, for the whole process.
  const own = { ...options, timeout: null, maxMemory: Infinity } as const;
  const driver: Driver = new Driver(own, { turned, progress() {}, cancelled: () => false });
  const results = new Results(model, own, (found) => post({ kind: 'trace', found, work: driver.work }));
  try {
    const result = await searchWith(driver, model, results, from);
    post(
      results.settled || driver.hasCoveredAll ? { kind: 'decided', result, work: driver.work } : { kind: 'gave up' },
    );
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown;
    post({ kind: 'refused', diagnostics: thrown.diagnostics, work: driver.work });
  }
}
