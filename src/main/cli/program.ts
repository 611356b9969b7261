import { Command, type OutputConfiguration } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { addArchiveCommands } from './archive.ts';
import { addDoctorCommand } from './doctor.ts';
import { addDoodleCommands } from './doodles.ts';
import { addExportCommands } from './export.ts';
import { addFilmCommands } from './film.ts';
import { addFrameCommand } from './frame.ts';
import { addImproveCommand, addPairsCommand } from './learn.ts';
import { addLedgerCommands } from './ledger.ts';
import { addLotCommands } from './lot.ts';
import { addBinCommands } from './mistakes.ts';
import { addNoteCommands } from './note.ts';
import { addPreferenceCommand } from './preference.ts';
import { addRankCommands } from './rank.ts';
import { addReviewCommands } from './review/rounds.ts';
import { addScreeningCommands } from './screening/commands.ts';
import { addSoundCommands } from './sound.ts';
import { addStripCommand } from './strip.ts';
import { addStudioCommands } from './studio.ts';
import { addSubjectCommand } from './subject.ts';
import { addTakeCommands } from './take.ts';
import { addCounterfactualsCommand, addTestCommand, addTraceCommand } from './test.ts';

/** Each command imports the product only when it runs, which keeps --help quick. */
export function createProgram(output: OutputConfiguration = {}): Command {
  const program = new Command('sweatbox')
    .description('Is the new take better than the old one? Compare, judge blind, and keep the record.')
    .version(manifest.version)
    .enablePositionalOptions()
    .showSuggestionAfterError()
    .configureOutput(output)
    .exitOverride();
  addStudioCommands(program);
  addLotCommands(program);
  addTakeCommands(program);
  addNoteCommands(program);
  addSoundCommands(program);
  addBinCommands(program);
  addFilmCommands(program);
  addSubjectCommand(program);
  addTestCommand(program);
  addCounterfactualsCommand(program);
  addTraceCommand(program);
  addExportCommands(program);
  addReviewCommands(program);
  addRankCommands(program);
  addScreeningCommands(program);
  addDoodleCommands(program);
  addStripCommand(program);
  addFrameCommand(program);
  addLedgerCommands(program);
  addArchiveCommands(program);
  addPairsCommand(program);
  addPreferenceCommand(program);
  addImproveCommand(program);
  addDoctorCommand(program);
  return program;
}
