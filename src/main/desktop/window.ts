import { app, BrowserWindow } from 'electron';
import { CHOOSE_FOLDER_CHANNEL } from '../../common/desktop.ts';
import type { Progress } from '../../common/work.ts';
import { installedPath } from '../system/places.ts';
import { chooseFolder } from './dialogs.ts';
import { fromStudioOnly, guardContents, guardSession, stopSpellChecker } from './guard.ts';
import { type Address, HARDENED } from './policy.ts';

const NO_PROGRESS_BAR = -1;

/** An empty window, which loads nothing until `showStudio` has guarded it. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Sweatbox',
    icon: installedPath('assets/icon.png'),
    width: 1440,
    height: 900,
    minWidth: 800,
    minHeight: 560,
    // The theme's --room, so that the window does not flash white.
    backgroundColor: '#181818',
    webPreferences: { ...HARDENED, preload: installedPath('dist/preload.cjs'), devTools: !app.isPackaged },
  });
  stopSpellChecker(window.webContents.session);
  return window;
}

/** Before there is a page, progress shows in the title and on the taskbar. */
export function showProgress(window: BrowserWindow, { label, done, total }: Progress): void {
  if (window.isDestroyed()) return;
  window.setTitle(`${label}…`);
  window.setProgressBar(total ? done / total : NO_PROGRESS_BAR);
}

export async function showStudio(window: BrowserWindow, studio: Address): Promise<void> {
  const contents = window.webContents;
  guardContents(contents, studio);
  guardSession(contents.session, studio);
  contents.ipc.handle(
    CHOOSE_FOLDER_CHANNEL,
    fromStudioOnly(studio, () => chooseFolder(window)),
  );
  window.setProgressBar(NO_PROGRESS_BAR);
  await window.loadURL(studio.url);
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
}
