import { existsSync, writeFileSync } from 'node:fs';
import { modulePath, projectNode, run, say } from './machine.js';

const DOWNLOAD_LIMIT_MS = 90_000;

/** The studio also runs in a browser, so a failed download neither stops the start nor slows the next one. */
export function fetchElectronOnce() {
  // Electron's installer writes path.txt last. Asking `require('electron')` would start a download.
  const installed = modulePath('electron', 'path.txt');
  const tried = modulePath('electron', '.download-tried');
  if (!hasDisplay() || existsSync(installed) || existsSync(tried)) return;

  say('Downloading Electron…');
  const download = [projectNode, modulePath('electron', 'install.js')];
  if (!run(download, { stdio: 'ignore', timeout: DOWNLOAD_LIMIT_MS })) writeFileSync(tried, '');
}

function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
