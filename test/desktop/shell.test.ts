// The built main and preload scripts, with a double in Electron's place and everything else real.

import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, onTestFinished, vi } from 'vitest';
import manifest from '../../package.json';
import { ipcChannel } from '../../src/common/workbench';
import { launchBrowser } from '../support/browser';
import { corpus, root, type Sandbox } from '../support/cli';
import { failsThenRunsOn } from '../support/programs';
import { patiently, test } from '../support/sandbox-test';
import { clientOn } from '../support/workbench-client';
import { createElectron, emitCancellable } from './electron-double';

const require = createRequire(import.meta.url);
const realArgv = process.argv;

afterEach(() => {
  process.argv = realArgv;
  vi.unstubAllEnvs();
});

function load(sandbox: Sandbox, args: string[], electron = createElectron()) {
  const main = join(root, manifest.main);
  delete require.cache[main];
  require.cache[require.resolve('electron')] = { exports: electron, loaded: true } as NodeJS.Module;
  vi.stubEnv('MINIMP_HOME', sandbox.home);
  process.argv = ['electron', '--no-sandbox', root, ...args];
  require(main);
  onTestFinished(() => electron.app.quit());
  return electron;
}

async function windowOf(electron: ReturnType<typeof createElectron>) {
  electron.becomeReady();
  await expect.poll(() => electron.windows).toHaveLength(1);
  const [window] = electron.windows;
  const client = () =>
    clientOn({
      post: (message) => window.receive(ipcChannel, message),
      on: (listener) => window.ipcRenderer.on(ipcChannel, (_event, message) => listener(message)),
    });
  return { window, client };
}

test('opens an isolated, sandboxed window that goes nowhere else', async ({ sandbox }) => {
  const electron = load(sandbox, []);
  const { window, client } = await windowOf(electron);
  const { webContents } = window;
  expect(window.options.webPreferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
  });
  expect(existsSync(electron.app.setPath.mock.calls[0][1])).toBe(true);
  const { url } = webContents.mainFrame;
  expect(electron.protocol.registerSchemesAsPrivileged).toHaveBeenCalledWith([
    { scheme: new URL(url).protocol.slice(0, -1), privileges: expect.objectContaining({ standard: true }) },
  ]);
  expect(await (await electron.net.fetch(url)).text()).toContain('Content-Security-Policy');
  for (const path of ['/../main/index.cjs', '/assets/..%2F..%2Fmain%2Findex.cjs', '/assets/..\\index.html'])
    expect((await electron.net.fetch(url.replace('/index.html', path))).status).toBe(404);
  expect(emitCancellable(webContents, 'will-navigate')).toBe(true);
  expect(webContents.setWindowOpenHandler.mock.calls[0][0]()).toEqual({ action: 'deny' });
  const answer = vi.fn();
  const { setPermissionCheckHandler, setPermissionRequestHandler } = electron.session.defaultSession;
  expect(setPermissionCheckHandler.mock.calls[0][0](webContents, 'media')).toBe(false);
  setPermissionRequestHandler.mock.calls[0][0](webContents, 'media', answer);
  expect(answer).toHaveBeenCalledWith(false);

  window.receive(ipcChannel, JSON.stringify({ t: 'q', m: 'saveSetting', a: ['from', 'a subframe'] }), { url });
  webContents.mainFrame.url = 'about:blank';
  window.receive(ipcChannel, JSON.stringify({ t: 'q', m: 'saveSetting', a: ['from', 'another page'] }));
  webContents.mainFrame.url = url;
  expect(await client().workbench.settings()).toEqual({});
});

