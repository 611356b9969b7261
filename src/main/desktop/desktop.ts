import { app, type BrowserWindow, Menu } from 'electron';
import { WINDOW_OPENED } from '../../common/desktop.ts';
import { type Studio, startStudio } from '../server/index.ts';
import { userMessage } from '../system/errors.ts';
import { chooseFolder, showError } from './dialogs.ts';
import { menuTemplate } from './menu.ts';
import { bringForward, createWindow, showProgress, showStudio } from './window.ts';

/** One window on one studio server, from start to quit. */
export class Desktop {
  readonly #window: BrowserWindow = createWindow();
  readonly #closing = new AbortController();
  #studio: Studio | null = null;
  #exitCode = 0;
  /** The start and each change of folder take turns. It never rejects. */
  #turn: Promise<void>;

  constructor(folder: string | null) {
    const onOpenFolder = (): void => {
      if (this.#studio?.isHandedOver()) return;
      chooseFolder(this.#window).then((chosen) => this.show(chosen), showError);
    };
    const options = { isMac: process.platform === 'darwin', isPackaged: app.isPackaged, onOpenFolder };
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(options)));
    this.#turn = this.#start(folder).catch((error: unknown) => this.#giveUp(error));
  }

  /** Comes to the front, on `folder` if there is one. A folder that is refused leaves the old one open. */
  show(folder: string | null): void {
    if (this.#window.isDestroyed()) return;
    bringForward(this.#window);
    if (folder === null) return;
    this.#turn = this.#turn.then(() => this.#open(folder)).catch((error: unknown) => this.#report(error));
  }

  /** Cancels what is running and waits for it to clean up. Resolves to the app's exit code. */
  async close(): Promise<number> {
    this.#closing.abort();
    await this.#turn;
    await this.#studio?.close();
    return this.#exitCode;
  }

  async #start(folder: string | null): Promise<void> {
    this.#studio = await startStudio(
      { folder },
      { signal: this.#closing.signal, report: (progress) => showProgress(this.#window, progress) },
    );
    await showStudio(this.#window, this.#studio);
    console.log(WINDOW_OPENED);
  }

  async #open(folder: string): Promise<void> {
    if (!this.#studio) return;
    await this.#studio.openFolder(folder);
    await this.#window.loadURL(this.#studio.url);
  }

  #giveUp(error: unknown): void {
    if (this.#window.isDestroyed()) return;
    showError(error);
    // As on the command line: 2 for refused input.
    this.#exitCode = userMessage(error) === null ? 1 : 2;
    app.quit();
  }

  /** Closing the window interrupts whatever was loading, which is no news to the user. */
  #report(error: unknown): void {
    if (!this.#window.isDestroyed()) showError(error);
  }
}
