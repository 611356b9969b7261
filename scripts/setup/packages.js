import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { modulePath, projectNode, readJson, root, runLogged, say, stop, stopWithLog } from './machine.js';

// --no-save follows the lock without rewriting it. `npm ci` would too, but deletes the Node that runs this.
// `npm install --global .` would hand its flag down to here.
const INSTALL = [
  'install',
  '--no-save',
  '--global=false',
  '--include=dev',
  '--no-audit',
  '--no-fund',
  '--loglevel=error',
];

/** Set in the environment of the install that is run from here. */
export const INSTALLING = 'SWEATBOX_INSTALLING';

export function ensurePackages() {
  if (!isComplete()) install(process.execPath);
  if (!existsSync(projectNode)) {
    stop('The Node that Sweatbox runs on is missing. Run:\n\n  npm rebuild node --ignore-scripts=false\n');
  }
  // Under an early Node 20, npm silently leaves out native builds that ask for a later one.
  if (!isComplete()) install(projectNode);
}

/** Whether every package that `machine` needs is installed, and none at a version other than the lock's. */
export function matchesLock(locked, installed, machine) {
  return Object.entries(locked).every(([path, entry]) => {
    if (path === '') return true;
    if (installed[path]) return installed[path].version === entry.version;
    return entry.optional && !isBuildFor(machine, path, entry);
  });
}

/** The project's Node is linked against glibc, so it never loads a musl build. */
function isBuildFor({ platform, arch }, path, { os, cpu }) {
  return os?.includes(platform) && cpu?.includes(arch) && !path.includes('musl');
}

function isComplete() {
  // npm writes this record last, so an install that was cut short has none.
  const record = modulePath('.package-lock.json');
  const lock = join(root, 'package-lock.json');
  return existsSync(record) && matchesLock(readJson(lock).packages, readJson(record).packages, process);
}

function install(node) {
  say('Installing the packages that Sweatbox is built from, which may take a few minutes…');
  // Started by name, npm would choose its own Node, and on Windows would need a shell.
  const script = process.env.npm_execpath;
  const npm = script?.endsWith('npm-cli.js') ? [node, script] : ['npm'];
  if (!runLogged([...npm, ...INSTALL], { env: { ...process.env, [INSTALLING]: '1' } }))
    stopWithLog('npm could not install the packages. Mend the error above and try again.');
}
