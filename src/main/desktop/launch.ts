// What a launch brings: the folder that it asks for, and where it finds programs.
import { resolve } from 'node:path';

/** Homebrew's, on Apple silicon and on Intel, and MacPorts'. */
const MAC_PROGRAMS = ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin'];

/** An app that is started from Finder has only the system's own folders on its PATH, and so no ffmpeg. */
export function withMacPrograms(path: string = ''): string {
  return [...new Set([...path.split(':').filter(Boolean), ...MAC_PROGRAMS])].join(':');
}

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
