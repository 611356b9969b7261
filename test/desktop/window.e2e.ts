// The real window, wherever Electron's binary and a display exist.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, chromium, expect, test } from 'playwright/test';
import { WINDOW_OPENED } from '../../src/common/desktop.ts';
import { findElectron, hasDisplay } from '../../src/main/system/programs.ts';
import { button } from '../studio/pages.ts';
import { scratch } from '../support/scratch.ts';
import { judgeBlind } from './journey.ts';

const root = join(import.meta.dirname, '../..');
const PACKAGED = [
  'linux*-unpacked/sweatbox',
  'mac*/Sweatbox.app/Contents/MacOS/Sweatbox',
  'win*-unpacked/Sweatbox.exe',
];
const release = join(root, 'release');
const [packaged] = globSync(PACKAGED, { cwd: release }).map((path) => join(release, path));

const skipWithout = (thing, reason) => test.skip(!thing && !process.env.SWEATBOX_NEEDS_WINDOW, reason);
const envWith = (home) => ({ ...process.env, SWEATBOX_HOME: home, ELECTRON_RUN_AS_NODE: undefined });

test('the window runs a blind round, obeys its menus, and comes back at its size', async () => {
  skipWithout(hasDisplay() && findElectron(), "There is no display, or Electron's binary is not downloaded.");
  const [home, folder] = [scratch(), scratch()];
  const launch = () => _electron.launch({ args: [root, folder], env: envWith(home) });
  const sizeOf = (app) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize());

  const app = await launch();
  const page = await app.firstWindow();
  await judgeBlind(page, home);
  expect(await page.evaluate(() => [typeof require, typeof sweatboxDesktop])).toEqual([
    'undefined',
    'object',
  ]);

  // This tries every native library inside Electron.
  const { message, detail } = await app.evaluate(
    ({ Menu, dialog }) =>
      new Promise((resolve) => {
        dialog.showMessageBox = async (_, shown) => {
          resolve(shown);
          return { response: 0 };
        };
        const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu?.items ?? []);
        items.find(({ label }) => label === 'Check This Installation…').click();
      }),
  );
  expect(message, detail).toBe('Sweatbox is ready.');

  await app.evaluate(({ Menu, dialog, BrowserWindow }, chosen) => {
    dialog.showOpenDialog = async () => ({ filePaths: [chosen] });
    const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu?.items ?? []);
    items.find(({ label }) => label === 'New Lot…').click();
    BrowserWindow.getAllWindows()[0].setSize(900, 600);
  }, home);
  await button(page, 'Browse').click();
  await expect(page.getByLabel('Keep it in')).toHaveValue(home);
  await app.close();

  const again = await launch();
  await again.firstWindow();
  await expect.poll(() => sizeOf(again)).toEqual([900, 600]);
  await again.close();
});

// Its fuses keep Playwright out of the main process, so only its page is driven.
test('the packaged app runs a blind round', async () => {
  skipWithout(hasDisplay() && packaged, 'There is no display, or "npm run package" has not been run.');
  const home = scratch();
  const switches = ['--remote-debugging-port=0', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const app = spawn(packaged, [...switches, scratch()], { env: envWith(home) });
  try {
    const said = (stream, text) =>
      new Promise((resolve, reject) => {
        createInterface(stream).on('line', (line) => line.includes(text) && resolve(line));
        app.on('exit', (code) => reject(new Error(`The app exited with ${code}.`)));
      });
    // Playwright takes a window that has loaded nothing yet for one that has crashed.
    const [listening] = await Promise.all([said(app.stderr, 'ws://'), said(app.stdout, WINDOW_OPENED)]);
    const [address] = /ws:\S+/.exec(listening);
    const [context] = (await chromium.connectOverCDP(address)).contexts();
    await judgeBlind(context.pages()[0], home);
  } finally {
    if (app.kill()) await once(app, 'exit');
  }
});
