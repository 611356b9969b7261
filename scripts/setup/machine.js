// Finding and running programs, and telling the user about it.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export const modulePath = (...parts) => join(root, 'node_modules', ...parts);

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export const executableName = (name) => (process.platform === 'win32' ? `${name}.exe` : name);

/** The Node that npm installed for the project, which may be newer than the one running this. */
export const projectNode = modulePath('node', 'bin', executableName('node'));

export function findOnPath(name) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, executableName(name))).find((path) => existsSync(path));
}

/** Runs a command to its end and tells whether it succeeded. It gets no input, so it cannot wait for any. */
export function run([program, ...args], options) {
  return spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options }).status === 0;
}

/** Set-up speaks on stderr, which leaves stdout to the command that follows it. */
export function say(message) {
  console.error(message);
}

export function stop(message) {
  say(message);
  process.exit(1);
}
