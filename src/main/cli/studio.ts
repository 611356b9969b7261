// The commands that keep a studio running.

import { once } from 'node:events';
import { statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { parseWhole } from '../../common/numbers.ts';
import { Refusal } from '../../common/refusal.ts';
import { SHARE_PORT } from '../../common/review/index.ts';
import type { Studio } from '../server/index.ts';
import { isZip } from '../system/index.ts';
import { type OutputFlags, print, product, STOP_SIGNALS, warn, withProgress } from './command.ts';
import { type PrintedLink, printLink } from './review/invitations.ts';

interface ServeFlags extends OutputFlags {
  port?: number;
  share?: boolean;
  shareHost?: string;
  sharePort?: number;
  publicUrl?: string;
}

export function addStudioCommands(program: Command): void {
  program
    .command('open [DIR]', { isDefault: true })
    .description('open the studio on a folder of lots; with none, the last folder or the demo (the default)')
    .allowExcessArguments()
    .action(async (folder: string | undefined, _, { args }: Command) => {
      if (folder !== undefined) requireFolder(folder);
      if (args.length > 1)
        throw new Refusal('The studio opens one folder. Put quotes round a name that has spaces.');
      const { openWindow } = await import('./window.ts');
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
    .option('--port <N>', 'the port to listen on; unless given, the last one or any that is free', parsePort)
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
