// The shell's entry, with a stand-in for Electron, over the real server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { WINDOW_OPENED } from '../../src/common/desktop.ts';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { openRound } from '../../src/main/review/opening/open.ts';
import { smallLot } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';
import { postTask } from '../support/studio.ts';
import { fakeElectron } from './electron.ts';

afterEach(() => vi.restoreAllMocks().unstubAllEnvs());

async function launch(folder, options) {
  const fake = fakeElectron(options);
  vi.resetModules().doMock('electron', () => fake.electron);
  vi.spyOn(console, 'log').mockReturnValue();
  vi.spyOn(console, 'error').mockReturnValue();
  process.argv = ['Sweatbox', ...(folder ? [folder] : [])];
  await import('../../src/main/desktop/main.ts');
  onTestFinished(() => {
    fake.app.quit();
    return fake.exitCode;
  });
  return fake;
}

const until = (condition) => vi.waitUntil(condition, { timeout: 60_000 });

async function shown({ becomeReady, windows }) {
  becomeReady();
  const { url } = await until(() => windows[0]?.loaded[0]);
  const openFolder = async () => (await (await fetch(`${url}api/folder`)).json()).path;
  return { window: windows[0], url, openFolder };
}

test('shows the studio in a hardened window, and closes the server on quit', async () => {
  const folder = scratch();
  const fake = await launch(folder);
  const { window, url, openFolder } = await shown(fake);
  expect(window.loaded).toEqual([{ url, status: 200 }]);
  expect(await openFolder()).toBe(folder);
  expect(console.log).toHaveBeenCalledWith(WINDOW_OPENED);
  expect(window.options.webPreferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    webSecurity: true,
    nodeIntegration: false,
    devTools: false,
  });
  expect(window.webContents.listenerCount('will-frame-navigate')).toBe(1);
  expect(window.webContents.session.webRequest.onBeforeRequest).toHaveBeenCalledOnce();

  fake.app.emit('window-all-closed');
  expect(await fake.exitCode).toBe(0);
  await expect(fetch(url)).rejects.toThrow();
});

test("the built preload's one function reaches the folder dialog", async () => {
  const fake = await launch(scratch());
  const { window, url } = await shown(fake);
  const handlers = new Map(window.webContents.ipc.handle.mock.calls);
  const page = {};
  const electron = {
    contextBridge: { exposeInMainWorld: (name, value) => Object.assign(page, { [name]: value }) },
    ipcRenderer: { invoke: (channel) => handlers.get(channel)({ senderFrame: { parent: null, url } }) },
  };
  // As in the sandbox, nothing but Electron can be required.
  runInNewContext(readFileSync(window.options.webPreferences.preload, 'utf8'), {
    require: (name) => ({ electron })[name],
  });
  expect(page).toEqual({ sweatboxDesktop: { chooseFolder: expect.any(Function) } });

  fake.dialog.showOpenDialog
    .mockResolvedValueOnce({ filePaths: ['lots'] })
    .mockResolvedValueOnce({ filePaths: [] });
  expect(await page.sweatboxDesktop.chooseFolder()).toBe('lots');
  expect(await page.sweatboxDesktop.chooseFolder()).toBeNull();
});

test('a second launch hands its folder over and quits', async () => {
  const folder = scratch();
  const { app, windows, becomeReady, exitCode } = await launch(folder, { isFirstInstance: false });
  becomeReady();
  expect(await exitCode).toBe(0);
  expect(app.requestSingleInstanceLock).toHaveBeenCalledWith({ folder });
  expect(windows).toEqual([]);
});

test.each([
  ['a second launch', ({ app }, folder) => app.emit('second-instance', {}, [], '', { folder })],
  ['a drop on the Dock', ({ app }, folder) => app.emit('open-file', { preventDefault() {} }, folder)],
  [
    'Open Folder…',
    ({ dialog, Menu }, folder) => {
      dialog.showOpenDialog.mockResolvedValue({ filePaths: [folder] });
      const items = Menu.setApplicationMenu.mock.lastCall[0].flatMap(({ submenu }) => submenu ?? []);
      items.find(({ label }) => label === 'Open Folder…').click();
    },
  ],
])('%s changes the folder, unless it is refused', async (_, ask) => {
  const [first, second] = [scratch(), scratch()];
  const fake = await launch(first);
  const { window, openFolder } = await shown(fake);

  ask(fake, join(second, 'missing'));
  const [, message] = await until(() => fake.dialog.showErrorBox.mock.lastCall);
  expect(message).toContain(join(second, 'missing'));
  expect(await openFolder()).toBe(first);

  ask(fake, second);
  await until(() => window.loaded.length === 2);
  expect(await openFolder()).toBe(second);
});

test('opens no folder, and no dialog, while the screen is handed over @long', async () => {
  const lot = await smallLot({ source: false });
  const { round } = await openRound(lot, { after: 'new', before: null });
  const fake = await launch(lot.path);
  const { url, window } = await shown(fake);
  await postTask({ url }, 'handover', { lot: lotKey(lot.path), round, back: '/' });

  const items = fake.Menu.setApplicationMenu.mock.lastCall[0].flatMap(({ submenu }) => submenu ?? []);
  items.find(({ label }) => label === 'Open Folder…').click();
  fake.app.emit('second-instance', {}, [], '', { folder: scratch() });
  const [, message] = await until(() => fake.dialog.showErrorBox.mock.lastCall);
  expect(message).toContain('handed over');
  expect([fake.dialog.showOpenDialog.mock.calls, window.loaded.length]).toEqual([[], 1]);
});

test('opens the folder that macOS sends before the app is ready', async () => {
  const folder = scratch();
  const fake = await launch(null);
  fake.app.emit('open-file', { preventDefault() {} }, folder);
  expect(await (await shown(fake)).openFolder()).toBe(folder);
});

test('a bad first folder is named in a dialog, and the app exits with 2', async () => {
  const missing = join(scratch(), 'missing');
  const { becomeReady, dialog, exitCode } = await launch(missing);
  becomeReady();
  expect(await exitCode).toBe(2);
  expect(dialog.showErrorBox).toHaveBeenCalledExactlyOnceWith(
    expect.any(String),
    expect.stringContaining(missing),
  );
});

test('closing the window while the demo is drawn cancels it without a dialog', async () => {
  vi.stubEnv('SWEATBOX_HOME', scratch());
  const { app, becomeReady, dialog, exitCode, windows } = await launch(null);
  becomeReady();
  const [title] = await until(() => windows[0]?.setTitle.mock.lastCall);
  app.emit('window-all-closed');
  expect(await exitCode).toBe(0);
  expect(title).toMatch(/^Drawing the demo/);
  expect(windows[0].loaded).toEqual([]);
  expect(dialog.showErrorBox).not.toHaveBeenCalled();
});
