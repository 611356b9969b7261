import type { Command } from 'commander';
import { SOUND_FORMATS } from '../../common/media-formats.ts';
import { Refusal } from '../../common/refusal.ts';
import { describeTiming, parseOffset, rateOfLot } from '../../common/sound.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';
import { withUndo } from './mistakes.ts';

export function addSoundCommands(program: Command): void {
  const sound = program.command('sound').description('give a lot a soundtrack, such as its line of dialogue');
  sound
    .command('set <LOT> [FILE]')
    .description(`add or replace the soundtrack (${SOUND_FORMATS}, or a movie's), or move it`)
    .option('--offset <AMOUNT>', 'how late it starts: frames such as 12 or -6, or seconds such as 1.5s')
    .option('--json', 'print JSON')
    .action(set);
  sound
    .command('show <LOT>')
    .description('say which soundtrack a lot has')
    .option('--json', 'print JSON')
    .action(show);
  sound
    .command('remove <LOT>')
    .description('move the soundtrack to the bin')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: OutputFlags) => {
      const { binSoundtrack, openLot } = await product();
      const removed = await binSoundtrack(await openLot(folder));
      print(flags, { removed }, removed ? withUndo(removed) : [`${folder} has no soundtrack.`]);
    });
}

async function set(
  folder: string,
  media: string | undefined,
  flags: OutputFlags & { offset?: string },
): Promise<void> {
  if (media === undefined && flags.offset === undefined)
    throw new Refusal('Give a sound file, an --offset for the soundtrack that the lot has, or both.');
  const { Inspection, openLot, replaceSoundtrack, viewLot } = await product();
  const lot = await openLot(folder);
  const fps = rateOfLot(await viewLot(new Inspection(lot)));
  const offset = flags.offset === undefined ? undefined : parseOffset(flags.offset, fps);
  const outcome = await withProgress((work) => replaceSoundtrack(lot, { media, offset }, work));
  const { soundtrack, removed, warnings } = outcome;
  warn(warnings);
  print(flags, outcome, [
    `The soundtrack is ${soundtrack.name}. ${describeTiming(soundtrack, fps)}`,
    ...(removed ? withUndo(removed) : []),
  ]);
}

async function show(folder: string, flags: OutputFlags): Promise<void> {
  const { Inspection, openLot, readSoundtrack, viewLot } = await product();
  const lot = await openLot(folder);
  const soundtrack = await readSoundtrack(lot);
  const fps = rateOfLot(await viewLot(new Inspection(lot)));
  print(flags, { soundtrack }, [
    soundtrack
      ? `The soundtrack is ${soundtrack.name}. ${describeTiming(soundtrack, fps)}`
      : `${folder} has no soundtrack.`,
  ]);
}
