import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { userMessage } from '../system/errors.ts';
import { addArchiveCommands } from './archive.ts';
import { EXIT_CANCELLED, EXIT_REFUSED, printable } from './command.ts';
import { addCounterfactualsCommand } from './counterfactuals.ts';
import { addDoctorCommand } from './doctor.ts';
import { addDoodleCommands } from './doodles.ts';
import { addExportCommands } from './export.ts';
import { addImproveCommand } from './improve.ts';
import { addLedgerCommands } from './ledger.ts';
import { addLotCommands } from './lot.ts';
import { addPairsCommand } from './pairs.ts';
import { addReviewCommands } from './review/index.ts';
import { addScreeningCommands } from './screening/index.ts';
import { addStripCommand } from './strip.ts';
import { addStudioCommands } from './studio.ts';
import { addTakeCommands } from './take.ts';
import { addTestCommand } from './test.ts';
import { addTraceCommand } from './trace.ts';

const wantsJson = process.argv[2] === 'ledger' || process.argv.includes('--json');

const program = new Command('sweatbox')
  .description('Is the new take better than the old one? Compare, judge blind, and keep the record.')
  .version(manifest.version)
  .enablePositionalOptions()
  .showSuggestionAfterError()
  .configureOutput({ outputError: (text) => refuse(text.replace(/^error: /, '').trim()) })
  .exitOverride();

// Each command imports the product only when it runs, which keeps --help quick.
addStudioCommands(program);
addLotCommands(program);
addTakeCommands(program);
addTestCommand(program);
addCounterfactualsCommand(program);
addTraceCommand(program);
addExportCommands(program);
addReviewCommands(program);
addScreeningCommands(program);
addDoodleCommands(program);
addStripCommand(program);
addLedgerCommands(program);
addArchiveCommands(program);
addPairsCommand(program);
addImproveCommand(program);
addDoctorCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_REFUSED;
  const cancelled = error instanceof Error && error.name === 'AbortError';
  const message = cancelled ? 'Cancelled.' : userMessage(error);
  if (message === null) throw error;
  refuse(message);
  return cancelled ? EXIT_CANCELLED : EXIT_REFUSED;
}

function refuse(message: string): void {
  console.error(wantsJson ? JSON.stringify({ error: message }) : printable(message));
}
