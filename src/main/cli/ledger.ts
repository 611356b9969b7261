// `sweatbox ledger`. Scripts written for loop.py rely on its flags, its JSON and its exit codes.
import { normalize } from 'node:path';
import { type Command, Option } from 'commander';
import { asciiOnly, parseExact } from '../system/index.ts';
import { EXIT_FAULT } from './command.ts';

interface Flags {
  ledger: string;
}

export function addLedgerCommands(program: Command): void {
  const group = program.command('ledger').description('keep and check a ledger; always prints JSON');
  const command = (name: string, description: string): Command =>
    group
      .command(name)
      .description(description)
      .addOption(new Option('--ledger <FILE>', 'the ledger').makeOptionMandatory(name !== 'audit'))
      .addOption(new Option('--json').hideHelp());

  command('init', 'start an empty ledger').action(async ({ ledger }: Flags) => {
    const { initLedger } = await import('../ledger/index.ts');
    await initLedger(ledger);
    show({ ledger: normalize(ledger), initialized: true });
  });

  command('record', 'decide on an input and append it')
    .requiredOption('--input <JSON_OR_FILE>', 'a JSON object, or a file that holds one')
    .action(async ({ ledger, input }: Flags & { input: string }) => {
      const { recordFile, recordInput } = await import('../ledger/index.ts');
      const entry = input.trimStart().startsWith('{')
        ? await recordInput(ledger, parseExact(input, 'The input'), 'The input')
        : await recordFile(ledger, input);
      show(parseExact(entry, ledger));
    });

  command('select', 'name the latest accepted entry, and list every decision').action(
    async ({ ledger }: Flags) => {
      const { selectTake } = await import('../ledger/index.ts');
      show(await selectTake(ledger));
    },
  );

  command('audit', 'put made-up cases through the rules; needs no ledger')
    .option('--output <FILE>', 'save the result there too')
    .action(async ({ output }: { output?: string }) => {
      const { auditRules } = await import('../ledger/index.ts');
      const { exportFile } = await import('../system/index.ts');
      const audit = await auditRules();
      if (output) await exportFile(output, `${layOut(audit)}\n`);
      show(audit);
      if (!audit.all_checks_passed) process.exitCode = EXIT_FAULT;
    });

  command('verify', 'check every hash, link and decision')
    .option('--anchor <FILE>', 'also check that the ledger has only grown since this anchor')
    .action(async ({ ledger, anchor }: Flags & { anchor?: string }) => {
      const { readAnchor } = await import('../ledger/index.ts');
      const { verifyLedger } = await import('../ledger/index.ts');
      const result = await verifyLedger(ledger, anchor === undefined ? undefined : await readAnchor(anchor));
      show(result);
      if (!result.ok) process.exitCode = EXIT_FAULT;
    });

  command('anchor', "print a signed note of the ledger's length and head, to keep elsewhere").action(
    async ({ ledger }: Flags) => {
      const { anchorLedger } = await import('../ledger/index.ts');
      show(await anchorLedger(ledger));
    },
  );

  command('recover', 'mend a torn last line or a git fork, keeping the old file').action(
    async ({ ledger }: Flags) => {
      const { recoverLedger } = await import('../ledger/index.ts');
      show(await recoverLedger(ledger));
    },
  );
}

function show(value: unknown): void {
  console.log(layOut(value));
}

/** Indented and pure ASCII, so that a script reads it rightly in any locale. */
function layOut(value: unknown): string {
  return asciiOnly(JSON.stringify(value, null, 2));
}
