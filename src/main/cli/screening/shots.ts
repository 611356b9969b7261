// The commands that put shots into a screening, and take them out.

import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../../../common/refusal.ts';
import { portablePath } from '../../system/folders.ts';
import { EXIT_FAULT, type OutputFlags, print, product, warn, withProgress } from '../command.ts';
import { printScreening, screenings, subcommand } from './shared.ts';
import { describeHandIn } from './text.ts';

interface ImportFlags extends OutputFlags {
  yes?: boolean;
  csv?: string;
}

const TO_ANSWER = 'To answer, add --csv FILE, correct that file and import it.';

export function addShotCommands(screening: Command): void {
  subcommand(screening, 'import <SCREENING> <FOLDER_OR_CSV>', 'make a lot of each shot that was handed in')
    .option('--yes', "go by what a folder's names say; without it, that is only shown")
    .option('--csv <FILE>', 'save what was understood, to correct and import, and make nothing')
    .action(importHandIn);

  subcommand(
    screening,
    'add <SCREENING> <LOT...>',
    "screen each lot's newest take against its parent",
  ).action(async (path: string, folders: string[], flags: OutputFlags) => {
    const [{ addressOf, screenLots }, { openLot }] = await Promise.all([screenings(), product()]);
    const lots = await Promise.all(folders.map(openLot));
    await printScreening(flags, await withProgress((work) => screenLots(addressOf(path), lots, work)));
  });

  subcommand(
    screening,
    'remove <SCREENING> <LOT...>',
    'take shots out before it is open; their lots stay',
  ).action(async (path: string, folders: string[], flags: OutputFlags) => {
    const { addressOf, readScreening, removeShots } = await screenings();
    const address = addressOf(path);
    const { shots } = (await readScreening(address)).record;
    const lots = folders.flatMap((folder) => {
      const spellings = [folder, portablePath(address.folder, resolve(folder))];
      const shot = shots.find(({ lot }) => spellings.includes(lot));
      if (!shot) warn([`${folder} is not in the screening.`]);
      return shot?.lot ?? [];
    });
    if (shots.every(({ lot }) => lots.includes(lot))) {
      throw new Refusal('That would leave no shot. To be rid of a screening, delete its file.');
    }
    await removeShots(address, lots);
    await printScreening(flags, address);
  });
}

async function importHandIn(path: string, given: string, flags: ImportFlags): Promise<void> {
  const { addressOf, importShots, readHandIn, saveSheet, vetHandIn } = await screenings();
  const address = addressOf(path);
  const handIn = await withProgress(async (work) =>
    vetHandIn(await readHandIn(given, work), address.folder, work),
  );
  const questions = handIn.shots.flatMap(({ question }) => question ?? []);
  if (flags.csv === undefined && (flags.yes || handIn.is_stated)) {
    if (questions.length > 0)
      throw new Refusal([...questions, `Nothing was imported. ${TO_ANSWER}`].join('\n'));
    const { folder: from, shots, left_out } = handIn;
    await withProgress((work) => importShots(address, { from, shots }, work));
    warn(left_out.map(({ path, why }) => `Left out: ${path}. ${why}`));
    warn(shots.flatMap(({ take, notes }) => notes.map((note) => `${take}: ${note}`)));
    await printScreening(flags, address, { imported: true, left_out });
    return;
  }
  if (flags.csv !== undefined) await saveSheet(handIn, flags.csv);
  const next = flags.csv
    ? `Correct ${flags.csv} in a spreadsheet, then import that.`
    : questions.length > 0
      ? TO_ANSWER
      : 'If this is right, add --yes. If not, add --csv FILE, correct that file and import it.';
  print(flags, { ...handIn, imported: false }, [...describeHandIn(handIn), `Nothing was made. ${next}`]);
  if (handIn.shots.some(({ problem }) => problem)) process.exitCode = EXIT_FAULT;
}
