import { expect, test } from 'vitest';
import { lists, newSandbox, shows, windows } from './frame';

const open = windows();

test('an example from the gallery lists its outcomes, and each opens a trace', async () => {
  const { page, check, sidebar, region } = await open();
  await page.getByRole('link', { name: 'How low can it go?' }).click();
  await check('Verified');
  await shows(sidebar, '2 processes, unbounded channels, sequential consistency');
  await shows(page.getByRole('list', { name: 'Warnings' }), 'data-race');
  const outcomes = page.getByRole('table', { name: 'Outcomes' }).getByRole('button');
  await lists(outcomes, ['2', '3', '4', '5', '6']);
  for (const total of [2, 5]) {
    await outcomes.nth(total - 2).click();
    await shows(region('State'), new RegExp(`total\\D*${total}`));
  }
});

test('a long search shows its progress and its violations as they come, until it is cancelled or dies', async () => {
  const sandbox = newSandbox();
  sandbox.write(
    'long.mmp',
    `shared volatile int x;
     process early { assert x < 0; }
     process worker[id : 12] { for (int i = 0; i < 50; i++) x = x * 3 + id; }`,
  );
  const { page, button, sidebar, timeline, tab, options, server } = await open('long.mmp', sandbox);
  await tab('Options');
  await sidebar.getByLabel('Find all violations').check();
  await button('Check').click();
  await shows(page.getByRole('list', { name: 'Violations' }), 'assertion');
  await timeline.waitFor();
  await shows(sidebar, /Searching….*\d (ms|s)\b/s);

  await button('Cancel').click();
  await shows(sidebar, /Violation found.*Not every execution was explored/s);
  await tab('Runs');
  await shows(options('Stored runs'), 'Violation: assertion');

  await button('Check').click();
  await page.getByRole('list', { name: 'Violations' }).waitFor();
  server.child.kill('SIGKILL');
  await shows(sidebar, /Interrupted.*assertion/s);
});

test('a search that goes on from chosen steps does not call the program verified', async () => {
  const { button, region, sidebar, timeline } = await open('lost-update.mmp');
  await button('By hand').click();
  for (const move of [/worker\[0\].*read/, /worker\[0\].*write/]) {
    await region('Scheduler').getByRole('button', { name: move }).click();
  }
  await expect.poll(() => timeline.inputValue(), { timeout: 30_000 }).toBe('2');
  await shows(region('Scheduler'), 'after step 2');
  await button('Search on from here').click();
  await shows(sidebar, /Safe from here.*chosen 2 steps fails/s);
});

test('lines that no execution reached are greyed until the text changes', async () => {
  const sandbox = newSandbox();
  sandbox.write('dead.mmp', 'shared int x;\nvoid main() {\n  if (x == 1)\n    assert false;\n}\n');
  const { check, editor, sidebar, append } = await open('dead.mmp', sandbox);
  await check('Verified');
  await lists(editor.locator('.cm-unreached'), ['    assert false;']);
  await shows(sidebar, 'No execution reaches the assertion on line 4');
  await append(' ');
  await lists(editor.locator('.cm-unreached'), []);
});

test('runs and traces, those of the command line too, are filtered, renamed and deleted', async () => {
  const { page, sandbox, options, button, timeline } = await open();
  sandbox.write('many.mmp', 'output int x;\nvoid main() { x = choose(700); }');
  await sandbox.run('check', 'lost-update.mmp');
  await sandbox.run('check', '--outcomes', 'many.mmp');
  const names = options('Stored runs').locator('.name');
  await lists(names, ['many.mmp', 'lost-update.mmp']);

  await names.first().click();
  await page.getByLabel('Kind of trace').selectOption('Outcome (700)');
  await page.getByRole('listbox', { name: 'Traces' }).press('End');
  const lastTrace = options('Traces').and(page.locator('[aria-posinset="700"]'));
  await shows(lastTrace, /x = \d+/);
  expect(await options('Traces').count()).toBeLessThan(40);
  await page.keyboard.press('F2');
  await page.getByLabel('Name', { exact: true }).fill('the last one');
  await page.keyboard.press('Enter');
  await shows(lastTrace, 'the last one');
  await page.keyboard.press('Delete');
  await button('Delete').click();
  await shows(page.getByLabel('Kind of trace'), 'Outcome (699)');
  await page.getByLabel('Filter traces').fill('=  654');
  await options('Traces').filter({ hasText: 'x = 654' }).click();
  expect(await options('Traces').count()).toBeLessThan(4);
  await shows(page.getByRole('region', { name: 'State' }), /x\s+=\s+654/);

  await page.getByLabel('Filter runs').fill('assertion');
  await lists(names, ['lost-update.mmp']);
  await names.click();
  await button('Rename run').click();
  await page.getByLabel('Name', { exact: true }).fill('Monday');
  await button('Rename').click();
  await lists(names, ['Monday']);
  await button('Delete run').click();
  await button('Delete').click();
  await timeline.waitFor({ state: 'detached' });
  await page.getByLabel('Filter runs').clear();
  await lists(names, ['many.mmp']);
});

test("a program's text and names stay text", async () => {
  const markup = '<img src=x onerror=alert(1)><b>';
  const { page, drop, check, region, sidebar, tab, options } = await open();
  await drop(`${markup}.mmp`, `void main() { print("${markup}"); assert false, "${markup}"; }`);
  await check('Violation found');
  for (const place of [page.getByRole('banner'), sidebar, region('Explanation'), region('State'), region('Source')]) {
    await shows(place, markup);
  }
  await tab('Runs');
  await shows(options('Stored runs'), markup);
  expect(await page.locator('img[src=x], b').count()).toBe(0);
});

test('a property that is never reached is listed as a violation, and one that is opens its trace', async () => {
  const sandbox = newSandbox();
  sandbox.write('goals.mmp', 'shared int x;\nprocess p { x = 9; }\nreachable x == 9;\nreachable x == 5;\n');
  const { page, check, region } = await open('goals.mmp', sandbox);
  await check('Violation found');
  await page.getByRole('list', { name: 'Violations' }).getByText('x == 5 holds in no state').click();
  const lineOfCursor = () =>
    page.evaluate(() => getSelection()?.anchorNode?.parentElement?.closest('.cm-line')?.textContent);
  await expect.poll(lineOfCursor).toBe('reachable x == 5;');
  await page.getByRole('list', { name: 'Reachable' }).getByText('x == 9 holds').click();
  await shows(region('State'), /x\D*9/);
});
