// A stand-in for the parts of Electron that the shell uses. Its window really fetches what it is told to load.
import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

const spies = (...names) => Object.fromEntries(names.map((name) => [name, vi.fn()]));

export function fakeElectron({ isFirstInstance = true } = {}) {
  const ready = Promise.withResolvers();
  const exited = Promise.withResolvers();
  const windows = [];

  const app = Object.assign(new EventEmitter(), spies('setPath'), {
    isPackaged: true,
    requestSingleInstanceLock: vi.fn(() => isFirstInstance),
    whenReady: () => ready.promise,
    exit: exited.resolve,
    quit() {
      for (const window of windows) window.destroyed = true;
      const preventDefault = vi.fn();
      app.emit('will-quit', { preventDefault });
      if (preventDefault.mock.calls.length === 0) app.exit(0);
    },
  });

  class BrowserWindow {
    destroyed = false;
    loaded = [];
    webContents = Object.assign(new EventEmitter(), spies('setWindowOpenHandler'), {
      ipc: spies('handle'),
      session: {
        ...spies('setPermissionRequestHandler', 'setPermissionCheckHandler'),
        ...spies('setSpellCheckerEnabled', 'setSpellCheckerLanguages'),
        webRequest: spies('onBeforeRequest'),
      },
    });
    constructor(options) {
      Object.assign(
        this,
        { options },
        spies('setTitle', 'setProgressBar', 'isMinimized', 'restore', 'focus'),
      );
      windows.push(this);
    }
    isDestroyed() {
      return this.destroyed;
    }
    async loadURL(url) {
      if (this.destroyed) throw new Error('Object has been destroyed');
      const response = await fetch(url);
      await response.text();
      this.loaded.push({ url, status: response.status });
    }
  }

  const electron = {
    app,
    BrowserWindow,
    dialog: spies('showOpenDialog', 'showErrorBox'),
    Menu: { ...spies('setApplicationMenu'), buildFromTemplate: (template) => template },
  };
  return { ...electron, electron, windows, becomeReady: ready.resolve, exitCode: exited.promise };
}
