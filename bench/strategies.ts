/** What `auto` costs beside the better of the two strategies that it chooses between. */
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { inSeconds, minimp, printTable } from './measure';
import { models } from './peers';

/** Searches of several seconds. */
const longer = [
  { name: 'readers', size: 19 },
  { name: 'task-farm', size: 10 },
  { name: 'last-zero', size: 16 },
];

/** The strategies take turns, so that a slow spell of the machine hits them alike. One far behind is not run again. */
function medianRuns(args: string[]) {
  const run = (strategy: string, limit?: number) =>
    minimp(['check', '--no-store', '--strategy', strategy, ...args], 'verified', 1, limit);
  const auto = [run('auto')!];
  const [{ seconds }] = auto;
  const others = ['mcr', 'states'].map((strategy) => ({ strategy, runs: [run(strategy, 2 * seconds + 1)] }));
  for (let round = 1; round < (seconds < 2 ? 5 : 3); round++) {
    auto.push(run('auto')!);
    for (const { strategy, runs } of others) if (runs[0] && runs[0].seconds < 1.5 * seconds) runs.push(run(strategy));
  }
  return [...others.map(({ runs }) => runs), auto].map(
    (runs) => runs.sort((a, b) => a!.seconds - b!.seconds)[runs.length >> 1],
  );
}

export function benchStrategies(): void {
  const sized = [...models, ...longer].map(({ name, size }) => ({
    name: `${name}, ${size}`,
    args: ['-D', `N=${size}`, `bench/models/${name}.mmp`],
  }));
  const others = readdirSync('bench/strategies').map((file) => ({
    name: basename(file, '.mmp'),
    args: [`bench/strategies/${file}`],
  }));
  const rows = [...sized, ...others].map(({ name, args }) => {
    const [mcr, states, auto] = medianRuns(args);
    const best = Math.min(mcr?.seconds ?? Infinity, states?.seconds ?? Infinity);
    const ratio = auto && best < Infinity ? (auto.seconds / best).toFixed(2) : '-';
    return [name, inSeconds(mcr), inSeconds(states), inSeconds(auto), auto?.stats.strategy ?? '-', ratio];
  });
  printTable('Strategies', ['Model', 'mcr', 'states', 'auto', 'By', 'auto / better'], rows);
}
