import { existsSync } from 'node:fs';
import { app, type BrowserWindow, Menu, shell } from 'electron';
import { channelOf, WINDOW_OPENED } from '../../common/desktop.ts';
import type { Progress, Work } from '../../common/work.ts';
import { recentFolders } from '../lots/index.ts';
import { type Studio, startStudio } from '../server/index.ts';
import { installedPath, unpacked } from '../system/index.ts';
import { askWhenToQuit, choosePath, showDiagnosis, showError, showFatalError } from './dialogs.ts';
import { type MenuActions, menuTemplate } from './menu.ts';
import { bringForward, createWindow, loadStudio, showStudio } from './window.ts';

const NO_BAR = -1;
const BAR_WITHOUT_END = 2;

/** One window on one studio server, from start to quit. */
export class Desktop {
  readonly #window: BrowserWindow = createWindow();
  readonly #busy = new Busy(this.#window);
  readonly #closing = new AbortController();
  #studio: Studio | null = null;
  #recent: string[] = [];
  #exitCode = 0;
  /** The start and each change of folder take turns. It never rejects. */
  #turn: Promise<void>;

  constructor(folder: string | null) {
    this.#setMenu();
    // Handing the screen over, and taking it back, each load a page.
    this.#window.webContents.on('did-navigate', () => this.#setMenu());
    this.#turn = this.#start(folder).catch((error: unknown) => this.#giveUp(error));
  }

  /** Comes to the front, on `folder` if there is one. */
  show(folder: string | null): void {
    if (this.#window.isDestroyed()) return;
    bringForward(this.#window);
    if (folder !== null) this.#open(folder);
  }

  /** Cancels what is running and waits for every write to end. Resolves to the app's exit code. */
  async close(): Promise<number> {
    this.#closing.abort();
    await this.#turn;
    await this.#studio?.close();
    return this.#exitCode;
  }

  async #start(folder: string | null): Promise<void> {
    const onProgress = (progress: Progress | null): void => this.#busy.show(progress);
    const onOpened = (): void => this.#attempt(this.#readRecent());
    this.#studio = await this.#whileOpening((work) => startStudio({ folder, onProgress, onOpened }, work));
    await this.#readRecent();
    await showStudio(this.#window, this.#studio, {
      choose: (kind, near) => choosePath(this.#window, kind, near),
      open: async (path) => this.#open(path),
      reveal: async (path) => shell.showItemInFolder(path),
    });
    console.log(WINDOW_OPENED);
  }

  /** Null for the demo. A folder that is refused leaves the old one open. */
  #open(folder: string | null): void {
    const open = async (): Promise<void> => {
      const studio = this.#studio;
      if (!studio) return;
      await this.#whileOpening((work) => studio.openFolder(folder, work));
      await loadStudio(this.#window, studio);
    };
    this.#turn = this.#turn.then(open).catch((error: unknown) => showError(this.#window, error));
  }

  /** No page shows this work, so the title does. */
  async #whileOpening<T>(open: (work: Work) => Promise<T>): Promise<T> {
    const window = this.#window;
    const title = window.getTitle();
    const report = (progress: Progress | null): void => {
      if (window.isDestroyed()) return;
      window.setTitle(progress ? `${progress.label}…` : title);
      showProgress(window, progress);
    };
    return open({ signal: this.#closing.signal, report }).finally(() => report(null));
  }

  async #readRecent(): Promise<void> {
    this.#recent = (await recentFolders()).filter((folder) => existsSync(folder));
    const [latest] = this.#recent;
    // For the Dock's menu. Windows lists only the kinds of file that an app owns.
    if (latest && process.platform === 'darwin') app.addRecentDocument(latest);
    this.#setMenu();
  }

  #setMenu(): void {
    const isInStudio = this.#studio?.isHandedOver() === false;
    const state = {
      platform: process.platform,
      isPackaged: app.isPackaged,
      isInStudio,
      recent: this.#recent,
    };
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(state, this.#menuActions())));
  }

  #menuActions(): MenuActions {
    const shownPath = (): string => this.#studio?.shownPath() ?? '';
    const choose = async (kind: 'folder' | 'zip'): Promise<void> =>
      this.show(await choosePath(this.#window, kind, shownPath()));
    return {
      choose: (kind) => this.#attempt(choose(kind)),
      open: (folder) => this.#open(folder),
      reveal: () => shell.showItemInFolder(shownPath()),
      go: (to) => this.#window.webContents.send(channelOf('go'), to),
      step: (offset) => this.#window.webContents.navigationHistory.goToOffset(offset),
      diagnose: () => this.#attempt(showDiagnosis(this.#window)),
      showLicences: () =>
        this.#attempt(shell.openPath(unpacked(installedPath('dist/THIRD-PARTY-LICENSES.txt')))),
    };
  }

  #attempt(action: Promise<unknown>): void {
    action.catch((error: unknown) => showError(this.#window, error));
  }

  #giveUp(error: unknown): void {
    if (this.#window.isDestroyed()) return;
    this.#exitCode = showFatalError(error);
    app.quit();
  }
}

/** Shows long work on the dock or taskbar, and asks before the window closes on it, which would cancel it. */
class Busy {
  readonly #window: BrowserWindow;
  #progress: Progress | null = null;
  #quitting: 'asking' | 'after' | 'now' | null = null;

  constructor(window: BrowserWindow) {
    this.#window = window;
    window.on('close', (event) => {
      if (this.#progress === null || this.#quitting === 'now') return;
      event.preventDefault();
      if (this.#quitting !== 'asking')
        this.#ask(this.#progress).catch((error: unknown) => showError(window, error));
    });
  }

  /** Null once the work has ended. */
  show(progress: Progress | null): void {
    if (this.#window.isDestroyed()) return;
    this.#progress = progress;
    showProgress(this.#window, progress);
    this.#closeIfDue();
  }

  async #ask(progress: Progress): Promise<void> {
    this.#quitting = 'asking';
    this.#quitting = await askWhenToQuit(this.#window, progress);
    this.#closeIfDue();
  }

  #closeIfDue(): void {
    const isDue = this.#quitting === 'now' || (this.#quitting === 'after' && this.#progress === null);
    if (isDue && !this.#window.isDestroyed()) this.#window.close();
  }
}

function showProgress(window: BrowserWindow, progress: Progress | null): void {
  if (progress === null) window.setProgressBar(NO_BAR);
  else window.setProgressBar(progress.total ? progress.done / progress.total : BAR_WITHOUT_END);
}
