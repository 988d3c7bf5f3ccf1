/** Everything that a user can do with stored runs. */
import { Store } from '../../src/main/store/store';
import type { Stopwatch } from './stopwatch';

/** Its 1,000 executions give as many traces. */
const program = 'shared int x;\nvoid main() { x = choose(1000); }';

/** Stores one real run, and copies of it until there are `runs`, each with so many traces. */
function fill({ sandbox }: Stopwatch, runs: number, traces: number): void {
  const store = new Store(sandbox.database);
  const [first] = store.runs.list();
  const trace = store.traces.load(store.traces.list({ run: first.id, offset: 0, limit: 1 })[0].id);
  store.database.write(() => {
    for (let copy = 0; copy < runs; copy++) {
      const id = store.runs.add(first);
      store.traces.add(id, trace, Array(traces).fill(trace));
      store.runs.finish(id, { ...first.result!, stats: first.stats!, outcomes: [] });
    }
  });
  store.database.close();
}

export async function timeStore(watch: Stopwatch, runs: number, traces: number): Promise<void> {
  const check = ['check', watch.sandbox.write('program.mmp', program), '--strategy', 'mcr'];
  watch.command('check', check);
  fill(watch, runs, traces);
  const [run, trace] = [runs + 1, runs * traces];
  watch.command('check', check);
  watch.command('replay', ['replay', `${trace}`]);
  watch.command('runs', ['runs']);
  watch.command('runs --json', ['runs', '--json']);
  watch.command('runs show', ['runs', 'show', `${run}`]);

  const workbench = await watch.openWindow();
  await watch.action('List runs', () => workbench.runs());
  await watch.action('Show a run', () => workbench.run(run));
  await watch.action('Page through traces', () =>
    workbench.traces({ run, roles: ['explored'], offset: traces - 100, limit: 100 }),
  );
  await watch.action('Rename a run and a trace', () =>
    Promise.all([workbench.renameRun(run, 'a'), workbench.renameTrace(trace, 'b')]),
  );
  await watch.action('Delete a trace', () => workbench.deleteTrace(trace));
  await watch.action('Delete a run', () => workbench.deleteRun(run));
  watch.command('runs delete', ['runs', 'delete', `${run - 1}`]);
  watch.command('runs prune', ['runs', 'prune', '--keep', '1']);
}
