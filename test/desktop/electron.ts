// A stand-in for the parts of Electron that the shell uses. Its window really fetches what it is told to load.
// The type check holds each name, signature and event here to Electron's own declarations.
import { EventEmitter } from 'node:events';
import type * as Electron from 'electron';
import { type Mock, vi } from 'vitest';

/** Some of a thing's members, at any depth, each with the type that Electron gives it. */
type Some<Real> = {
  [Name in Exclude<keyof Real, keyof EventEmitter>]?: Real[Name] extends (...args: never) => unknown
    ? Real[Name]
    : Some<Real[Name]>;
};

type EventOf<Real, Name> = Real extends { on(event: Name, listener: never): unknown } ? Name : never;

class Emitter<Real> extends EventEmitter {
  /** Returns whether the event may go ahead. */
  announce<Name extends string>(name: Name & EventOf<Real, Name>, ...details: unknown[]): boolean {
    const preventDefault = vi.fn();
    this.emit(name, { preventDefault }, ...details);
    return preventDefault.mock.calls.length === 0;
  }
}

const spy = (): Mock => vi.fn();

export function fakeElectron({ isFirstInstance = true } = {}) {
  const ready = Promise.withResolvers<void>();
  const exited = Promise.withResolvers<number | undefined>();
  const windows: BrowserWindow[] = [];

  const appEvents = new Emitter<Electron.App>();
  const app = Object.assign(appEvents, {
    isPackaged: true,
    setPath: spy(),
    setAboutPanelOptions: spy(),
    addRecentDocument: spy(),
    requestSingleInstanceLock: vi.fn(() => isFirstInstance),
    whenReady: () => ready.promise,
    exit: exited.resolve,
    quit(): void {
      const open = windows.find((window) => !window.destroyed);
      if (open) open.close();
      else if (appEvents.announce('will-quit')) exited.resolve(0);
    },
  } satisfies Some<Electron.App>);

  type Played = 'getTitle' | 'setTitle' | 'setProgressBar' | 'isMinimized' | 'restore' | 'focus';
  type Acted = 'close' | 'reload' | 'isDestroyed' | 'loadURL';

  class BrowserWindow
    extends Emitter<Electron.BrowserWindow>
    implements Pick<Electron.BrowserWindow, Played | Acted>
  {
    options: Electron.BrowserWindowConstructorOptions;
    closing = false;
    destroyed = false;
    loading = new AbortController();
    loaded: { url: string; status: number }[] = [];
    getTitle = spy();
    setTitle = spy();
    setProgressBar = spy();
    isMinimized = spy();
    restore = spy();
    focus = spy();
    webContents = Object.assign(new Emitter<Electron.WebContents>(), {
      setWindowOpenHandler: spy(),
      send: spy(),
      navigationHistory: { clear: spy(), goToOffset: spy() },
      ipc: { handle: spy() },
      isDestroyed: (): boolean => this.closing,
      session: {
        setPermissionRequestHandler: spy(),
        setPermissionCheckHandler: spy(),
        setSpellCheckerEnabled: spy(),
        setSpellCheckerLanguages: spy(),
        webRequest: { onBeforeRequest: spy() },
      },
    } satisfies Some<Electron.WebContents>);
    constructor(options: Electron.BrowserWindowConstructorOptions) {
      super();
      this.options = options;
      windows.push(this);
      app.announce('browser-window-created', this);
    }
    close(): void {
      if (this.closing || !this.announce('close')) return;
      // The contents go first, and take a load with them.
      this.closing = true;
      this.#failLoad('ERR_FAILED');
      setImmediate(() => {
        this.destroyed = true;
        app.announce('window-all-closed');
      });
    }
    reload(): void {
      this.#failLoad('ERR_ABORTED');
    }
    #failLoad(code: string): void {
      this.loading.abort(Object.assign(new Error(code), { code }));
    }
    isDestroyed(): boolean {
      return this.destroyed;
    }
    async loadURL(url: string): Promise<void> {
      if (this.destroyed) throw new Error('Object has been destroyed');
      this.loading = new AbortController();
      const { signal } = this.loading;
      this.webContents.announce('did-start-loading');
      const response = await fetch(url, { signal });
      await response.text();
      this.loaded.push({ url, status: response.status });
      this.webContents.announce('did-navigate');
    }
  }

  const electron = {
    app,
    BrowserWindow,
    dialog: {
      showOpenDialog: spy(),
      showErrorBox: spy(),
      showMessageBox: spy(),
      showMessageBoxSync: spy(),
    } satisfies Some<Electron.Dialog>,
    shell: { showItemInFolder: spy(), openPath: vi.fn(async () => '') } satisfies Some<Electron.Shell>,
    clipboard: { writeText: spy() } satisfies Some<Electron.Clipboard>,
    Menu: {
      setApplicationMenu: spy(),
      // The tests read a menu as the template that it was built from.
      buildFromTemplate: spy().mockImplementation((template) => template),
    } satisfies Some<typeof Electron.Menu>,
  } satisfies Partial<Record<keyof typeof Electron, unknown>>;
  return { ...electron, electron, windows, becomeReady: ready.resolve, exitCode: exited.promise };
}
