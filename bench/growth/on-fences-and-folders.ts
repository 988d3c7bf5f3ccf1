/** What grows with neither a failing trace nor the database. */
import type { Stopwatch } from './stopwatch';

const violation = 1;

/** Store buffering, after so many writes that need no fence. */
export async function timeFences(watch: Stopwatch, writes: number): Promise<void> {
  const name = 'fences.mmp';
  const text = `shared volatile int flag[2], own[2][${writes}];
shared int seen[2];
process side[me : 2] {
${Array.from({ length: writes }, (_, index) => `  own[me][${index}] = 1;`).join('\n')}
  flag[me] = 1;
  seen[me] = flag[1 - me];
}
finally seen[0] + seen[1] > 0;
`;
  watch.sandbox.write(name, text);
  watch.command('check --suggest-fences', ['check', name, '--memory', 'tso', '--suggest-fences'], violation);
  const workbench = await watch.openWindow();
  const request = { source: { name, text }, overrides: { memory: 'tso' }, search: {} } as const;
  await watch.action('Suggest fences', () => workbench.suggestFences(request));
}

export async function timeFolder(watch: Stopwatch, files: number): Promise<void> {
  for (let file = 0; file < files; file++) watch.sandbox.write(`${file}.mmp`, '');
  const workbench = await watch.openWindow();
  await watch.action('List a folder', () => workbench.listFolder(watch.sandbox.folder, 'program'));
}
