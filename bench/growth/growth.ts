/** Each command, export and window action on a usual input and on one ten times as large. */
import { printTable } from '../measure';
import { timeProgram } from './on-a-program';
import { timeFences, timeFolder } from './on-fences-and-folders';
import { timeStore } from './on-the-store';
import { shapes } from './programs';
import { Stopwatch } from './stopwatch';

interface Column {
  readonly name: string;
  readonly size: number;
  time(watch: Stopwatch, size: number): Promise<void>;
}

async function secondsAt(column: Column, size: number): Promise<Map<string, number>> {
  const watch = new Stopwatch();
  try {
    await column.time(watch, size);
    return watch.seconds;
  } finally {
    watch.sandbox.remove();
  }
}

/** Below this many seconds a time is mostly noise, and a ratio says nothing. */
const shortest = 0.1;

function cell(usual: number | undefined, large: number | undefined): string {
  if (usual === undefined || large === undefined) return '';
  return large < shortest ? '-' : `${large.toFixed(1)} s, ×${(large / Math.max(usual, 0.01)).toFixed(0)}`;
}

async function printGrowth(title: string, columns: readonly Column[]): Promise<void> {
  const results = [];
  for (const column of columns)
    results.push([await secondsAt(column, column.size), await secondsAt(column, 10 * column.size)]);
  const header = columns.map(({ name, size }) => `${(10 * size).toLocaleString('en')} ${name}`);
  const rows = [...new Set(results.flatMap(([usual]) => [...usual.keys()]))].map((call) => [
    call,
    ...results.map(([usual, large]) => cell(usual.get(call), large.get(call))),
  ]);
  printTable(title, ['Call', ...header], rows);
}

export async function benchGrowth(): Promise<void> {
  await printGrowth(
    'Growth with the program',
    shapes.map((shape) => ({ ...shape, time: (watch, size) => timeProgram(watch, shape.program(size)) })),
  );
  await printGrowth('Growth with the database', [
    { name: 'runs of 1,000 traces', size: 100, time: (watch, runs) => timeStore(watch, runs, 1000) },
    { name: 'traces in each of 2 runs', size: 20_000, time: (watch, traces) => timeStore(watch, 2, traces) },
  ]);
  await printGrowth('Other growth', [
    { name: 'writes', size: 10, time: timeFences },
    { name: 'files', size: 1000, time: timeFolder },
  ]);
}
