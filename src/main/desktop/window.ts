import { app, BrowserWindow, dialog, Menu } from 'electron';
import { channelOf, type DesktopCalls } from '../../common/desktop.ts';
import { hasCode, installedPath } from '../system/index.ts';
import { textMenuTemplate } from './menu.ts';
import {
  fromStudioOnly,
  guardContents,
  guardSession,
  HARDENED,
  type StudioAddress,
  stopSpellChecker,
} from './policy.ts';

/** An empty window, which loads nothing until `showStudio` has guarded it. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Sweatbox',
    icon: installedPath('assets/icon.png'),
    // Electron keeps the place, size and state of a window that has a name. The size here is for the first time.
    name: 'studio',
    windowStatePersistence: true,
    width: 1440,
    height: 900,
    minWidth: 800,
    minHeight: 560,
    // The theme's --room, so that the window does not flash white.
    backgroundColor: '#181818',
    webPreferences: { ...HARDENED, preload: installedPath('dist/preload.cjs'), devTools: !app.isPackaged },
  });
  stopSpellChecker(window.webContents.session);
  window.webContents.on('context-menu', (_event, clicked) => {
    const items = textMenuTemplate(clicked);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
  });
  // A browser would ask. Electron, left to itself, stays on the page without a word.
  window.webContents.on('will-prevent-unload', (event) => {
    if (wantsToLeaveUnsaved(window)) event.preventDefault();
  });
  return window;
}

/** Electron wants the answer before its event returns. */
function wantsToLeaveUnsaved(window: BrowserWindow): boolean {
  const answer = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Some of your changes are not saved yet.',
    detail: 'Sweatbox keeps trying to save them while this page is open.',
    buttons: ['Stay', 'Leave Without Saving'],
    cancelId: 0,
  });
  return answer === 1;
}

export async function showStudio(
  window: BrowserWindow,
  studio: StudioAddress,
  calls: DesktopCalls,
): Promise<void> {
  const contents = window.webContents;
  guardContents(contents, studio);
  guardSession(contents.session, studio);
  for (const [name, call] of Object.entries(calls))
    contents.ipc.handle(channelOf(name as keyof DesktopCalls), fromStudioOnly(studio, call));
  await loadStudio(window, studio);
}

export async function loadStudio(window: BrowserWindow, studio: StudioAddress): Promise<void> {
  const contents = window.webContents;
  await window.loadURL(studio.url).catch((error: unknown) => {
    // Reloading or closing cuts a load short. A closing window outlives its contents for a moment.
    if (!hasCode(error, 'ERR_ABORTED') && !contents.isDestroyed()) throw error;
  });
  // Back would lead to the lots of a folder that is no longer open.
  if (!contents.isDestroyed()) contents.navigationHistory.clear();
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
}
