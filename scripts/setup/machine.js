// Finding and running programs, and telling the user about it.
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { isatty } from 'node:tty';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

const LOG = join(root, 'setup.log');
const LINES_SHOWN = 20;
let hasLogged = false;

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

/** The same for an installer, whose output goes to the log. */
export function runLogged(command, options) {
  const log = openSync(LOG, hasLogged ? 'a' : 'w');
  hasLogged = true;
  const succeeded = run(command, { stdio: ['ignore', log, log], ...options });
  closeSync(log);
  return succeeded;
}

/** Stops after a failure of `runLogged`. */
export function stopWithLog(message) {
  const end = readFileSync(LOG, 'utf8').trimEnd().split('\n').slice(-LINES_SHOWN).join('\n');
  stop(`\n${end}\n\nThe whole log is in ${LOG}.\n${message}`);
}

/** With no terminal, as in CI, there is nobody to ask, and the answer is yes. */
export function agrees(question) {
  if (!isatty(0) || !isatty(2) || process.env.CI) return true;
  process.stderr.write(`${question} [Y/n] `);
  const typed = Buffer.alloc(256);
  const length = readSync(0, typed);
  return length > 0 && /^(y|yes|)$/i.test(typed.toString('utf8', 0, length).trim());
}

/** Set-up speaks on stderr, which leaves stdout to the command that follows it. */
export function say(message) {
  console.error(message);
}

export function stop(message) {
  say(message);
  process.exit(1);
}
