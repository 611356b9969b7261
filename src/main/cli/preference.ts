import type { Command } from 'commander';
import { describeGaming, GUESSERS, type PreferenceModel, WEIGHT_WORDS } from '../../common/learn/index.ts';
import { counted, percent } from '../../common/words.ts';
import { print, product, warn, withProgress } from './command.ts';
import { type SplitFlags, withSplitFlags } from './learn.ts';

export function addPreferenceCommand(program: Command): void {
  withSplitFlags(program.command('preference <DIR>'))
    .description("find which tests agree with critics' blind choices in a folder of lots")
    .action(async (folder: string, flags: SplitFlags) => {
      const { preferenceReport } = await product();
      const choice = { seed: flags.seed, heldOutPercent: flags.heldOut };
      const report = await withProgress((work) => preferenceReport(folder, choice, work));
      warn(report.warnings);
      print(flags, report, [report.headline, ...(report.model ? modelText(report.model) : [])]);
    });
}

function modelText(model: PreferenceModel): string[] {
  const { weights, held_out } = model;
  const figure = (value: number): string => value.toFixed(2).padStart(5);
  return [
    describeGaming(model),
    '\nWeights in log-odds, with 95% intervals:',
    ...weights.map(
      ({ id, name, weight, low, high, finding }) =>
        `  ${id.padEnd(4)}${name.padEnd(34)}${figure(weight)}  (${figure(low)} to ${figure(high)})  ${WEIGHT_WORDS[finding]}`,
    ),
    `\nGuessing ${counted(held_out.answers, 'held-out answer')}:`,
    ...Object.entries(GUESSERS).map(([who, words]) => {
      const { accuracy, brier } = held_out[who as keyof typeof GUESSERS];
      return `  ${words.padEnd(22)}${percent(accuracy).padStart(4)} right, Brier score ${brier.toFixed(2)}`;
    }),
    ...held_out.calibration.map(
      ({ answers, predicted, observed }) =>
        `  Where the tests gave the new take ${percent(predicted)}, it won ${percent(observed)} of ${answers}.`,
    ),
  ];
}
