import type { Command } from 'commander';
import { parseWhole } from '../../../common/numbers.ts';
import { parseRate } from '../../../common/rate.ts';
import type { Comparison, NewRound } from '../../review/index.ts';
import { type OutputFlags, print, product, warn, withProgress } from '../command.ts';
import { addGradeCommand, addMarksCommand } from './answers.ts';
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
    .option('--sound', "let critics hear the source's sound")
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
