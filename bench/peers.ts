/** Nine correct programs, each of which a checker must search to the end, timed beside Spin. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inSeconds, measure, type Measurement, minimp, printTable } from './measure';

/** `stateless` is the better of GenMC 0.10.3 and Nidhugg 0.4, in seconds, on the machine of `referenceSeconds`. */
export const models = [
  { name: 'readers', size: 14, stateless: 8.0 },
  { name: 'last-zero', size: 14, stateless: 8.4 },
  { name: 'hash-insert', size: 15, stateless: 2.1, needsReduction: true },
  { name: 'philosophers', size: 14, stateless: 3.6 },
  { name: 'fibonacci', size: 9 },
  { name: 'filter-lock', size: 5 },
  { name: 'locked-counter', size: 12 },
  { name: 'same-value', size: 10 },
  { name: 'task-farm', size: 7, needsReduction: true },
];

/** Spin's time for filter-lock on the machine where the stateless checkers were timed. */
const referenceSeconds = 4.3;
/** Spin gets longer where it is the only peer that finishes. */
const spinLimits = { alone: 60, otherwise: 20 };

/** The verifier alone, without compiling it, and the faster of with and without partial order reduction. */
function timeSpin({ name, size, stateless, needsReduction }: (typeof models)[number]): Measurement | null {
  const cwd = mkdtempSync(join(tmpdir(), 'minimp-spin-'));
  try {
    copyFileSync(`bench/models/${name}.pml`, join(cwd, 'model.pml'));
    execFileSync('spin', [`-DN=${size}`, '-a', 'model.pml'], { cwd });
    const runs = (needsReduction ? [[]] : [[], ['-DNOREDUCE']]).flatMap((flags) => {
      execFileSync('gcc', ['-O2', '-w', '-DSAFETY', '-DNOFAIR', '-DNOBOUNDCHECK', ...flags, '-o', 'pan', 'pan.c'], {
        cwd,
      });
      const run = measure(['./pan', '-m100000', '-w25'], stateless ? spinLimits.otherwise : spinLimits.alone, cwd);
      return run && run.stdout.includes('errors: 0') && !run.stdout.includes('Search not completed') ? [run] : [];
    });
    return runs.sort((a, b) => a.seconds - b.seconds)[0] ?? null;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export function benchPeers(): void {
  const spin = new Map(models.map((model) => [model.name, timeSpin(model)]));
  const scale = spin.get('filter-lock')!.seconds / referenceSeconds;
  const ratios: number[] = [];
  const rows = models.map(({ name, size, stateless }) => {
    const ours = minimp(['check', '--no-store', '-D', `N=${size}`, `bench/models/${name}.mmp`])!;
    const pan = spin.get(name) ?? null;
    const scaled = stateless ? { seconds: stateless * scale } : null;
    const ratio = ours.seconds / Math.min(pan?.seconds ?? spinLimits.alone, scaled?.seconds ?? Infinity);
    ratios.push(ratio);
    const memory = `${Math.round(ours.megabytes)} / ${pan ? Math.round(pan.megabytes) : '-'} MB`;
    return [
      name,
      size,
      inSeconds(ours),
      ours.stats.strategy,
      inSeconds(pan),
      inSeconds(scaled),
      ratio.toFixed(3),
      memory,
    ];
  });
  const header = ['Model', 'N', 'MiniMP', 'By', 'Spin', 'Stateless, scaled', 'Ratio to best', 'Memory, MiniMP / Spin'];
  printTable('Beside the peers', header, rows);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(
    `\nGeometric mean of the ratios: ${mean.toFixed(3)}. A dash is more than ${spinLimits.otherwise} s, or no figure.`,
  );
}
