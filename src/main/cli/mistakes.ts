// The commands that mend a mistake, and the bin that undoes them.
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { type BinItem, describeBinItem, describeRemoval } from '../../common/bin.ts';
import { parseStage, STAGES, stageName } from '../../common/measure/index.ts';
import { parseRate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import type { Replacements } from '../mistakes/index.ts';
import { type OutputFlags, print, product, quoted, warn, withProgress } from './command.ts';

export function addTakeMending(take: Command): void {
  take
    .command('remove <LOT> <NAME>')
    .description('move a take to the bin, or hide it if the record cites it')
    .option('--json', 'print JSON')
    .action(async (folder: string, name: string, flags: OutputFlags) => {
      const { openLot, removeTake } = await product();
      printRemoval(flags, await removeTake(await openLot(folder), name));
    });
  take
    .command('label <LOT> <NAME> <LABEL>')
    .description('give a take a label, since its name cannot change; "" takes the label away')
    .option('--json', 'print JSON')
    .action(async (folder: string, name: string, text: string, flags: OutputFlags) => {
      const { openLot, saveLabel } = await product();
      const { label = null } = await saveLabel(await openLot(folder), name, text);
      print(flags, { take: name, label }, [
        `"${name}" ${label ? `is labelled "${label}"` : 'has no label'}.`,
      ]);
    });
}

export function addLotMending(lot: Command): void {
  lot
    .command('rename <LOT> [NAME]')
    .description("rename a lot's folder, or change its title")
    .option('--title <TEXT>', 'what the studio calls it')
    .option('--json', 'print JSON')
    .action(
      async (folder: string, name: string | undefined, { json, title }: OutputFlags & { title?: string }) => {
        if (name === undefined && title === undefined) throw new Refusal('Give the new name, or a --title.');
        const { openToRename, renameLot } = await product();
        const { path, item } = await renameLot(await openToRename(folder, name), { name, title });
        print({ json }, { path, title: item.title }, [
          `The lot is now ${path}, with the title "${item.title}".`,
        ]);
      },
    );
  lot
    .command('stage <LOT> <STAGE>')
    .description(`say how far a lot has come: Queued, ${STAGES.join(', ')}, or "none"`)
    .option('--json', 'print JSON')
    .action(async (folder: string, text: string, flags: OutputFlags) => {
      const stage = parseStage(text);
      const { changeItem, openLot } = await product();
      await changeItem(await openLot(folder), { stage: stage ?? undefined });
      print(flags, { stage }, [
        stage === null ? 'The lot has no stage set.' : `The lot is at ${stageName(stage)}.`,
      ]);
    });
  lot
    .command('replace <LOT>')
    .description('replace the footage, masks or doodle; the old ones go to the bin')
    .option('--source <MEDIA>', 'the right footage; the masks, trim and crop of the old go with it')
    .option('--masks <MEDIA>', 'the right masks')
    .option('--design <FILE>', 'the right doodle')
    .option('--fps <RATE>', 'the rate of an image sequence (default: 24)', parseRate)
    .option('--matched', 'the drawing should match the footage (the default with masks)')
    .option('--loose', 'the drawing follows the footage in spirit only')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: Replacements & OutputFlags) => {
      const { openLot, replaceParts } = await product();
      const lot = await openLot(folder);
      const { removed, warnings } = await withProgress((work) => replaceParts(lot, flags, work));
      warn(warnings);
      print(flags, { removed, warnings }, ['The lot has what you gave.', ...removed.flatMap(withUndo)]);
    });
  lot
    .command('remove <LOT>')
    .description('move a lot to the bin, or hide it if it has decisions, rounds or approvals')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: OutputFlags) => {
      printRemoval(flags, await (await product()).removeLot(folder));
    });
}

export function addBinCommands(program: Command): void {
  const bin = program.command('bin').description('list, put back or delete what was removed or replaced');
  bin
    .command('list <LOT_OR_DIR>')
    .description('list what was removed or replaced, newest first')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: OutputFlags) => {
      const items = await (await product()).listBin(folder);
      print(flags, { items }, items.length > 0 ? items.map(describeItem) : ['The bin is empty.']);
    });
  bin
    .command('restore <LOT_OR_DIR> <NAME_OR_ID>')
    .description('put something back; whatever replaced it goes to the bin')
    .option('--json', 'print JSON')
    .action(async (folder: string, id: string, flags: OutputFlags) => {
      const { restored, displaced } = await (await product()).restoreFromBin(folder, id);
      print(flags, { restored, displaced }, [
        `Put back ${describeBinItem(restored)}.`,
        ...(displaced ? withUndo(displaced) : []),
      ]);
    });
  bin
    .command('empty <LOT_OR_DIR>')
    .description('delete for good what was removed there, but for what the record cites')
    .option('--shared', 'also delete the real doodles and classifiers, which are in the bin of every folder')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: OutputFlags & { shared?: boolean }) => {
      const { emptyBin, listBin } = await product();
      const ids = flags.shared ? (await listBin(folder)).map(({ id }) => id) : undefined;
      const { deleted, kept } = await emptyBin(folder, ids);
      const shared = (await listBin(folder)).filter(({ lot }) => lot === null);
      const left = [
        ...(kept.length > 0
          ? [`Kept ${counted(kept.length, 'hidden thing')} that the record depends on.`]
          : []),
        ...shared.map(
          (item) =>
            `Kept ${describeBinItem(item)}, which every folder shares. To delete that too, add --shared.`,
        ),
      ];
      print(flags, { deleted, kept, shared }, [
        ...deleted.map((item) => `Deleted ${describeBinItem(item)}.`),
        ...(left.length > 0 ? left : ['The bin is empty.']),
      ]);
    });
}

export function printRemoval(flags: OutputFlags, removed: BinItem): void {
  print(flags, { removed }, withUndo(removed));
}

export function withUndo(item: BinItem): string[] {
  const { lot, what, id } = item;
  const folder = lot === null ? '.' : what === 'lot' ? dirname(lot) : lot;
  return [describeRemoval(item), `To undo that: sweatbox bin restore ${quoted(folder)} ${id}`];
}

function describeItem(item: BinItem): string {
  const { id, removed_at, what, lot, is_kept } = item;
  const from = lot === null || what === 'lot' ? '' : ` from ${lot}`;
  return `${id}  ${removed_at.slice(0, 10)}  ${describeBinItem(item)}${from}${is_kept ? ' (hidden, and kept for the record)' : ''}`;
}
