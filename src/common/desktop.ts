// What the desktop app agrees on with its preload, its page, and the command line that starts it.

/** What the page may ask of the main process. */
export interface DesktopCalls {
  /** Shows the system's dialog, starting at `near`. Null if nothing was chosen. */
  choose: (kind: 'folder' | 'zip', near: string) => Promise<string | null>;
  /** Makes a folder of lots, or an archive, the one that the studio shows. */
  open: (path: string) => Promise<void>;
  /** Shows a file or folder in the system's file manager. */
  reveal: (path: string) => Promise<void>;
}

/** What the preload adds to the page's window, as `sweatboxDesktop`. */
export interface DesktopBridge<DroppedFile> extends DesktopCalls {
  /** Empty for a file that is not on disk. */
  pathOf: (file: DroppedFile) => string;
  /** `listener` is given each place in the studio that is chosen from a menu. */
  onGo: (listener: (place: string) => void) => void;
}

export function channelOf(name: keyof DesktopCalls | 'go'): string {
  return `sweatbox:${name}`;
}

/** Printed once the studio is on screen. If Electron dies without saying this, it cannot run here. */
export const WINDOW_OPENED = 'Sweatbox is open in its own window.';
