// The commands that keep a studio running.

import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { type Command, Option } from 'commander';
import { WINDOW_OPENED } from '../../common/desktop.ts';
import { parseWhole } from '../../common/numbers.ts';
import { Refusal } from '../../common/refusal.ts';
import { SHARE_PORT } from '../../common/review/index.ts';
import type { Studio } from '../server/index.ts';
import { findElectron, hasDisplay, installedPath, isZip } from '../system/index.ts';
import {
  EXIT_CANCELLED,
  EXIT_REFUSED,
  type OutputFlags,
  print,
  printable,
  product,
  STOP_SIGNALS,
  warn,
  withProgress,
} from './command.ts';
import { type PrintedLink, printLink } from './review/invitations.ts';

interface ServeFlags extends OutputFlags {
  port?: number;
  share?: boolean;
  shareHost?: string;
  sharePort?: number;
  publicUrl?: string;
}

/** `unavailable` is a short clause with no full stop: "there is no display". */
export type WindowOutcome = { exitCode: number } | { unavailable: string };

export function addStudioCommands(program: Command): void {
  program
    .command('open [DIR]', { isDefault: true })
    .description('open the studio on a folder of lots; with none, the last folder or the demo (the default)')
    .allowExcessArguments()
    .action(async (folder: string | undefined, _, { args }: Command) => {
      if (folder !== undefined) requireFolder(folder);
      if (args.length > 1)
        throw new Refusal('The studio opens one folder. Put quotes round a name that has spaces.');
      const { openWindow } = await import('./studio.ts');
      const outcome = await openWindow(folder ?? null);
      if ('exitCode' in outcome) {
        process.exitCode = outcome.exitCode;
        return;
      }
      console.error(`No window (${outcome.unavailable}), so the studio is served for your browser.`);
      await serve(folder, {});
    });

  program
    .command('serve [DIR]')
    .description('serve the studio on this machine, without a window')
    .option('--port <N>', 'the port to listen on; any free one unless given', parsePort)
    .option('--share', "also let the local network reach critics' links, and print one for each open seat")
    .addOption(sharing('--public-url <URL>', 'the address of your own tunnel or proxy, for the links'))
    .addOption(
      sharing('--share-port <N>', `the port for critics (default: ${SHARE_PORT})`).argParser(parsePort),
    )
    .addOption(sharing('--share-host <ADDRESS>', 'the address to listen on for critics (default: them all)'))
    .option('--json', 'print {url} on one line, once listening')
    .action(serve);
}

async function serve(folder: string | undefined, flags: ServeFlags): Promise<void> {
  const { startStudio } = await import('../server/index.ts');
  const studio = await withProgress((work) =>
    startStudio({ folder: folder ?? null, port: flags.port }, work),
  );
  try {
    const share = flags.share ? await shareOpenSeats(studio, flags) : undefined;
    const stopped = Promise.race(STOP_SIGNALS.map((signal) => once(process, signal)));
    const { url, origin } = studio;
    print(flags, { url, origin, share }, [`The studio is at ${url}`, 'Press Ctrl-C to stop it.']);
    await stopped;
  } finally {
    await studio.close();
  }
}

async function shareOpenSeats(
  studio: Studio,
  flags: ServeFlags,
): Promise<{ url: string; links: PrintedLink[] }> {
  const url = await studio.share({
    host: flags.shareHost,
    port: flags.sharePort,
    public_url: flags.publicUrl,
  });
  const found = await (await product()).linksToOpenSeats(studio.folder());
  warn(found.problems);
  const links = found.links.map(({ lot, invitation }) => {
    const link = { ...invitation, lot: lot.path, url: url + invitation.path };
    if (!flags.json) printLink(link, lot.item.title);
    return link;
  });
  if (links.length === 0) warn(['No seat is open. Open a round, then run "sweatbox review invite".']);
  if (!flags.json) console.log(`\nLinks are shared at ${url}`);
  return { url, links };
}

function sharing(flag: string, description: string): Option {
  return new Option(flag, description).implies({ share: true });
}

/** A mistyped command arrives here as a folder. */
function requireFolder(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() || isZip(path)) return;
  throw new Refusal(`"${path}" is neither a folder nor a command. "sweatbox --help" lists the commands.`);
}

function parsePort(text: string): number {
  const port = parseWhole(text);
  if (port >= 0 && port <= 65_535) return port;
  throw new Refusal(`${port} is not a port. Give one up to 65535.`);
}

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
