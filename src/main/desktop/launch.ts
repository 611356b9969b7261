// Which folder a launch asks for.
import { resolve } from 'node:path';

/** Run from a checkout, Electron's first plain argument is the app itself. Switches may come anywhere. */
export function folderInArguments(argv: readonly string[], isPackaged: boolean): string | null {
  const folder = argv.filter((argument) => !argument.startsWith('-'))[isPackaged ? 1 : 2];
  return folder ? resolve(folder) : null;
}

/** A second launch hands its folder over as data, since Chromium reorders and adds to its arguments. */
export function folderInHandover(data: unknown): string | null {
  const folder = (data as { folder?: unknown } | null)?.folder;
  return typeof folder === 'string' ? folder : null;
}
