import { resolve } from 'node:path';
import type { Command } from 'commander';
import { sum } from '../../common/statistics.ts';
import { counted } from '../../common/words.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';
import { addReportFormats } from './report.ts';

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
  format(
    'xdts <LOT>',
    'write a take as an exposure sheet, with its cels beside it, for OpenToonz or Clip Studio',
  )
    .option('--take <NAME>', 'the take (default: the newest)')
    .action(exportXdts);
  format(
    'otio <LOT_OR_DIR>',
    "write each lot's selected take into an OpenTimelineIO reel, with critics' pins as markers",
  )
    .option(
      '--take <NAME>',
      'this take in place of the selected one; repeat it for more',
      (name, names: string[] = []) => [...names, name],
    )
    .option('--newest', 'where a lot has no selected take, let its newest stand in')
    .action(exportOtio);
  addReportFormats(format);
}

async function exportTests(folder: string, flags: ExportFlags & { take?: string }): Promise<void> {
  const { openLot, requireNewestTake, saveTests } = await product();
  const lot = await openLot(folder);
  const take = flags.take ?? (await requireNewestTake(lot));
  const path = flags.output;
  const tests = await withProgress((work) => saveTests(lot, take, path, work));
  print(flags, { path, take, tests }, [`Wrote ${counted(tests, 'test')} of "${take}" to ${path}`]);
}

async function exportXdts(folder: string, flags: ExportFlags & { take?: string }): Promise<void> {
  const { exportSheet, openLot, requireNewestTake } = await product();
  const lot = await openLot(folder);
  const take = flags.take ?? (await requireNewestTake(lot));
  const sheet = await withProgress((work) => exportSheet(lot, take, flags.output, work));
  const contents = `${counted(sheet.frames, 'frame')} and ${counted(sheet.cels.length, 'cel')}`;
  warn(sheet.warnings);
  print(flags, sheet, [`Wrote ${contents} of "${sheet.take}" to ${sheet.path}`]);
}

async function exportOtio(
  from: string,
  flags: ExportFlags & { take?: string[]; newest?: boolean },
): Promise<void> {
  const { exportReel } = await product();
  const choice = { takes: flags.take, newest: flags.newest };
  const reel = await withProgress((work) => exportReel(from, choice, flags.output, work));
  const markers = sum(reel.clips.map((clip) => clip.markers));
  warn(reel.warnings);
  print(flags, reel, [
    `Wrote ${counted(reel.clips.length, 'take')} and ${counted(markers, 'marker')} to ${reel.path}`,
  ]);
}
