import type { Command } from 'commander';
import {
  CASE_WORDS,
  type Counterfactual,
  describeOutcome,
  surprisesIn,
  tellingGuards,
} from '../../common/learn/counterfactuals.ts';
import { STATUS_WORDS } from '../../common/review/explain.ts';
import { EXIT_FAULT, type OutputFlags, print, product, withProgress } from './command.ts';

const COLUMN = 18;

export function addCounterfactualsCommand(program: Command): void {
  program
    .command('counterfactuals <LOT>')
    .description('make cheats from a take, and see whether the guards would stop them')
    .option('--take <NAME>', 'the take (default: the newest)')
    .option('-o, --output <DIR>', "save the cheats' movies in this folder")
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: OutputFlags & { take?: string; output?: string }) => {
      const { openLot, requireNewestTake, runCounterfactuals, saveCounterfactuals } = await product();
      const lot = await openLot(folder);
      const { take = await requireNewestTake(lot), output } = flags;
      const found = await withProgress((work) =>
        output === undefined
          ? runCounterfactuals(lot, take, work)
          : saveCounterfactuals(lot, take, output, work),
      );
      print(flags, found, [
        ...found.cases.flatMap(describeCase),
        '',
        `${describeOutcome(found)} A favourable critic was assumed, and nothing was recorded.`,
        output === undefined ? 'To watch the clips, save them with -o DIR.' : `The clips are in ${output}.`,
      ]);
      if (surprisesIn(found).length > 0) process.exitCode = EXIT_FAULT;
    });
}

function describeCase(each: Counterfactual): string[] {
  return [
    `${each.name.padEnd(COLUMN)}${STATUS_WORDS[each.status].padEnd(14)}${CASE_WORDS[each.name]}`,
    ...tellingGuards(each).map(({ id, summary }) => `${' '.repeat(COLUMN)}${id}: ${summary}`),
  ];
}
