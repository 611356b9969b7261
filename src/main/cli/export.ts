import { resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../../common/words.ts';
import { type OutputFlags, print, product, withProgress } from './command.ts';

interface ExportFlags extends OutputFlags {
  output: string;
}

export function addExportCommands(program: Command): void {
  const group = program.command('export').description('write part of a lot in a form that other tools read');
  const format = (usage: string, description: string): Command =>
    group
      .command(usage)
      .description(description)
      .requiredOption('-o, --output <FILE>', 'the file to write', (path) => resolve(path))
      .option('--json', 'print JSON');

  format('tests <LOT>', "write a take's results as a public lot's tests.json, measuring first where need be")
    .option('--take <NAME>', 'the take (default: the newest)')
    .action(exportTests);
}

async function exportTests(folder: string, flags: ExportFlags & { take?: string }): Promise<void> {
  const { openLot, requireNewestTake, saveTests } = await product();
  const lot = await openLot(folder);
  const take = flags.take ?? (await requireNewestTake(lot));
  const path = flags.output;
  const tests = await withProgress((work) => saveTests(lot, take, path, work));
  print(flags, { path, take, tests }, [`Wrote ${counted(tests, 'test')} of "${take}" to ${path}`]);
}
