import { type Command, Option } from 'commander';
import { counted } from '../../common/words.ts';
import type { CsvOptions } from '../report/index.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';

type Flags = OutputFlags & { output: string };

export function addReportFormats(format: (usage: string, description: string) => Command): void {
  format(
    'report <LOT_OR_DIR>',
    'write a page that opens without Sweatbox: one file if the output ends in .html, or else a folder',
  ).action(exportReport);
  format('csv <LOT_OR_DIR>', 'write verdicts and tests for a spreadsheet')
    .addOption(new Option('--table <NAME>', 'only these rows (default: both)').choices(['tests', 'verdicts']))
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
  const rows = (['verdict', 'test'] as const)
    .filter((row) => (flags.table ?? `${row}s`) === `${row}s`)
    .map((row) => counted(outcome[`${row}s`], row));
  warn(outcome.warnings);
  print(flags, { path, ...outcome }, [`Wrote ${rows.join(' and ')} to ${path}`]);
}