test('the built page checks and exports through the built preload script, from a native menu', async ({ sandbox }) => {
  const electron = load(sandbox, [corpus('core/lost-update.mmp')]);
  const { window } = await windowOf(electron);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.exposeFunction('send', (channel: string, message: string) => window.receive(channel, message));
  window.ipcRenderer.on(
    ipcChannel,
    (_event, message) => void page.evaluate(`deliver({}, ${JSON.stringify(message)})`).catch(() => {}),
  );
  await page.addInitScript(`(() => {
    const require = (name) => ({
      electron: {
        contextBridge: { exposeInMainWorld: (key, api) => (window[key] = api) },
        ipcRenderer: { send: (...args) => void send(...args), on: (_channel, listener) => (window.deliver = listener) },
      },
    })[name];
    ${readFileSync(window.options.webPreferences!.preload!, 'utf8')}
  })()`);
  // Chromium knows no custom schemes, so the page gets the handler's answers under another name.
  const { url } = window.webContents.mainFrame;
  await page.route('**', async (route) => {
    const response = await electron.net.fetch(new URL(new URL(route.request().url()).pathname, url).href);
    const { status, headers } = response;
    await route.fulfill({
      status,
      headers: Object.fromEntries(headers),
      body: Buffer.from(await response.arrayBuffer()),
    });
  });
  await page.goto(`http://localhost${new URL(url).pathname}`);

  const item = (name: string) =>
    (
      electron.Menu.setApplicationMenu.mock.lastCall?.[0] as
        { submenu?: { label?: string; click(): void }[] }[] | undefined
    )
      ?.flatMap(({ submenu = [] }) => submenu)
      .find(({ label }) => label === name);
  await expect.poll(() => item('Check'), patiently).toMatchObject({ enabled: true, registerAccelerator: false });
  item('Check')!.click();
  await page.getByRole('region', { name: 'Process lanes' }).waitFor();

  electron.dialog.showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath: sandbox.path('bug.html') });
  await expect.poll(() => item('Export HTML report…'), patiently).toMatchObject({ enabled: true });
  item('Export HTML report…')!.click();
  await page.getByText('Saved ').waitFor();
  expect(readFileSync(sandbox.path('bug.html'), 'utf8')).toContain('fails the assertion');
});

test('shows the files that the system or a second instance asks for', async ({ sandbox }) => {
  const electron = load(sandbox, []);
  expect(emitCancellable(electron.app, 'open-file', '/early.mmp')).toBe(true);
  const { window, client } = await windowOf(electron);
  const { workbench, events } = client();
  expect(await workbench.initialFile()).toBe('/early.mmp');

  const second = load(
    sandbox,
    [pathToFileURL(sandbox.path('second one.mmp')).href],
    createElectron({ firstInstance: false }),
  );
  expect(second.app.exit).toHaveBeenCalled();
  electron.app.emit('second-instance', {}, [], sandbox.folder, ...second.app.requestSingleInstanceLock.mock.calls[0]);
  await expect.poll(() => events('openRequested')).toEqual([sandbox.path('second one.mmp')]);
  expect(window.focus).toHaveBeenCalled();

  const lockOf = ({ app }: typeof electron) => app.setPath.mock.calls[0][1];
  expect(lockOf(second)).toBe(lockOf(electron));
  expect(lockOf(load(sandbox, [`--db=${sandbox.path('other.db')}`]))).not.toBe(lockOf(electron));
});

test('offers to reload a page that the system has killed', async ({ sandbox }) => {
  const { window } = await windowOf(load(sandbox, []));
  window.webContents.emit('render-process-gone', {}, { reason: 'killed' });
  await expect.poll(() => window.reload).toHaveBeenCalled();
});

test('asks for paths with native dialogs', async ({ sandbox }) => {
  const electron = load(sandbox, []);
  const { workbench } = (await windowOf(electron)).client();
  electron.dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: ['/models/a.mmp'] });
  expect(await workbench.showOpenDialog(['program', 'schedule'])).toBe('/models/a.mmp');
  expect(electron.dialog.showOpenDialog.mock.lastCall![1].filters[0].extensions).toEqual(['mmp', 'c', 'i', 'json']);
  electron.dialog.showSaveDialog.mockResolvedValueOnce({ canceled: true, filePath: '' });
  expect(await workbench.showSaveDialog('program', 'a.mmp')).toBe(null);
  expect(electron.dialog.showSaveDialog.mock.lastCall![1].defaultPath).toBe(resolve('/models/a.mmp'));
  electron.dialog.showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath: '/b.mmp' });
  expect(await workbench.showSaveDialog('program', 'a.mmp')).toBe('/b.mmp');
});

test('quitting during a search waits until its findings are stored', async ({ sandbox }) => {
  const electron = load(sandbox, [`--db=${sandbox.path('own.db')}`]);
  const { workbench, events } = (await windowOf(electron)).client();
  void workbench.check({ source: { name: 'big.mmp', text: failsThenRunsOn }, overrides: {}, search: { all: true } });
  await expect.poll(() => events('runChanged').at(-1)?.findings, patiently).toHaveLength(1);
  electron.app.quit();
  expect(electron.app.exit).not.toHaveBeenCalled();
  await expect.poll(() => electron.app.exit, patiently).toHaveBeenCalled();
  expect((await sandbox.json('runs', '--db', 'own.db')).json).toMatchObject({
    status: 'finished',
    verdict: 'violation',
  });
});
