import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { QUICK_DRAW_CREDIT } from '../../common/measure/index.ts';
import { counted } from '../../common/words.ts';
import type { KeptModel, KeptReferences } from '../doodles/index.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';
import { printRemoval } from './mistakes.ts';

interface AddFlags extends OutputFlags {
  sha256?: string;
}

export function addDoodleCommands(program: Command): void {
  addReferenceCommands(
    program.command('reference').description('keep real doodles to measure takes against'),
  );
  addModelCommands(
    program.command('model').description('keep a classifier that says what a drawing looks like'),
  );
}

function addReferenceCommands(reference: Command): void {
  reference
    .command('add')
    .description('keep the real doodles of a category; any that it had go to the bin')
    .argument('<CATEGORY>', 'such as "camel"; or a file alone, whose records name the category')
    .argument('[FILE_OR_URL]', 'one Quick, Draw! record on each line (default: download them from Google)')
    .option('--sha256 <HEX>', 'refuse a file that has another hash')
    .option('--json', 'print JSON')
    .addHelpText('after', `\nDownloaded doodles: ${QUICK_DRAW_CREDIT}.`)
    .action(async (first: string, source: string | undefined, flags: AddFlags) => {
      const { replaceReferences } = await product();
      const request =
        source === undefined && namesFile(first) ? { source: first } : { category: first, source };
      const kept = await withProgress((work) =>
        replaceReferences({ ...request, sha256: flags.sha256 }, work),
      );
      warn(kept.warnings);
      print(flags, kept, [`Kept ${describeReferences(kept)}.`]);
    });

  reference
    .command('remove <CATEGORY>')
    .description("move a category's real doodles to the bin")
    .option('--json', 'print JSON')
    .action(async (category: string, flags: OutputFlags) => {
      printRemoval(flags, await (await product()).removeReferences(category));
    });

  reference
    .command('list')
    .description('list the categories that have real doodles')
    .option('--json', 'print JSON')
    .action(async (flags: OutputFlags) => {
      const { listReferences } = await product();
      const references = await withProgress(listReferences);
      const none = 'There are no real doodles yet. Add some with "sweatbox reference add".';
      print(flags, { references }, references.length > 0 ? references.map(describeReferences) : [none]);
    });
}

function addModelCommands(model: Command): void {
  model
    .command('add')
    .description('keep a classifier, and use it from now on')
    .argument(
      '[DIR_OR_URL]',
      'holds onnx/model.onnx and config.json (default: download one from Hugging Face)',
    )
    .option('--sha256 <HEX>', 'refuse a model.onnx that has another hash')
    .option('--json', 'print JSON')
    .action(async (source: string | undefined, flags: AddFlags) => {
      const { addModel } = await product();
      const kept = await withProgress((work) => addModel({ source, sha256: flags.sha256 }, work));
      print(flags, kept, [`Kept ${describeModel(kept)}.`]);
    });

  model
    .command('remove [NAME]')
    .description('move a classifier to the bin (default: the one in use)')
    .option('--json', 'print JSON')
    .action(async (name: string | undefined, flags: OutputFlags) => {
      printRemoval(flags, await (await product()).removeClassifier(name));
    });

  model
    .command('list')
    .description('list the classifiers')
    .option('--json', 'print JSON')
    .action(async (flags: OutputFlags) => {
      const { listModels } = await product();
      const models = await listModels();
      const none = 'There is no classifier yet. Add one with "sweatbox model add".';
      print(flags, { models }, models.length > 0 ? models.map(describeModel) : [none]);
    });
}

/** A mistyped path must not be taken for a category, and so start a download. */
function namesFile(text: string): boolean {
  return /[./\\]/.test(text) || (statSync(text, { throwIfNoEntry: false })?.isFile() ?? false);
}

function describeReferences({ category, doodles }: KeptReferences): string {
  return `${counted(doodles, 'recognised doodle')} of "${category}"`;
}

function describeModel({ name, labels, in_use }: KeptModel): string {
  return `${name}: ${counted(labels, 'category', 'categories')}${in_use ? ', in use' : ''}`;
}
