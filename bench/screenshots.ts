// Takes the manual's screenshots of the built window. Given a folder, it instead puts each program of docs/bugs there,
// at both sizes and in both themes. Run `npm run build` first.

import { copyFileSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import type { Browser } from 'playwright-core';
import { launchBrowser, openWindow } from '../test/support/browser';
import { root, Sandbox } from '../test/support/cli';

interface Shot {
  readonly program: string;
  readonly image: string;
  readonly viewport: { readonly width: number; readonly height: number };
  readonly colorScheme: 'light' | 'dark';
  readonly deviceScaleFactor?: number;
}

const sizes = [
  { width: 1280, height: 720 },
  { width: 1920, height: 1080 },
];
const themes = ['light', 'dark'] as const;
const bugs = ['cache.c', 'seqlock.mmp', 'rounds.c', 'ticket-lock.mmp', 'refcount.mmp'].map((name) =>
  join(root, 'docs/bugs', name),
);

function manualShots(folder: string): Shot[] {
  const first = {
    program: join(root, 'resources/examples/lost-update.mmp'),
    image: join(folder, 'window.png'),
    viewport: sizes[0],
    colorScheme: themes[0],
    deviceScaleFactor: 1.5,
  };
  const others = bugs.map((program, index) => ({
    program,
    image: join(folder, `${parse(program).name}.png`),
    viewport: sizes[0],
    colorScheme: themes[(index + 1) % 2],
  }));
  return [first, ...others];
}

function everyShot(folder: string): Shot[] {
  return bugs.flatMap((program) =>
    sizes.flatMap((viewport) =>
      themes.map((colorScheme) => {
        const image = join(folder, `${parse(program).name}-${viewport.height}-${colorScheme}.png`);
        return { program, image, viewport, colorScheme };
      }),
    ),
  );
}

async function take(browser: Browser, { program, image, ...options }: Shot): Promise<void> {
  const sandbox = new Sandbox();
  copyFileSync(program, sandbox.path(basename(program)));
  const { page, close } = await openWindow(browser, sandbox, [basename(program)], options);
  try {
    await page.getByRole('textbox', { name: 'Program' }).waitFor();
    await page.keyboard.press('Control+Enter');
    await page.getByRole('heading', { name: 'Violation found' }).waitFor();
    await page.getByRole('slider', { name: 'Timeline' }).waitFor();
    await page.waitForTimeout(1000);
    await page.screenshot({ path: image });
  } finally {
    await close();
    sandbox.remove();
  }
}

const folder = process.argv.at(2);
const browser = await launchBrowser();
try {
  for (const shot of folder ? everyShot(folder) : manualShots(join(root, 'docs/images'))) await take(browser, shot);
} finally {
  await browser.close();
}
