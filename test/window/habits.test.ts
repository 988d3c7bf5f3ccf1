import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { commands } from '../../src/common/commands';
import { audit } from './audit';
import { shows, windows } from './frame';

const open = windows();

test('no key belongs to two commands', () => {
  const keys = commands.flatMap(({ keys = [] }) => keys);
  expect(keys).toEqual([...new Set(keys)]);
});

test('a bug is found and stepped through by keyboard alone', async () => {
  const { page, editor, timeline } = await open('bank-transfer.mmp');
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const selected = editor.locator('.cm-selected');
  await editor.waitFor();
  await press('Control+Enter');
  await timeline.waitFor();

  await page.getByLabel('Process to step').press('ArrowDown');
  await press('Control+1', 'Control+Home', ...Array(6).fill('ArrowDown'), 'F9', 'Control+2', 'Home', 'F5');
  await shows(selected, 'lock(guard[to])');
  await press('Alt+F10');
  await shows(selected, 'lock(guard[from])');
  await press('F10');
  await shows(selected, 'lock(guard[to])');
  await press('Alt+Shift+F11');
  await shows(selected, /^ +transfer\(/);
  await press('F11');
  await shows(selected, 'lock(guard[from])');
  await press('End', 'F9', 'Alt+F5');
  await expect.poll(() => timeline.inputValue()).toBe('0');

  await press('Control+7');
  await shows(page.getByRole('region', { name: 'Scheduler' }), 'Can move');
});

test('the theme and the sizes of the panes are remembered', async () => {
  const { page, command, sandbox, sidebar, close } = await open();
  const background = (shown: Page) => shown.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background(page);
  const splitter = (await page.getByRole('separator', { name: 'Resize the sidebar' }).boundingBox())!;
  await page.mouse.move(splitter.x, 300);
  await page.mouse.down();
  await page.mouse.move(400, 300);
  await page.mouse.up();
  await command('dark theme');
  await expect.poll(() => background(page)).not.toBe(light);
  expect((await sidebar.boundingBox())!.width).toBe(400);
  await close();

  const again = await open(undefined, sandbox);
  expect(await background(again.page)).not.toBe(light);
  expect((await again.sidebar.boundingBox())!.width).toBe(400);
  await again.command('reset layout');
  await expect.poll(async () => (await again.sidebar.boundingBox())!.width).toBeLessThan(300);
});

test("options are remembered, and a program's own come back with that program only", async () => {
  const { tab, sidebar, sandbox, close, check } = await open('lost-update.mmp');
  await tab('Options');
  await sidebar.getByLabel('Memory model').selectOption('TSO');
  await sidebar.getByLabel('Strategy').selectOption('States');
  await check('Violation found');
  await close();

  const again = await open('lost-update.mmp', sandbox);
  await again.check('Violation found');
  await shows(again.sidebar, /total store order.*states:/s);
  await again.drop('other.mmp', 'void main() {}');
  await again.button('Options · 1').waitFor();
});

test('on the desktop, the menus go to the host, and its commands are obeyed', async () => {
  const { page, editor, button, timeline } = await open('lost-update.mmp');
  // Stands in for the preload script, over the server's socket.
  await page.addInitScript(`{
    const socket = new WebSocket(location.href.replace('http', 'ws'));
    const opened = new Promise((resolve) => (socket.onopen = resolve));
    window.minimp = {
      post(message) {
        if (JSON.parse(message).m === 'setMenus') window.menus = JSON.parse(message).a[0];
        opened.then(() => socket.send(message));
      },
      on(listener) {
        socket.onmessage = ({ data }) => listener(data);
        window.pick = (command) => listener(JSON.stringify({ t: 'q', m: 'command', a: [command] }));
      },
    };
  }`);
  await page.reload();
  await editor.waitFor();
  const stepOver = () =>
    page.evaluate("menus.flatMap((menu) => menu.groups.flat()).find((item) => item.shortcut === 'F10')");
  expect(await stepOver()).toMatchObject({ label: 'Step over', enabled: false });
  expect(await button('File').count()).toBe(0);

  await page.evaluate("pick('run.check')");
  await timeline.waitFor();
  await expect.poll(stepOver).toMatchObject({ enabled: true });
});

test('axe-core finds nothing serious in either theme', async () => {
  const { page, check, tab, timeline, button } = await open();
  await page.getByRole('link', { name: 'Lost update' }).waitFor();
  await audit(page, 'the gallery');
  await page.getByRole('link', { name: 'Lost update' }).click();
  await check('Violation found');
  await timeline.waitFor();
  await audit(page, 'a violation');
  await tab('Runs');
  await audit(page, 'stored runs');
  await tab('Options');
  await button('File').click();
  await audit(page, 'options and a menu');
  await page.getByRole('menuitem', { name: 'Open…' }).click();
  await page.getByRole('option', { name: 'aba.mmp' }).waitFor();
  await audit(page, 'the file dialog');
  await page.keyboard.press('Escape');
  await page.keyboard.press('F1');
  await audit(page, 'the palette');
});
