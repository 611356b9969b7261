import { resolve } from 'node:path';
import type { Command } from 'commander';
import { describeAbsences, STATE_WORDS } from '../../../common/review/screening-words.ts';
import { EXIT_FAULT, type OutputFlags, print, warn, withProgress } from '../command.ts';
import { addHandOutCommands } from './hand-out.ts';
import { addOpenCommand } from './open.ts';
import { printScreening, screenings, subcommand } from './shared.ts';
import { addShotCommands } from './shots.ts';

export function addScreeningCommands(program: Command): void {
  const screening = program
    .command('screening')
    .description("have a class or team judge each other's shots")
    .addHelpText('after', '\nSCREENING is the folder of the lots and then a name, such as class/week-1.');
  addShotCommands(screening);
  addOpenCommand(screening);
  addHandOutCommands(screening);

  subcommand(screening, 'list <DIR>', "list a folder's screenings").action(
    async (folder: string, flags: OutputFlags) => {
      const found = await (await screenings()).listScreenings(resolve(folder));
      const lines = found.map(
        ({ name, state, summary }) =>
          `${name} (${state ? STATE_WORDS[state].toLowerCase() : 'damaged'}): ${summary}`,
      );
      print(
        flags,
        { screenings: found },
        found.length > 0 ? lines : ['None yet. Make one with "sweatbox screening import".'],
      );
    },
  );

  subcommand(screening, 'status <SCREENING>', 'show who has answered on what, and no vote').action(
    async (path: string, flags: OutputFlags) => {
      await printScreening(flags, (await screenings()).addressOf(path));
    },
  );

  subcommand(screening, 'close <SCREENING>', 'close every round, whoever has not answered')
    .option('--waive <REASON>', 'go without a step that sweatbox.json requires')
    .action(async (path: string, flags: OutputFlags & { waive?: string }) => {
      const { addressOf, closeScreening, viewScreening } = await screenings();
      const address = addressOf(path);
      const warnings = describeAbsences(await viewScreening(address));
      warn(warnings);
      const problems = await withProgress((work) => closeScreening(address, flags.waive, work));
      await printScreening(flags, address, { warnings, problems });
      warn(problems.map((problem) => `Not closed: ${problem}`));
      if (problems.length > 0) process.exitCode = EXIT_FAULT;
    });

  subcommand(
    screening,
    'cancel <SCREENING>',
    'cancel every round, so that it can be changed and opened anew',
  ).action(async (path: string, flags: OutputFlags) => {
    const { addressOf, cancelScreening } = await screenings();
    await printScreening(flags, await cancelScreening(addressOf(path)));
  });
}
