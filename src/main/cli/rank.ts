import type { Command } from 'commander';
import { describeDoubts, type Leaderboard } from '../../common/ranking.ts';
import { counted, percent } from '../../common/words.ts';
import { type OutputFlags, print, product } from './command.ts';

export function addRankCommands(program: Command): void {
  const group = program.command('rank').description('find the best of many takes, from blind pairs');
  group
    .command('fit <VOTES>')
    .description('rank from a CSV of votes gathered elsewhere, with the columns a, b, winner and critic')
    .option('--json', 'print JSON')
    .action(fit);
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
