import type { Command } from 'commander';
import { type BagCheck, type BagSummary, describeSigner, describeSize } from '../../common/archive.ts';
import { counted } from '../../common/words.ts';
import type { Expectation, NewBag, Restoration } from '../archive/index.ts';
import { EXIT_FAULT, type OutputFlags, print, warn, withProgress } from './command.ts';

type Writing = OutputFlags & { output: string };

const KEY_HELP = 'the public key that must have signed it';

export function addArchiveCommands(program: Command): void {
  const archive = program
    .command('archive')
    .description('keep lots in a BagIt bag, check one, or restore from one');

  archive
    .command('create <LOT...>')
    .description('archive lots, or every lot in a folder')
    .requiredOption('-o, --output <BAG>', 'a new folder, or a name that ends in .zip')
    .option('--as-is', 'archive even a lot that fails its own checks, and record its faults')
    .option('--json', 'print JSON')
    .action(async (paths: string[], flags: NewBag & Writing) => {
      const { createBag } = await import('../archive/index.ts');
      const { findAllLots, lotsAt } = await import('../catalog/index.ts');
      const bag = await withProgress(async (work) =>
        createBag(await lotsAt(paths, findAllLots), flags.output, { ...flags, from: paths }, work),
      );
      warn(bag.warnings);
      print(flags, bag, [
        `${bag.created ? 'Archived' : 'Already archived:'} ${describeSize(bag)} in ${bag.path}`,
        ...listUnder('From outside the lots, in data/:', bag.carried),
        ...describeNotFound(bag),
        ...listUnder('Left out:', bag.left_out),
        `It is signed with the key ${bag.public_key}. Keep that apart from the archive.`,
      ]);
    });

  archive
    .command('verify <BAG>')
    .description("check a bag's manifests and signature, and its lots' ledgers, receipts and cited hashes")
    .option('--key <HEX>', KEY_HELP)
    .option('--json', 'print JSON')
    .action(async (path: string, flags: Expectation & OutputFlags) => {
      const { verifyBag } = await import('../archive/index.ts');
      const check = await withProgress((work) => verifyBag(path, flags, work));
      warn(check.warnings);
      print(flags, check, describeCheck(check));
      if (!check.ok) process.exitCode = EXIT_FAULT;
    });

  archive
    .command('restore <BAG>')
    .description('check a bag, and copy out its lot, or its folder of lots')
    .requiredOption('-o, --output <LOT>', 'a new or an empty folder')
    .option('--lot <NAME>', 'just this one of its lots')
    .option('--all', 'the whole payload, with the files from outside the lot')
    .option('--key <HEX>', KEY_HELP)
    .option('--json', 'print JSON')
    .action(async (path: string, flags: Restoration & Writing) => {
      const { restoreBag } = await import('../archive/index.ts');
      const restored = await withProgress((work) => restoreBag(path, flags.output, flags, work));
      warn(restored.warnings);
      const done = restored.created ? 'Restored' : 'Already restored:';
      print(flags, restored, [`${done} ${describeSize(restored)} to ${restored.path}`]);
    });
}

function describeCheck(check: BagCheck): string[] {
  const { ok, path, problems } = check;
  if (!ok)
    return listUnder(
      `${path} has ${counted(problems.length, 'problem')}:`,
      problems.map(({ message }) => message),
    );
  return [
    `${path} is complete and unchanged: ${describeSize(check)}.`,
    ...describeNotFound(check),
    describeSigner(check),
  ];
}

function describeNotFound({ lots }: BagSummary): string[] {
  return lots.flatMap(({ path, not_found }) =>
    listUnder(`Cited by ${path}, but not found when it was archived:`, not_found),
  );
}

function listUnder(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
}
