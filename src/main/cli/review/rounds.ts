import { resolve } from 'node:path';
import type { Command } from 'commander';
import { parseWhole } from '../../../common/numbers.ts';
import { parseRate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { describeFrames, type MarkView } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import type { HandGrades } from '../../results/index.ts';
import type { Comparison, NewRound } from '../../review/index.ts';
import { type OutputFlags, print, product, warn, withProgress } from '../command.ts';
import {
  addInvitationCommands,
  addPacketCommands,
  describeInvitations,
  type RoundFlags,
} from './invitations.ts';
import { addKindFlags, askedBy, type KindFlags, parseCatchTrials } from './kind-flags.ts';
import { describeOpening, describeResults, describeRound } from './text.ts';

type OpenFlags = Omit<NewRound, 'before' | 'after'> &
  KindFlags &
  OutputFlags & { before?: string | false; after?: string };
type CompareFlags = Omit<Comparison, 'before' | 'after' | 'folder'> & OutputFlags;

interface GradeFlags extends RoundFlags, Pick<HandGrades, 'confirm' | 'note' | 'by'> {
  named?: HandGrades['marks'];
  missed?: HandGrades['marks'];
}

interface MarksFlags extends RoundFlags {
  output?: string;
}

const NO_MARKS =
  'No critic has left a pin or a sketch. Those of an open round are sealed until it is closed.';

export function addReviewCommands(program: Command): void {
  program
    .command('compare <OLD> <NEW>')
    .description('make a lot of two takes and open a blind round on them, in one step')
    .option('--source <MEDIA>', 'the footage that they are drawn from')
    .option('--lot <LOT>', 'the lot to make or add to (default: a new one in the current folder)')
    .option('--author <WHO>', "who made the takes (default: the system's user)")
    .option('--fps <RATE>', 'the rate of image sequences (default: 24)', parseRate)
    .option('--critics <N>', 'the number of seats (default: 1)', parseWhole)
    .option('--json', 'print JSON')
    .action(async (before: string, after: string, flags: CompareFlags) => {
      const { compare } = await product();
      const request = { ...flags, before, after, folder: process.cwd() };
      const { lot, round } = await withProgress((work) => compare(request, work));
      warn(round.warnings);
      print(flags, { lot: lot.path, ...round }, describeOpening(round, lot.path));
    });

  const review = program.command('review').description('open, follow and end blind rounds');
  const aboutRound = (name: string, description: string): Command =>
    review
      .command(`${name} <LOT>`)
      .description(description)
      .option('--round <ID>', 'which round (default: the open one, or the latest)')
      .option('--json', 'print JSON');

  addKindFlags(review.command('open <LOT>'))
    .description('open a blind round')
    .option('--after <NAME>', 'the new take (default: the newest)')
    .option('--before <NAME>', "the old take (default: the new take's parent)")
    .option('--no-before', 'show the new take alone')
    .option('--gap <TEXT>', 'what the take sets out to mend; a fourth round for it brings a warning')
    .option(
      '--critics <N>',
      'the number of seats (default: 1, or panel_size in sweatbox.json; 3 for replay)',
      parseWhole,
    )
    .option('--sound', 'let critics hear the footage, where the lot has no soundtrack')
    .option('--no-sound', 'keep the soundtrack from critics, who otherwise hear it')
    .option(
      '--catch-trials [KIND]',
      'also show each critic one take on both sides (same, the default), or against its frozen or reversed-event twin',
      parseCatchTrials,
    )
    .option('--train-eligible', 'offer an accepted result for training')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: OpenFlags) => {
      const { openLot, openRound, requireNewestTake } = await product();
      const lot = await openLot(folder);
      const after = flags.after ?? (await requireNewestTake(lot));
      const request = {
        ...flags,
        ...askedBy(flags),
        after,
        before: flags.before === false ? null : flags.before,
      };
      const round = await withProgress((work) => openRound(lot, request, work));
      warn(round.warnings);
      print(flags, round, describeOpening(round, lot.path));
    });

  addInvitationCommands(review);
  addPacketCommands(review);

  aboutRound('status', 'show which seats have answered, and no more').action(
    async (folder: string, flags: RoundFlags) => {
      const { openLot, allRoundStatuses, roundToShow, roundStatus, viewInvitationsTo } = await product();
      const lot = await openLot(folder);
      const round = await roundStatus(lot, flags.round ?? (await roundToShow(lot)));
      const rounds = await allRoundStatuses(lot);
      const invitations = await viewInvitationsTo(round.round);
      if (round.state === 'open') warn(round.warnings);
      print(flags, { ...round, rounds, invitations }, [
        ...(flags.round ? [round] : rounds).flatMap(describeRound),
        ...describeInvitations(round.round, invitations),
      ]);
    },
  );

  for (const [name, description] of [
    ['close', 'reveal the sides, issue receipts and record the decision'],
    ['cancel', 'end a round with no decision; its verdicts are kept'],
  ] as const) {
    const command = aboutRound(name, description);
    if (name === 'close') command.option('--waive <REASON>', 'go without a step that sweatbox.json requires');
    command.action(async (folder: string, flags: RoundFlags & { waive?: string }) => {
      const { openLot, roundToEnd, closeRound, cancelRound } = await product();
      const lot = await openLot(folder);
      const round = flags.round ?? (await roundToEnd(lot));
      const results = await withProgress((work) =>
        name === 'close' ? closeRound(lot, round, flags, work) : cancelRound(lot, round, work),
      );
      print(flags, results, describeResults(results));
    });
  }

  addMarksCommand(review);
  addGradeCommand(aboutRound('marking', 'confirm or overrule the marking of a closed keys or story round'));

  aboutRound('results', "show an ended round's votes, verdicts and decision").action(
    async (folder: string, flags: RoundFlags) => {
      const { openLot, lastEndedRound, roundResults } = await product();
      const lot = await openLot(folder);
      const results = await roundResults(lot, flags.round ?? (await lastEndedRound(lot)));
      print(flags, results, describeResults(results));
    },
  );
}

function addGradeCommand(command: Command): void {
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

function addMarksCommand(review: Command): void {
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
