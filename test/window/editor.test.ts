import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lists, newSandbox, shows, windows } from './frame';

const open = windows();

test('the editor highlights, marks errors while typing, completes names and goes to definitions', async () => {
  const { page, editor, region, append, button, check, sidebar } = await open('lost-update.mmp');
  const colourOf = (word: string) =>
    editor.getByText(word, { exact: true }).evaluate((element) => getComputedStyle(element).color);
  expect(await colourOf('assert')).not.toBe(await colourOf('int'));

  await append('invariant countr >= 0;');
  await lists(editor.locator('.cm-lintRange-error'), ['countr']);
  await shows(region('Source'), /Line 12: .*counter/);
  await check('Does not compile');
  await shows(sidebar, '12:11');

  await button('Go to error').click();
  await page.keyboard.press('Control+Delete');
  await page.keyboard.type('cou');
  await page.getByRole('option', { name: 'counter' }).click();
  await shows(editor, 'invariant counter >= 0;');
  await button('Go to error').waitFor({ state: 'detached' });

  await page.keyboard.press('F12');
  await expect
    .poll(() => page.evaluate(() => getSelection()?.anchorNode?.parentElement?.closest('.cm-line')?.textContent))
    .toBe('shared int counter;');
});

test('files are opened, saved with their own line breaks, saved under a new name, dropped and remembered', async () => {
  const sandbox = newSandbox();
  const read = (name: string) => readFileSync(sandbox.path(name), 'utf8');
  sandbox.write('windows.mmp', 'void main() {\r\n}\r\n');
  const { page, button, options, append, pickFile, drop, editor, command } = await open(undefined, sandbox);

  await button('Open…').click();
  await page.getByLabel('File name').fill('windows.mmp');
  await options('Folders and files').first().waitFor();
  await button('Open').click();
  await append('// more\n');
  await page.keyboard.press('Control+s');
  await expect.poll(() => read('windows.mmp')).toBe('void main() {\r\n}\r\n// more\r\n');

  await page.keyboard.press('Control+Shift+s');
  await pickFile('ring');
  await shows(page.getByRole('alert'), 'ring.mmp already exists');
  expect(read('ring.mmp')).toContain('token');
  await button('Replace').click();
  await expect.poll(() => page.title()).toBe('ring.mmp – MiniMP');
  expect(read('ring.mmp')).toBe(read('windows.mmp'));

  await drop('dropped.mmp', 'process lonely {}');
  await shows(editor, 'lonely');
  await drop('picture.png', '');
  await shows(page.getByRole('alert'), 'picture.png is neither a program nor a schedule file');

  await command('new program');
  await expect.poll(() => page.title()).toBe('untitled.mmp – MiniMP');
  await button('MiniMP').click();
  await page.getByRole('list', { name: 'Recent files' }).getByText('windows.mmp').click();
  await shows(editor, '// more');
});

test('an outside change reloads the file, but never over unsaved edits, which also survive a crash', async () => {
  const sandbox = newSandbox();
  const first = await open('ring.mmp', sandbox);
  await first.editor.waitFor();
  sandbox.write('ring.mmp', 'process second {}\n');
  await shows(first.editor, 'second');

  await first.append('// mine');
  sandbox.write('ring.mmp', 'process third {}\n');
  await first.button('Keep my edits').click();
  await shows(first.editor, /second.*mine/s);
  first.server.child.kill('SIGKILL');
  await shows(first.page.getByRole('alert').first(), 'The connection to minimp serve has ended');

  const { editor, button } = await open(undefined, sandbox);
  await shows(editor, /second.*mine/s);
  await button('Discard them').click();
  await shows(editor, 'third');
});

test('a trace shows the source that it was made from, and breakpoints stay on their statements', async () => {
  const { page, editor, check, timeline, button } = await open('lost-update.mmp');
  await check('Violation found');
  await timeline.waitFor();
  await page.locator('.cm-lineNumbers').getByText('5', { exact: true }).click({ button: 'right' });
  await page.getByLabel('Condition').fill('counter == 0');
  await page.keyboard.press('Enter');
  await page.getByTitle('Stops if counter == 0').waitFor();

  await editor.focus();
  await page.keyboard.press('Control+Home');
  await page.keyboard.insertText('// A new first line.\n');
  await lists(editor.locator('.cm-tags, .cm-violation'), []);
  const middleOf = ({ y, height }: { y: number; height: number }) => y + height / 2;
  const dot = middleOf((await page.getByTitle('Stops if counter == 0').boundingBox())!);
  expect(Math.abs(dot - middleOf((await editor.getByText('counter++').boundingBox())!))).toBeLessThan(3);

  await button('Step back').click();
  const original = page.getByRole('textbox', { name: "The trace's source" });
  await shows(original.locator('.cm-violation'), 'assert');
  expect(await original.innerText()).not.toContain('A new first line');
  await button('Back to editing').click();
  await shows(editor, 'A new first line');
});

test('the options panel sets constants, inputs, and program and search options', async () => {
  const sandbox = newSandbox();
  sandbox.write(
    'sum.mmp',
    `const int LIMIT = 5;
     input int n {0 <= n && n <= 9};
     shared int total;
     void main() { atomic { total += n; } }
     finally total <= LIMIT;`,
  );
  const { page, button, tab, check, sidebar } = await open('sum.mmp', sandbox);
  const field = (label: string) => sidebar.getByLabel(label, { exact: true });
  await button('Options').click();
  await field('n').fill('3');
  await check('Verified');

  await tab('Options');
  await field('Processes').fill('2');
  await check('Violation found');

  await tab('Options');
  await field('Seconds').fill('soon');
  await field('LIMIT').fill('6');
  await shows(page.getByRole('alert'), 'Seconds: needs a whole number from 1');
  await sidebar.getByRole('combobox', { name: 'Solver' }).selectOption('Z3');
  await check('Verified');
  await shows(sidebar, /2 processes.*LIMIT = 6, n = 3.*mcr: .*solver call/s);

  await button('Options · 4').click();
  await button('Reset to defaults').click();
  expect(await field('LIMIT').inputValue()).toBe('');
  await check('Violation found');
});
