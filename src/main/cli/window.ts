// Starting the desktop app from the command line.

import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { WINDOW_OPENED } from '../../common/desktop.ts';
import { findElectron, hasDisplay, installedPath } from '../system/index.ts';
import { EXIT_CANCELLED, EXIT_REFUSED, printable, withProgress } from './command.ts';

/** `unavailable` is a short clause with no full stop: "there is no display". */
type WindowOutcome = { exitCode: number } | { unavailable: string };

/** Runs the desktop app until it quits, or says why it cannot run here. */
export async function openWindow(folder: string | null): Promise<WindowOutcome> {
  if (!hasDisplay()) return { unavailable: 'there is no display' };
  const electron = findElectron();
  if (!electron) return { unavailable: 'Electron is not downloaded' };
  // Chromium refuses to start as root with its sandbox on.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const args = [...switches, installedPath(), ...(folder === null ? [] : [resolve(folder)])];
  return withProgress(({ signal }) => runElectron(electron, args, signal));
}

async function runElectron(electron: string, args: string[], signal?: AbortSignal): Promise<WindowOutcome> {
  // Editors built on Electron leave this set in their terminals, and it turns Electron into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(electron, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  signal?.addEventListener('abort', () => askToQuit(child));

  // Complaints are held back until the window opens, so that a failed start can be told in one line.
  let hasOpened = false;
  const held: string[] = [];
  createInterface(child.stderr).on('line', (line) => (hasOpened ? console.error(line) : held.push(line)));
  createInterface(child.stdout).on('line', (line) => {
    hasOpened ||= line === WINDOW_OPENED;
    if (line) console.log(line);
  });

  const [code, killedBy] = await once(child, 'close').catch((error: Error) => [null, error.message]);
  if (signal?.aborted) return { exitCode: EXIT_CANCELLED };
  if (hasOpened || code === 0) return { exitCode: code ?? 1 };
  if (code !== EXIT_REFUSED) {
    return { unavailable: `Electron failed to start (${causeIn(held) ?? killedBy ?? `exit code ${code}`})` };
  }
  for (const line of held) console.error(printable(line));
  return { exitCode: code };
}

/** On Windows `kill` ends a process before it can clean up, while taskkill asks its windows to close. */
function askToQuit(child: ChildProcess): void {
  if (process.platform !== 'win32') child.kill();
  else execFile('taskkill', ['/pid', String(child.pid)], (failure) => failure && child.kill());
}

/** The first sentence of the gravest complaint, without the bracketed prefix of Chromium's log. */
function causeIn(complaints: string[]): string | undefined {
  const line = complaints.find((each) => each.includes(':FATAL:')) ?? complaints.find((each) => each.trim());
  return line && printable(line.replace(/^\[.*?\]\s*/, '').replace(/\.(\s.*)?$/, ''));
}
