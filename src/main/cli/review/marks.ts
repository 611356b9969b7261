import { resolve } from 'node:path';
import type { Command } from 'commander';
import { describeFrames, type MarkView } from '../../../common/review/critic-marks.ts';
import { counted } from '../../../common/words.ts';
import { type OutputFlags, print, product, withProgress } from '../command.ts';

interface MarksFlags extends OutputFlags {
  round?: string;
  output?: string;
}

const NO_MARKS =
  'No critic has left a pin or a sketch. Those of an open round are sealed until it is closed.';

export function addMarksCommand(review: Command): void {
  review
    .command('marks <LOT>')
    .description("list critics' pins and sketches, each on its take and frame")
    .option('--round <ID>', 'which round (default: all that have ended)')
    .option('-o, --output <DIR>', "save each sketch there, as a transparent PNG of its take's size")
    .option('--json', 'print JSON')
    .action(async (folder: string, { round, output, ...flags }: MarksFlags) => {
      const { openLot, marksInLot, marksOfRound, saveSketches } = await product();
      const lot = await openLot(folder);
      const marks = await (round === undefined ? marksInLot(lot) : marksOfRound(lot, round));
      const into = output === undefined ? null : resolve(output);
      const files = into === null ? null : await withProgress((work) => saveSketches(lot, marks, into, work));
      print(flags, { marks: marks.map((mark) => ({ ...mark, file: files?.get(mark.id) ?? null })) }, [
        ...(marks.length > 0 ? marks.flatMap(describeMark) : [NO_MARKS]),
        ...(files?.size ? [`Saved ${counted(files.size, 'sketch', 'sketches')} in ${into}`] : []),
        ...(files?.size === 0 ? ['There is no sketch to save.'] : []),
      ]);
    });
}

function describeMark({ place, summary, critic, note }: MarkView): string[] {
  const where =
    place && `${describeFrames(place)} of ${place.take === null ? 'the source' : `"${place.take}"`}: `;
  return [`${where ?? ''}${summary}, by ${critic.name}`, ...(note ? [note.replace(/^/gm, '  ')] : [])];
}
