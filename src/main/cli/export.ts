import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { sum } from '../../common/statistics.ts';
import { counted, listed } from '../../common/words.ts';
import type { CsvOptions } from '../report/index.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';

interface ExportFlags extends OutputFlags {
  output: string;
}

type Flags = OutputFlags & { output: string };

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
    'write the takes that are in the cut as an OpenTimelineIO timeline, with notes as markers',
  )
    .option(
      '--take <NAME>',
      'this take in place of the one in the cut; repeat it for more',
      (name, names: string[] = []) => [...names, name],
    )
    .option('--newest', 'where no take is approved or accepted, use the newest (the default)')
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

async function exportOtio(from: string, flags: ExportFlags & { take?: string[] }): Promise<void> {
  const { exportTimeline } = await product();
  const choice = { takes: flags.take };
  const timeline = await withProgress((work) => exportTimeline(from, choice, flags.output, work));
  const markers = sum(timeline.clips.map((clip) => clip.markers));
  warn(timeline.warnings);
  print(flags, timeline, [
    `Wrote ${counted(timeline.clips.length, 'take')} and ${counted(markers, 'marker')} to ${timeline.path}`,
  ]);
}

function addReportFormats(format: (usage: string, description: string) => Command): void {
  format(
    'report <LOT_OR_DIR>',
    'write a page that opens without Sweatbox: one file if the output ends in .html, or else a folder',
  ).action(exportReport);
  format('csv <LOT_OR_DIR>', 'write notes, verdicts and tests for a spreadsheet')
    .addOption(
      new Option('--table <NAME>', 'only these rows (default: all)').choices(['notes', 'tests', 'verdicts']),
    )
    .option('--semicolons', 'for a spreadsheet that writes a half as 0,5')
    .action(exportCsv);
}

async function exportReport(folder: string, flags: Flags): Promise<void> {
  const { lotsAt, saveReport } = await product();
  const [lots, path] = [await lotsAt([folder]), flags.output];
  const outcome = await withProgress((work) => saveReport(lots, path, work));
  warn(outcome.warnings);
  print(flags, { path, ...outcome }, [`Wrote a report of ${counted(outcome.lots, 'lot')} to ${path}`]);
}

async function exportCsv(folder: string, flags: Flags & CsvOptions): Promise<void> {
  const { lotsAt, saveCsv } = await product();
  const [lots, path] = [await lotsAt([folder]), flags.output];
  const outcome = await withProgress((work) => saveCsv(lots, path, flags, work));
  const rows = (['note', 'verdict', 'test'] as const)
    .filter((row) => (flags.table ?? `${row}s`) === `${row}s`)
    .map((row) => counted(outcome[`${row}s`], row));
  warn(outcome.warnings);
  print(flags, { path, ...outcome }, [`Wrote ${listed(rows)} to ${path}`]);
}
