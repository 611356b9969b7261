import type { BrowserWindow } from 'electron';
import type { Progress } from '../../common/work.ts';
import { askWhenToQuit, showError } from './dialogs.ts';

const NO_BAR = -1;
const BAR_WITHOUT_END = 2;

/** Shows long work on the dock or taskbar, and asks before the window closes on it, which would cancel it. */
export class Busy {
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

export function showProgress(window: BrowserWindow, progress: Progress | null): void {
  if (progress === null) window.setProgressBar(NO_BAR);
  else window.setProgressBar(progress.total ? progress.done / progress.total : BAR_WITHOUT_END);
}
