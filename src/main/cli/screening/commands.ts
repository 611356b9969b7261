import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { parseWhole } from '../../../common/numbers.ts';
import { Refusal } from '../../../common/refusal.ts';
import {
  describeAbsences,
  describeWarnings,
  type HandedOut,
  STATE_WORDS,
} from '../../../common/review/index.ts';
import type { Roster } from '../../screening/index.ts';
import { decodeText, portablePath, readSmallFile } from '../../system/index.ts';
import { EXIT_FAULT, type OutputFlags, print, product, quoted, warn, withProgress } from '../command.ts';
import { addKindFlags, type KindFlags } from '../review/kind-flags.ts';
import { collect, describeHandIn, printScreening, subcommand } from './shared.ts';

interface OpenFlags extends OutputFlags, KindFlags {
  roster?: string;
  names?: string;
  same?: string[];
  absent?: string[];
  catchTrials?: number;
}

interface ImportFlags extends OutputFlags {
  yes?: boolean;
  csv?: string;
}

const TO_ANSWER = 'To answer, add --csv FILE, correct that file and import it.';

interface HandOutFlags extends OutputFlags {
  output: string;
  for?: string[];
  replace?: boolean;
}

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
      const found = await (await product()).listScreenings(resolve(folder));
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
      await printScreening(flags, (await product()).addressOf(path));
    },
  );

  subcommand(screening, 'close <SCREENING>', 'close every round, whoever has not answered')
    .option('--waive <REASON>', 'go without a step that sweatbox.json requires')
    .action(async (path: string, flags: OutputFlags & { waive?: string }) => {
      const { addressOf, closeScreening, viewScreening } = await product();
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
    const { addressOf, cancelScreening } = await product();
    await printScreening(flags, await cancelScreening(addressOf(path)));
  });
}

function addOpenCommand(screening: Command): void {
  const command = subcommand(
    screening,
    'open <SCREENING>',
    'open a round on each shot; run it again to carry on',
  )
    .option('--roster <FILE>', 'the critics, one on each line; "-" is standard input (default: the authors)')
    .option('--names <LIST>', 'the critics, with commas between them')
    .option('--same <AUTHOR=NAME>', 'an author whom the roster spells another way', collect)
    .option('--absent <AUTHOR>', 'an author who is not one of the critics', collect)
    .option('--catch-trials <N>', 'on this many shots, also show one take on both sides', parseWhole);
  addKindFlags(command, { hasList: false }).action(async (path: string, flags: OpenFlags) => {
    const { addressOf, checkRoster, openScreening, readScreening } = await product();
    const address = addressOf(path);
    const roster = await rosterOf(flags);
    const { record } = await readScreening(address);
    const doubts = roster || !record.opened_at ? checkRoster(roster?.text, record.shots).warnings : [];
    warn(doubts);
    const kind = command.getOptionValueSource('kind') === 'cli' ? flags.kind : undefined;
    const request = { roster, kind, questions: flags.questions, catch_trials: flags.catchTrials };
    await withProgress((work) => openScreening(address, request, work));
    warn(describeWarnings(await printScreening(flags, address, { warnings: doubts })));
  });
}

async function rosterOf({ roster, names, same = [], absent = [] }: OpenFlags): Promise<Roster | undefined> {
  if (roster !== undefined && names !== undefined) throw new Refusal('Give --roster or --names, not both.');
  const authors = [...same.map(parseSame), ...absent.map((author) => ({ author, person: null }))];
  const bytes = roster === '-' ? await buffer(process.stdin) : roster && (await readSmallFile(roster));
  const text = bytes ? decodeText(bytes, String(roster)) : names;
  return text === undefined && authors.length === 0 ? undefined : { text, authors };
}

function parseSame(typed: string): { author: string; person: string } {
  const [author, person, more] = typed.split('=');
  if (author && person && more === undefined) return { author, person };
  throw new Refusal(`--same "${typed}" needs the author's name, "=" and the name on the roster.`);
}

/** The commands that put shots into a screening, and take them out. */
function addShotCommands(screening: Command): void {
  subcommand(screening, 'import <SCREENING> <FOLDER_OR_CSV>', 'make a lot of each shot that was handed in')
    .option('--yes', "go by what a folder's names say; without it, that is only shown")
    .option('--csv <FILE>', 'save what was understood, to correct and import, and make nothing')
    .action(importHandIn);

  subcommand(
    screening,
    'add <SCREENING> <LOT...>',
    "screen each lot's newest take against its parent",
  ).action(async (path: string, folders: string[], flags: OutputFlags) => {
    const { addressOf, openLot, screenLots } = await product();
    const lots = await Promise.all(folders.map(openLot));
    await printScreening(flags, await withProgress((work) => screenLots(addressOf(path), lots, work)));
  });

  subcommand(
    screening,
    'remove <SCREENING> <LOT...>',
    'take shots out before it is open; their lots stay',
  ).action(async (path: string, folders: string[], flags: OutputFlags) => {
    const { addressOf, readScreening, removeShots } = await product();
    const address = addressOf(path);
    const { shots } = (await readScreening(address)).record;
    const lots = folders.flatMap((folder) => {
      const spellings = [folder, portablePath(address.folder, resolve(folder))];
      const shot = shots.find(({ lot }) => spellings.includes(lot));
      if (!shot) warn([`${folder} is not in the screening.`]);
      return shot?.lot ?? [];
    });
    if (shots.every(({ lot }) => lots.includes(lot))) {
      throw new Refusal('That would leave no shot. To be rid of a screening, delete its file.');
    }
    await removeShots(address, lots);
    await printScreening(flags, address);
  });
}

