import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../support/cli';
import { lists, newSandbox, shows, windows } from './frame';

const open = windows();

const program = `#include <assert.h>
#include <pthread.h>
#include "counter.h"

#ifndef WORKERS
#define WORKERS 2
#endif

// Each worker reads the counter before it takes the lock.
static void *work(void *unused) {
  int seen = counter;
  pthread_mutex_lock(&guard);
  counter = seen + 1;
  pthread_mutex_unlock(&guard);
  return NULL;
}

int main(void) {
  pthread_t workers[WORKERS];
  for (int i = 0; i < WORKERS; i++) pthread_create(&workers[i], NULL, work, NULL);
  for (int i = 0; i < WORKERS; i++) pthread_join(workers[i], NULL);
  assert(counter == WORKERS);
}
`;

test('a C program opens with its includes, is highlighted and checked, and shows errors while typing', async () => {
  const sandbox = newSandbox();
  sandbox.write('compare/counter.h', 'int counter;\npthread_mutex_t guard;\n');
  sandbox.write('compare/count.c', program);
  const { editor, region, check, append } = await open('compare/count.c', sandbox);
  const colourOf = (word: string) =>
    editor.getByText(word, { exact: true }).evaluate((element) => getComputedStyle(element).color);
  expect(await colourOf('static')).not.toBe(await colourOf('1'));

  await check('Violation found');
  await shows(region('Explanation'), 'main fails the assertion counter == WORKERS on line 22');
  await shows(region('State'), 'guard');

  await append('_Static_assert(WORKERS > 2, "too few");');
  await shows(region('Source'), 'Line 24: this static assertion fails');
  await lists(editor.locator('.cm-lintRange-error').first(), ['_Static_assert(WORKERS > 2, "too few");']);
});

test("an MPI failure is told in the program's values, with both messages in sight", async () => {
  const sandbox = newSandbox();
  copyFileSync(join(root, 'docs/bugs/rounds.c'), sandbox.path('rounds.c'));
  const { region, check, editor } = await open('rounds.c', sandbox);
  await check('Violation found');
  await shows(region('Explanation'), /takes \d+ with tag 0 from (rank\[\d\]), then \d+ with tag 0 from \1\./);
  const messages = region('Happens-before graph').getByRole('application').locator('[data-kind=message] path');
  await expect.poll(() => messages.count(), { timeout: 30_000 }).toBe(2);
  await shows(region('State'), /argv\s+=\s+&argv\[0\]/);
  await shows(region('Process lanes'), 'MPI_Recv: receive 40');
  expect(await region('State').innerText()).not.toContain('readiness');
  expect(await region('Process lanes').innerText()).not.toContain('readiness');

  await editor.fill('#include <mpi.h>\nint main(void) { MPI_Barrier(MPI_COMM_WORLD); }\n');
  await check('Violation found');
  await shows(region('Explanation'), 'MPI lifecycle');
});
