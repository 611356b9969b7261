import { CommanderError } from 'commander';
import { terminalMessage } from '../system/index.ts';
import { EXIT_CANCELLED, EXIT_REFUSED, printable } from './command.ts';
import { createProgram } from './program.ts';

const wantsJson = process.argv[2] === 'ledger' || process.argv.includes('--json');

const program = createProgram({ outputError: (text) => refuse(text.replace(/^error: /, '').trim()) });

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_REFUSED;
  const cancelled = error instanceof Error && error.name === 'AbortError';
  const message = cancelled ? 'Cancelled.' : terminalMessage(error);
  if (message === null) throw error;
  refuse(message);
  return cancelled ? EXIT_CANCELLED : EXIT_REFUSED;
}

function refuse(message: string): void {
  console.error(wantsJson ? JSON.stringify({ error: message }) : printable(message));
}
