import type { Command } from 'commander';
import type { Checked } from '../doctor/index.ts';
import { EXIT_FAULT, type OutputFlags, print } from './command.ts';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check what Sweatbox needs of this machine, and say how to mend what is lacking')
    .option('--json', 'print {ok, checks}')
    .action(async (flags: OutputFlags) => {
      const { diagnose, describeDiagnosis } = await import('../doctor/index.ts');
      const diagnosis = await diagnose();
      print(flags, diagnosis, [...diagnosis.checks.flatMap(describe), '', describeDiagnosis(diagnosis)]);
      if (!diagnosis.ok) process.exitCode = EXIT_FAULT;
    });
}

function describe({ status, name, found, remedy }: Checked): string[] {
  const lead = status.padEnd(8) + name.padEnd(12);
  return [lead + found, ...(remedy ? [' '.repeat(lead.length) + remedy] : [])];
}
