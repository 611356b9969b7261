// The shell's entry, with a stand-in for Electron, over the real server.

import { EventEmitter, once } from 'node:events';
import { globSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { WINDOW_OPENED } from '../../src/common/desktop.ts';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { openRound } from '../../src/main/review/open.ts';
import { showStrip } from '../../src/main/seats/seats.ts';
import { bytesFor, letViewingPass, seatOf, smallLot } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';
import { postTask } from '../support/studio.ts';
import { fakeElectron } from './electron.ts';

// Each launch loads the modules anew, and with them their listeners for the process's exit.
process.setMaxListeners(0);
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

/** Not an error box, which would halt the server until it was answered. */
const refusalIn = async ({ dialog }) => (await until(() => dialog.showMessageBox.mock.lastCall))[1].detail;

function itemIn({ Menu }, label) {
  const items = Menu.setApplicationMenu.mock.lastCall[0].flatMap(({ submenu }) => submenu ?? []);
  return items.find((item) => label.test(item.label));
}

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

  window.close();
  expect(await fake.exitCode).toBe(0);
  await expect(fetch(url)).rejects.toThrow();
});

test('the built preload reaches dialogs, the file manager and the menus', async () => {
  const [first, second] = [scratch(), scratch()];
  const fake = await launch(first);
  const { window, url, openFolder } = await shown(fake);
  const handlers = new Map(window.webContents.ipc.handle.mock.calls);
  const ipcRenderer = Object.assign(new EventEmitter(), {
    invoke: (channel, ...given) => handlers.get(channel)({ senderFrame: { parent: null, url } }, ...given),
  });
  window.webContents.send.mockImplementation((channel, value) => ipcRenderer.emit(channel, 'event', value));
  const page = {};
  const contextBridge = { exposeInMainWorld: (name, value) => Object.assign(page, { [name]: value }) };
  const webUtils = { getPathForFile: (file) => file.onDisk };
  // As in the sandbox, nothing but Electron can be required.
  runInNewContext(readFileSync(window.options.webPreferences.preload, 'utf8'), {
    require: (name) => ({ electron: { contextBridge, ipcRenderer, webUtils } })[name],
  });
  const bridge = page.sweatboxDesktop;

  const { showOpenDialog } = fake.dialog;
  showOpenDialog.mockResolvedValueOnce({ filePaths: ['lots'] }).mockResolvedValueOnce({ filePaths: [] });
  expect([await bridge.choose('folder', first), await bridge.choose('zip', '~/Shots')]).toEqual([
    'lots',
    null,
  ]);
  expect(
    showOpenDialog.mock.calls.map(([, { properties, defaultPath }]) => [properties[0], defaultPath]),
  ).toEqual([
    ['openDirectory', first],
    ['openFile', undefined],
  ]);

  await bridge.open(bridge.pathOf({ onDisk: second }));
  await until(() => window.loaded.length === 2);
  expect(await openFolder()).toBe(second);

  await bridge.reveal(first);
  itemIn(fake, /^Show in/).click();
  expect(fake.shell.showItemInFolder.mock.calls).toEqual([[first], [second]]);

  const listener = vi.fn();
  bridge.onGo(listener);
  itemIn(fake, /^Screenings/).click();
  expect(listener.mock.calls).toEqual([['/screenings']]);
});

test('Open Recent follows folders that the page opens, and leaves out those that are gone', async () => {
  vi.stubEnv('SWEATBOX_HOME', scratch());
  const [first, gone, third] = [scratch(), scratch(), join(scratch(), 'Cats & dogs')];
  mkdirSync(third);
  const fake = await launch(first);
  const { url, window, openFolder } = await shown(fake);
  await postTask({ url }, 'folder', { path: gone });
  rmSync(gone, { recursive: true });
  await postTask({ url }, 'folder', { path: third });
  const recent = () => itemIn(fake, /^Open Recent/).submenu;
  await expect.poll(() => recent().map(({ label }) => label)).toEqual([third.replace('&', '&&'), first]);

  recent()[1].click();
  await until(() => window.loaded.length === 2);
  expect(await openFolder()).toBe(first);
});

test('Help checks the installation, and opens the licences', async () => {
  const fake = await launch(scratch());
  await shown(fake);
  fake.dialog.showMessageBox.mockResolvedValue({ response: 1 });
  itemIn(fake, /^Check This/).click();
  expect(await until(() => fake.clipboard.writeText.mock.lastCall)).toEqual([
    expect.stringContaining('SQLite 3'),
  ]);
  expect(fake.dialog.showMessageBox.mock.lastCall[1].message).toBe('Sweatbox is ready.');
  itemIn(fake, /Licences/).click();
  expect(readFileSync(fake.shell.openPath.mock.lastCall[0], 'utf8')).toContain('react-dom');
});

test("starts on a Mac, with Homebrew's programs in reach", async () => {
  vi.stubEnv('PATH', '/usr/bin');
  vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  await launch(null, { isFirstInstance: false });
  expect(process.env.PATH).toMatch(/^\/usr\/bin:\/opt\/homebrew\/bin/);
});

