import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { corpus, root } from '../support/cli';
import { patiently, test } from '../support/sandbox-test';

const electronFolder = join(root, 'node_modules/electron');
const pathFile = join(electronFolder, 'path.txt');
const { DISPLAY, WAYLAND_DISPLAY, MINIMP_PACKAGED } = process.env;
const debuggerUrl = /ws:\S+(?=\s)/;

// Through Chromium's debugging port: Playwright's launcher for Electron needs `--inspect`, which a package's fuse forbids.
test('real Electron checks a program with Z3 and stores the run', async ({ sandbox, skip }) => {
  skip(!MINIMP_PACKAGED && !existsSync(pathFile), "Electron's binary is missing: run npx install-electron");
  skip(process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY, 'there is no display');
  Object.assign(sandbox.env, { DISPLAY, WAYLAND_DISPLAY, ELECTRON_RUN_AS_NODE: undefined });
  const { output } = sandbox.spawn(
    MINIMP_PACKAGED || join(electronFolder, 'dist', readFileSync(pathFile, 'utf8')),
    '--remote-debugging-port=0',
    // Chromium refuses to sandbox itself as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(MINIMP_PACKAGED ? [] : [root]),
    corpus('data/needle-input.mmp'),
  );
  await expect.poll(() => output.stderr, patiently).toMatch(debuggerUrl);
  const browser = await chromium.connectOverCDP(debuggerUrl.exec(output.stderr)![0]);
  onTestFinished(() => browser.close());
  const [context] = browser.contexts();
  const page = context.pages().at(0) ?? (await context.waitForEvent('page'));
  await page.getByRole('button', { name: 'Check' }).click();
  await page.getByRole('region', { name: 'Process lanes' }).waitFor();
  await expect.poll(async () => (await sandbox.json('runs')).json.verdict, patiently).toBe('violation');
});
