import { chromium, type Browser, type BrowserContextOptions } from 'playwright-core';
import type { Sandbox } from './cli';
import { findBrowser } from './find-browser';

export function launchBrowser() {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error('No Chrome or Chromium was found. `npm test` installs one.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Starts `minimp serve ARGS` and opens it. `errors` collects the page's uncaught exceptions and console errors. */
export async function openWindow(
  browser: Browser,
  sandbox: Sandbox,
  args: string[] = [],
  options: BrowserContextOptions = {},
) {
  const server = await sandbox.serve(args);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(server.url);
  const close = async () => {
    await page.close();
    await server.stop();
  };
  return { page, server, errors, close };
}
