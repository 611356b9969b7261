import type { Command } from 'commander';
import type { Alignment, Framing } from '../../common/formats/alignment.ts';
import { parseInterval, parseRect, parseWhole } from '../../common/numbers.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import { type OutputFlags, print, product } from './command.ts';

type Slides = Alignment['slides'];

interface AlignFlags extends Framing, OutputFlags {
  slide?: Slides;
  reset?: boolean;
}

export function addAlignCommand(lot: Command): void {
  lot
    .command('align <LOT>')
    .description(
      'trim, crop or flip the footage and slide takes against it; with no flag, show how they stand',
    )
    .option(
      '--trim <START:END>',
      "the footage's frames to use, from 0; the end is not included",
      parseInterval,
    )
    .option('--crop <X,Y,WIDTH,HEIGHT>', 'the part of loose footage to show, in its pixels', parseRect)
    .option('--flip', 'mirror loose footage')
    .option('--slide <TAKE=FRAMES>', 'start a take later, or earlier if negative; may be repeated', addSlide)
    .option('--reset', 'first undo all earlier alignment')
    .option('--json', 'print JSON')
    .action(async (folder: string, { json, reset, slide = [], ...framing }: AlignFlags) => {
      const { alignLot, openLot, readAlignment } = await product();
      const lot = await openLot(folder);
      const current = await readAlignment(lot);
      const undone = reset ? current.slides.map(({ take }) => ({ take, frames: 0 })) : [];
      const change = { source: { ...(!reset && current.source), ...framing }, slides: [...undone, ...slide] };
      const isChange = reset || slide.length > 0 || Object.keys(framing).length > 0;
      const alignment = isChange ? await alignLot(lot, change) : current;
      print({ json }, alignment, describe(alignment));
    });
}

function addSlide(text: string, earlier: Slides = []): Slides {
  const [, take, frames] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (take && frames) return [...earlier, { take, frames: parseWhole(frames) }];
  throw new Refusal(`--slide takes a take's name and a number of frames, such as walk=-2, not "${text}".`);
}

function describe({ source: { trim, crop, flip }, slides }: Alignment): string[] {
  const lines = [
    trim && `The footage is trimmed to ${trim.start}:${trim.end}.`,
    crop && `The footage is cropped to ${crop.width}×${crop.height} at ${crop.x},${crop.y}.`,
    flip && 'The footage is flipped.',
    ...slides.map(
      ({ take, frames }) =>
        `"${take}" starts ${counted(Math.abs(frames), 'frame')} ${frames > 0 ? 'later' : 'earlier'}.`,
    ),
  ].filter((line) => typeof line === 'string');
  return lines.length > 0 ? lines : ['Everything plays as it came.'];
}
