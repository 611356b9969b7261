import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { findOnPath, modulePath, projectNode, readJson, run, say } from './machine.js';
import { installFromSystem } from './system.js';

const { commands, apps } = readJson(new URL('browsers.json', import.meta.url));
const DOWNLOAD_LIMIT_MS = 5 * 60_000;

export function ensureChromium() {
  if (hasChromium()) return;
  say('Downloading Chromium for the tests…');
  const download = [projectNode, modulePath('playwright', 'cli.js'), 'install', '--no-shell', 'chromium'];
  run(download, { stdio: 'ignore', timeout: DOWNLOAD_LIMIT_MS });
  if (!hasChromium()) installFromSystem('Chromium', hasChromium);
}

/** The browser for tests: `CHROMIUM_PATH`, the system's, or the one that Playwright downloaded. */
export function findChromium() {
  const installed = [process.env.CHROMIUM_PATH, ...commands.map(findOnPath), ...apps].find(exists);
  // Playwright takes a while to load, so it is asked last.
  return installed ?? [createRequire(import.meta.url)('playwright').chromium.executablePath()].find(exists);
}

/** On Linux a downloaded browser may lack the system's libraries, which only starting it shows. */
function hasChromium() {
  const path = findChromium();
  if (!path) return false;
  return process.platform !== 'linux' || run([path, '--version'], { stdio: 'ignore' });
}

function exists(path) {
  return path !== undefined && existsSync(path);
}
