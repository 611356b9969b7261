// A stand-in for the parts of Electron that the shell uses. Its window really fetches what it is told to load.
import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

const spies = (...names) => Object.fromEntries(names.map((name) => [name, vi.fn()]));

function goesAhead(emitter, name) {
  const preventDefault = vi.fn();
  emitter.emit(name, { preventDefault });
  return preventDefault.mock.calls.length === 0;
}

export function fakeElectron({ isFirstInstance = true } = {}) {
  const ready = Promise.withResolvers();
  const exited = Promise.withResolvers();
  const windows = [];

  const app = Object.assign(
    new EventEmitter(),
    spies('setPath', 'setAboutPanelOptions', 'addRecentDocument'),
    {
      isPackaged: true,
      requestSingleInstanceLock: vi.fn(() => isFirstInstance),
      whenReady: () => ready.promise,
      exit: exited.resolve,
      quit() {
        const open = windows.find((window) => !window.destroyed);
        if (open) open.close();
        else if (goesAhead(app, 'will-quit')) app.exit(0);
      },
    },
  );

  class BrowserWindow extends EventEmitter {
    closing = false;
    destroyed = false;
    loading = new AbortController();
    loaded = [];
    webContents = Object.assign(new EventEmitter(), spies('setWindowOpenHandler', 'send'), {
      navigationHistory: spies('clear', 'goToOffset'),
      ipc: spies('handle'),
      isDestroyed: () => this.closing,
      session: {
        ...spies('setPermissionRequestHandler', 'setPermissionCheckHandler'),
        ...spies('setSpellCheckerEnabled', 'setSpellCheckerLanguages'),
        webRequest: spies('onBeforeRequest'),
      },
    });
    constructor(options) {
      super();
      Object.assign(
        this,
        { options },
        spies('getTitle', 'setTitle', 'setProgressBar', 'isMinimized', 'restore', 'focus'),
      );
      windows.push(this);
      app.emit('browser-window-created', {}, this);
    }
    close() {
      if (this.closing || !goesAhead(this, 'close')) return;
      // The contents go first, and take a load with them.
      this.closing = true;
      this.#failLoad('ERR_FAILED');
      setImmediate(() => {
        this.destroyed = true;
        app.emit('window-all-closed');
      });
    }
    reload() {
      this.#failLoad('ERR_ABORTED');
    }
    #failLoad(code) {
      this.loading.abort(Object.assign(new Error(code), { code }));
    }
    isDestroyed() {
      return this.destroyed;
    }
    async loadURL(url) {
      if (this.destroyed) throw new Error('Object has been destroyed');
      this.loading = new AbortController();
      const { signal } = this.loading;
      this.webContents.emit('did-start-loading');
      const response = await fetch(url, { signal });
      await response.text();
      this.loaded.push({ url, status: response.status });
      this.webContents.emit('did-navigate');
    }
  }

  const electron = {
    app,
    BrowserWindow,
    dialog: spies('showOpenDialog', 'showErrorBox', 'showMessageBox', 'showMessageBoxSync'),
    shell: { ...spies('showItemInFolder'), openPath: vi.fn(async () => '') },
    clipboard: spies('writeText'),
    Menu: { ...spies('setApplicationMenu'), buildFromTemplate: (template) => template },
  };
  return { ...electron, electron, windows, becomeReady: ready.resolve, exitCode: exited.promise };
}
