// The other programs on this machine. Set-up reads the same two lists, before there is a build.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import which from 'which';
import browsers from '../../../scripts/setup/browsers.json' with { type: 'json' };
import managers from '../../../scripts/setup/managers.json' with { type: 'json' };
import { installedPath } from './places.ts';

/** Keep a browser from calling its makers. */
export const OFFLINE_BROWSER_FLAGS: string[] = browsers.flags;

export function findBrowser(): string | undefined {
  const candidates = [process.env.CHROMIUM_PATH, ...browsers.commands.map(onPath), ...browsers.apps];
  return candidates.find((path) => path && existsSync(path));
}

/** Reads what Electron's installer left. Importing the package would start a download instead. */
export function findElectron(): string | undefined {
  const folders = createRequire(installedPath('package.json')).resolve.paths('electron') ?? [];
  return folders
    .map((folder) => join(folder, 'electron'))
    .filter((electron) => existsSync(join(electron, 'path.txt')))
    .map((electron) => join(electron, 'dist', readFileSync(join(electron, 'path.txt'), 'utf8')))
    .find((binary) => existsSync(binary));
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** One line that installs `program` with this system's package manager, if it has one that we know. */
export function installCommand(program: 'ffmpeg' | 'Chromium'): string | undefined {
  const manager = managers.find(({ name }) => onPath(name));
  const sudo = manager?.asUser || process.getuid?.() === 0 ? '' : 'sudo ';
  return manager?.[program].map((command) => sudo + command).join(' && ');
}

export function onPath(command: string): string | undefined {
  return which.sync(command, { nothrow: true }) ?? undefined;
}