describe('closing the window while a lot is being archived', () => {
  /** The user answers the question with `choice`, at the archive's first sign of progress. */
  async function closeUnder(choice) {
    const lot = await smallLot({ source: false });
    const fake = await launch(lot.path);
    const { url, window } = await shown(fake);
    fake.dialog.showMessageBox.mockImplementation(async (_, { buttons }) => ({
      response: buttons.indexOf(choice),
    }));
    window.setProgressBar.mockClear().mockImplementationOnce(() => window.close());
    const into = scratch();
    const request = { lots: [lotKey(lot.path)], output: join(into, 'bag') };
    const answer = await postTask({ url }, 'archive/create', request).catch(() => null);
    return { ...fake, window, answer, written: () => readdirSync(into) };
  }

  test('can wait for it to end', async () => {
    const { exitCode, written, window } = await closeUnder('Quit When Done');
    expect([await exitCode, written()]).toEqual([0, ['bag']]);
    expect(window.setProgressBar.mock.calls.some(([share]) => share > 0 && share <= 1)).toBe(true);
  });

  test('can stop it, which leaves nothing', async () => {
    const { exitCode, written } = await closeUnder('Stop and Quit');
    expect([await exitCode, written()]).toEqual([0, []]);
  });

  test('can be called off, and the bar goes when the work ends', async () => {
    const { answer, window } = await closeUnder('Cancel');
    expect([answer.result.created, window.destroyed]).toEqual([true, false]);
    expect(window.setProgressBar).toHaveBeenLastCalledWith(-1);
  });
});

test('quitting waits for a verdict that is being stored', async () => {
  const lot = await smallLot({ source: false });
  const status = await openRound(lot, { after: 'new', before: null });
  const seat = await seatOf(lot, status);
  await showStrip(seat);
  letViewingPass(seat.round);
  onTestFinished(() => void vi.useRealTimers());

  const [begun, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const intake = '../../src/main/seats/verdicts.ts';
  vi.doMock(intake, async (original) => {
    const real = await original();
    const takeVerdict = (...given) => {
      begun.resolve();
      return released.promise.then(() => real.takeVerdict(...given));
    };
    return { ...real, takeVerdict };
  });
  onTestFinished(() => vi.doUnmock(intake));
  const fake = await launch(lot.path);
  const { url } = await shown(fake);
  const sent = fetch(new URL(`${status.seats[0].link}verdict`, url), {
    method: 'POST',
    body: bytesFor(seat),
  });
  await begun.promise;
  fake.app.quit();
  await expect(sent).rejects.toThrow();
  released.resolve();
  await fake.exitCode;
  expect(globSync('reviews/*-v1.json', { cwd: lot.path })).toHaveLength(1);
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
      itemIn({ Menu }, /^Open Folder/).click();
    },
  ],
])('%s changes the folder, unless it is refused', async (_, ask) => {
  const [first, second] = [scratch(), scratch()];
  const fake = await launch(first);
  const { window, openFolder } = await shown(fake);

  ask(fake, join(second, 'missing'));
  expect(await refusalIn(fake)).toContain(join(second, 'missing'));
  expect(await openFolder()).toBe(first);

  ask(fake, second);
  await until(() => window.loaded.length === 2);
  expect(await openFolder()).toBe(second);
});

test('shows and opens no folder while the screen is handed over', async () => {
  const lot = await smallLot({ source: false });
  const { round } = await openRound(lot, { after: 'new', before: null });
  const fake = await launch(lot.path);
  const { url, window } = await shown(fake);
  await postTask({ url }, 'handover', { lot: lotKey(lot.path), round, back: '/' });

  window.webContents.emit('did-navigate');
  const enabled = (menu) =>
    menu.flatMap(({ submenu = [] }) => submenu).filter((item) => item.click && item.enabled !== false);
  expect(enabled(fake.Menu.setApplicationMenu.mock.lastCall[0]).map(({ label }) => label)).toEqual([
    'Check This Installation…',
    'Third-Party Licences',
  ]);
  fake.app.emit('second-instance', {}, [], '', { folder: scratch() });
  expect(await refusalIn(fake)).toContain('handed over');
  expect(window.loaded).toHaveLength(1);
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

test('a home that is a file is named in a dialog, and the app exits with 2', async () => {
  vi.stubEnv('SWEATBOX_HOME', import.meta.filename);
  const { dialog, exitCode } = await launch(null);
  expect(await exitCode).toBe(2);
  expect(dialog.showErrorBox.mock.lastCall[1]).toContain(`${import.meta.filename} is a file`);
});

test.each(['reload', 'close'])('a %s while the studio first loads is no error', async (act) => {
  const { app, becomeReady, dialog, exitCode } = await launch(scratch());
  becomeReady();
  const [, window] = await once(app, 'browser-window-created');
  await once(window.webContents, 'did-start-loading');
  window[act]();
  await until(() => console.log.mock.lastCall ?? dialog.showErrorBox.mock.lastCall);
  app.quit();
  expect([await exitCode, dialog.showErrorBox.mock.calls]).toEqual([0, []]);
});

test('closing the window while the demo is drawn cancels it without a dialog', async () => {
  vi.stubEnv('SWEATBOX_HOME', scratch());
  const { becomeReady, dialog, exitCode, windows } = await launch(null);
  becomeReady();
  const [title] = await until(() => windows[0]?.setTitle.mock.lastCall);
  windows[0].close();
  expect(await exitCode).toBe(0);
  expect(title).toMatch(/^Drawing the demo/);
  expect(windows[0].loaded).toEqual([]);
  expect(dialog.showErrorBox).not.toHaveBeenCalled();
});

test('a page with unsaved work is left only if the user says so', async () => {
  const fake = await launch(scratch());
  const { window } = await shown(fake);
  const leaves = [0, 1].map((answer) => {
    const preventDefault = vi.fn();
    fake.dialog.showMessageBoxSync.mockReturnValueOnce(answer);
    window.webContents.emit('will-prevent-unload', { preventDefault });
    return preventDefault.mock.calls.length > 0;
  });
  expect(leaves).toEqual([false, true]);
});
