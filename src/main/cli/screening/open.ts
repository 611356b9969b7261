import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { parseWhole } from '../../../common/numbers.ts';
import { Refusal } from '../../../common/refusal.ts';
import { describeWarnings } from '../../../common/review/screening-words.ts';
import type { Roster } from '../../screening/roster/check.ts';
import { decodeText, readSmallFile } from '../../system/json.ts';
import { type OutputFlags, warn, withProgress } from '../command.ts';
import { addKindFlags, type KindFlags } from '../review/kind-flags.ts';
import { collect, printScreening, screenings, subcommand } from './shared.ts';

interface OpenFlags extends OutputFlags, KindFlags {
  roster?: string;
  names?: string;
  same?: string[];
  absent?: string[];
  catchTrials?: number;
}

export function addOpenCommand(screening: Command): void {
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
    const { addressOf, checkRoster, openScreening, readScreening } = await screenings();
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
