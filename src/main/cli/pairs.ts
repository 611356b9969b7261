import type { Command } from 'commander';
import type { DataCard } from '../../common/formats/data-card.ts';
import {
  DEFAULT_SPLIT,
  describeCritics,
  describeSplit,
  describeTally,
  REASON_WORDS,
  SETS,
} from '../../common/learn/pairs.ts';
import { parseAmount } from '../../common/numbers.ts';
import { EXIT_FAULT, type OutputFlags, print, product, warn, withProgress } from './command.ts';

type Flags = OutputFlags & { output?: string; seed?: string; heldOut?: number };

export function addPairsCommand(program: Command): void {
  program
    .command('pairs <DIR>')
    .description('export episodes, preference pairs and a warm-start set, with a data card')
    .option('-o, --output <OUT>', 'the folder to write; without it, only say what would be exported')
    .option('--seed <SEED>', `chooses what is held out (default: ${DEFAULT_SPLIT.seed})`)
    .option('--held-out <PERCENT>', `of the episodes (default: ${DEFAULT_SPLIT.heldOutPercent})`, (text) =>
      parseAmount(text.replace(/%\s*$/, '')),
    )
    .option('--json', 'print JSON')
    .action(pairs);
}

async function pairs(folder: string, flags: Flags): Promise<void> {
  const { exportPairs, previewPairs } = await product();
  const { output, seed, heldOut: heldOutPercent } = flags;
  const choice = { seed, heldOutPercent };
  const card = await withProgress((work) =>
    output ? exportPairs(folder, output, choice, work) : previewPairs(folder, choice, work),
  );
  warn(card.warnings);
  print(flags, card, [
    ...cardLines(card),
    output ? `Wrote ${output}` : 'Nothing was written. Add -o OUT to export.',
  ]);
  if (card.faults.length > 0) process.exitCode = EXIT_FAULT;
}

function cardLines(card: DataCard): string[] {
  return [
    ...SETS.flatMap((set) => [
      `${set.title}: ${describeTally(set, card[set.id])}`,
      ...(set.id === 'pairs'
        ? Object.entries(card.critics).map((each) => `  ${describeCritics(...each)}`)
        : []),
      ...card[set.id].left_out.map(({ reason, count }) => `  ${count} left out: ${REASON_WORDS[reason]}`),
    ]),
    describeSplit(card),
    ...card.faults.map(({ lot, message }) => `Fault in ${lot}: ${message}`),
  ];
}