async function importHandIn(path: string, given: string, flags: ImportFlags): Promise<void> {
  const { addressOf, importShots, readHandIn, saveShotTable, checkHandIn } = await product();
  const address = addressOf(path);
  const handIn = await withProgress(async (work) =>
    checkHandIn(await readHandIn(given, work), address.folder, work),
  );
  const questions = handIn.shots.flatMap(({ question }) => question ?? []);
  if (flags.csv === undefined && (flags.yes || handIn.is_stated)) {
    if (questions.length > 0)
      throw new Refusal([...questions, `Nothing was imported. ${TO_ANSWER}`].join('\n'));
    const { folder: from, shots, left_out } = handIn;
    await withProgress((work) => importShots(address, { from, shots }, work));
    warn(left_out.map(({ path, why }) => `Left out: ${path}. ${why}`));
    warn(shots.flatMap(({ take, notes }) => notes.map((note) => `${take}: ${note}`)));
    await printScreening(flags, address, { imported: true, left_out });
    return;
  }
  if (flags.csv !== undefined) await saveShotTable(handIn, flags.csv);
  const next = flags.csv
    ? `Correct ${flags.csv} in a spreadsheet, then import that.`
    : questions.length > 0
      ? TO_ANSWER
      : 'If this is right, add --yes. If not, add --csv FILE, correct that file and import it.';
  print(flags, { ...handIn, imported: false }, [...describeHandIn(handIn), `Nothing was made. ${next}`]);
  if (handIn.shots.some(({ problem }) => problem)) process.exitCode = EXIT_FAULT;
}

function addHandOutCommands(screening: Command): void {
  const inviting = (usage: string, description: string): Command =>
    subcommand(screening, usage, description)
      .option('--for <NAME>', 'this person only; it can be repeated', collect)
      .option('--replace', 'revoke the link or packet that they hold, and give a new one');

  inviting('links <SCREENING>', 'give each person one link to every shot but their own')
    .option('--sheet <FILE.html>', 'also save names and QR codes, to print')
    .action(async (path: string, flags: HandOutFlags & { sheet?: string }) => {
      const { addressOf, inviteAudience, linkPath, readScreening, saveLinkPage } = await product();
      const found = await readScreening(addressOf(path));
      const { invitations, warnings } = await inviteAudience(found, 'link', { ...flags, names: flags.for });
      const { sharedUrl } = await import('../../server/index.ts');
      const base = sharedUrl(await (await product()).lastSharing());
      const links = invitations.map((each) => ({ name: String(each.name), url: base + linkPath(each) }));
      if (flags.sheet) await saveLinkPage(found.name, links, flags.sheet);
      warn(warnings);
      print(flags, { links, warnings }, [
        ...links.map(({ name, url }) => `${name}: ${url}`),
        `They work while the studio shares: sweatbox serve ${quoted(found.folder)} --share`,
      ]);
    });

  inviting('packets <SCREENING>', 'save one packet for each person')
    .requiredOption('-o, --output <DIR>', 'the folder to write them into')
    .action(async (path: string, flags: HandOutFlags) => {
      const { addressOf, readScreening, writePackets } = await product();
      const found = await readScreening(addressOf(path));
      const request = { folder: flags.output, names: flags.for, replace: flags.replace };
      const next = `Take their answers back with: sweatbox review import ${quoted(found.folder)} FILE...`;
      printFiles(flags, await withProgress((work) => writePackets(found, request, work)), [next]);
    });

  subcommand(screening, 'feedback <SCREENING>', "save each author's feedback, without the critics' names")
    .requiredOption('-o, --output <DIR>', 'the folder to write it into')
    .action(async (path: string, flags: HandOutFlags) => {
      const { addressOf, readScreening, writeFeedback } = await product();
      const found = await readScreening(addressOf(path));
      printFiles(flags, await withProgress((work) => writeFeedback(found, flags.output, work)));
    });
}

function printFiles(flags: OutputFlags, handed: HandedOut, after: string[] = []): void {
  const { files, warnings, problems } = handed;
  warn(warnings);
  print(flags, handed, [
    ...files.map(({ name, path }) => `${name}: ${path}`),
    ...problems.map((problem) => `Not written: ${problem}`),
    ...after,
  ]);
  if (problems.length > 0) process.exitCode = EXIT_FAULT;
}
