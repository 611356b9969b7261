// After a round: grading its typed answers, and listing its critics' marks.

import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../../../common/refusal.ts';
import { describeFrames, type MarkView } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import type { HandGrades } from '../../results/index.ts';
import { print, product, withProgress } from '../command.ts';
import type { RoundFlags } from './invitations.ts';
import { describeResults } from './text.ts';

interface GradeFlags extends RoundFlags, Pick<HandGrades, 'confirm' | 'note' | 'by'> {
  named?: HandGrades['marks'];
  missed?: HandGrades['marks'];
}

interface MarksFlags extends RoundFlags {
  output?: string;
}

const NO_MARKS =
  'No critic has left a pin or a sketch. Those of an open round are sealed until it is closed.';

export function addGradeCommand(command: Command): void {
  command
    .option('--named <SEAT:ITEM>', 'count it as named, such as s2:camel or s1:action', marking('named'))
    .option('--missed <SEAT:ITEM>', 'count it as missed', marking('missed'))
    .option('--confirm', 'agree with every other mark that is not in doubt')
    .option('--by <WHO>', "who marks (default: the system's user)")
    .option('--note <TEXT>', 'why')
    .action(async (folder: string, flags: GradeFlags) => {
      const { named = [], missed = [], confirm, note, by } = flags;
      const marks = [...named, ...missed];
      if (marks.length === 0 && !confirm)
        throw new Refusal('Give --named, --missed or --confirm. "sweatbox review results" shows the marks.');
      const { openLot, lastGradedRound, gradeByHand } = await product();
      const lot = await openLot(folder);
      const results = await gradeByHand(lot, flags.round ?? (await lastGradedRound(lot)), {
        by,
        marks,
        confirm,
        note,
      });
      print(flags, results, describeResults(results));
    });
}

function marking(
  outcome: 'named' | 'missed',
): (text: string, earlier: HandGrades['marks']) => HandGrades['marks'] {
  return (text, earlier = []) => {
    const [, seat, item] = /^([^:]+):(.+)$/.exec(text) ?? [];
    if (seat && item) return [...earlier, { seat, item, outcome }];
    throw new Refusal(`"${text}" is not a seat and an item. Give one such as s2:camel or s1:action.`);
  };
}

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
