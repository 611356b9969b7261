// The commands that keep a studio running.
import { once } from 'node:events';
import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { parseWhole } from '../../common/numbers.ts';
import { Refusal } from '../../common/refusal.ts';
import { isZip } from '../system/bags.ts';
import { type OutputFlags, print, STOP_SIGNALS, withProgress } from './command.ts';

interface ServeFlags extends OutputFlags {
  port?: number;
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
    .option('--port <N>', 'the port to listen on; any free one unless given', parsePort)
    .option('--json', 'print {url} on one line, once listening')
    .action(serve);
}

async function serve(folder: string | undefined, flags: ServeFlags): Promise<void> {
  const { startStudio } = await import('../server/index.ts');
  const studio = await withProgress((work) =>
    startStudio({ folder: folder ?? null, port: flags.port }, work),
  );
  const stopped = Promise.race(STOP_SIGNALS.map((signal) => once(process, signal)));
  const { url, origin } = studio;
  print(flags, { url, origin }, [`The studio is at ${url}`, 'Press Ctrl-C to stop it.']);
  await stopped;
  await studio.close();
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
