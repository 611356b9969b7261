import { resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../../common/words.ts';
import { type OutputFlags, print, product, withProgress } from './command.ts';

export function addExportCommands(program: Command): void {
  program
    .command('export')
    .description('write part of a lot in a form that other tools read')
    .command('tests <LOT>')
    .description("write a take's results as a public lot's tests.json, measuring first where need be")
    .requiredOption('-o, --output <FILE>', 'the file to write')
    .option('--take <NAME>', 'the take (default: the newest)')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: { output: string; take?: string } & OutputFlags) => {
      const { openLot, requireNewestTake, saveTests } = await product();
      const lot = await openLot(folder);
      const take = flags.take ?? (await requireNewestTake(lot));
      const path = resolve(flags.output);
      const tests = await withProgress((work) => saveTests(lot, take, path, work));
      print(flags, { path, take, tests }, [`Wrote ${counted(tests, 'test')} of "${take}" to ${path}`]);
    });
}
