import type { Command } from 'commander';
import { parseWhole } from '../../common/numbers.ts';
import {
  describeAnswered,
  describeDoubts,
  type Leaderboard,
  type RankingResults,
  type RankingStatus,
} from '../../common/ranking.ts';
import { counted, listed, percent } from '../../common/words.ts';
import { type OutputFlags, print, product, quoted, warn, withProgress } from './command.ts';
import {
  addInvitationCommands,
  addPacketCommands,
  describeInvitations,
  type RoundFlags,
  seatedId,
} from './review/invitations.ts';

interface OpenFlags extends OutputFlags {
  takes?: string;
  critics?: number;
  sound?: boolean;
}

export function addRankCommands(program: Command): void {
  const group = program.command('rank').description('find the best of many takes, from blind pairs');
  const command = (usage: string, description: string): Command =>
    group.command(usage).description(description).option('--json', 'print JSON');
  const aboutRanking = (name: string, description: string): Command =>
    command(`${name} <LOT>`, description).option('--ranking <ID>', 'which ranking (default: the latest)');

  command('open <LOT>', 'open a blind ranking of 3 to 12 takes')
    .option('--takes <NAMES>', 'such as a,b,c,d (default: all)')
    .option('--critics <N>', 'the number of seats (default: 5)', parseWhole)
    .option('--sound', "with no soundtrack, let critics hear the footage's sound")
    .option('--no-sound', 'keep the soundtrack from critics')
    .action(open);
  addInvitationCommands(group, 'ranking');
  addPacketCommands(group, 'ranking');
  aboutRanking('status', "list the lot's rankings, and how far their critics have come").action(status);
  aboutRanking('close', 'end a ranking, and show its results').action((folder, flags) =>
    end(folder, 'close', flags),
  );
  aboutRanking('cancel', 'end a ranking with no result; answers are kept').action((folder, flags) =>
    end(folder, 'cancel', flags),
  );
  aboutRanking('results', "show each take's strength and its chance of being best").action(results);
  command(
    'fit <VOTES>',
    'rank from a CSV of votes gathered elsewhere, with the columns a, b, winner and critic',
  ).action(fit);
}

async function open(folder: string, flags: OpenFlags): Promise<void> {
  const { openLot, openRanking, readNotes } = await product();
  const lot = await openLot(folder);
  const typed = flags.takes?.split(',').filter((name) => name.trim() !== '');
  const takes = typed ?? (await readNotes(lot)).takes.map(({ name }) => name);
  const opened = await withProgress((work) => openRanking(lot, { ...flags, takes }, work));
  print(flags, opened, [
    `Ranking ${opened.ranking} of ${listed(opened.takes)} is open, for ${counted(opened.seats.length, 'critic')} with ${opened.pairs_each} pairs each.`,
    `Give each a link:  sweatbox rank invite ${quoted(folder)}`,
    `Or a packet:       sweatbox rank packet ${quoted(folder)} -o critic-1.html`,
    `When they are done: sweatbox rank close ${quoted(folder)}`,
  ]);
}

async function status(folder: string, flags: RoundFlags): Promise<void> {
  const { openLot, allRankingStatuses, rankingStatus, viewInvitationsTo } = await product();
  const lot = await openLot(folder);
  const statuses: RankingStatus[] = flags.ranking
    ? [await rankingStatus(lot, flags.ranking)]
    : await allRankingStatuses(lot);
  const rankings = await Array.fromAsync(statuses, async (each) => ({
    ...each,
    invitations: each.state === 'open' ? await viewInvitationsTo(each.ranking) : [],
  }));
  warn(rankings.flatMap(({ warnings }) => warnings));
  const lines = rankings.flatMap((each) => [
    `Ranking ${each.ranking} of ${listed(each.takes)} is ${each.state}: ${describeAnswered(each)}.`,
    ...describeInvitations(each.ranking, each.invitations).map((line) => `  ${line}`),
  ]);
  print(flags, { rankings }, lines.length > 0 ? lines : ['This lot has no ranking yet.']);
}

async function end(folder: string, move: 'close' | 'cancel', flags: RoundFlags): Promise<void> {
  const { openLot, endRanking } = await product();
  const lot = await openLot(folder);
  const id = await seatedId('ranking', lot, flags);
  printResults(flags, await withProgress((work) => endRanking(lot, id, move, work)));
}

async function results(folder: string, flags: RoundFlags): Promise<void> {
  const { openLot, latestRanking, rankingResults } = await product();
  const lot = await openLot(folder);
  printResults(flags, await rankingResults(lot, flags.ranking ?? (await latestRanking(lot, 'closed'))));
}

function printResults(flags: OutputFlags, results: RankingResults): void {
  const { people, models, headline, warnings } = results;
  warn(warnings);
  print(flags, results, [
    ...(people ? leaderboardText(people) : [headline]),
    ...(models ? ['', 'Models, counted apart:', ...leaderboardText(models)] : []),
  ]);
}

async function fit(path: string, flags: OutputFlags): Promise<void> {
  const leaderboard = await (await product()).fitVotesFile(path);
  print(flags, leaderboard, leaderboardText(leaderboard));
}

function leaderboardText(leaderboard: Leaderboard): string[] {
  const { takes, votes, sentence } = leaderboard;
  const width = Math.max(4, ...takes.map(({ name }) => name.length));
  const row = (name: string, ...cells: string[]): string =>
    name.padEnd(width) + cells.map((cell) => cell.padStart(16)).join('');
  return [
    `${sentence} (${counted(votes, 'vote')})`,
    '',
    row('Take', 'Strength', '95% interval', 'Chance best', 'Won-lost-tied'),
    ...takes.map(({ name, strength, low, high, chance_best, won, lost, tied }) =>
      row(
        name,
        strength.toFixed(2),
        `${low.toFixed(2)} to ${high.toFixed(2)}`,
        percent(chance_best),
        `${won}-${lost}-${tied}`,
      ),
    ),
    ...describeDoubts(leaderboard).map((doubt, index) => (index === 0 ? `\n${doubt}` : doubt)),
  ];
}
