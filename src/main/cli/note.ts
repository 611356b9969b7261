import { type Command, Option } from 'commander';
import type { NoteState } from '../../common/formats/note-reply.ts';
import { isSameFolderName } from '../../common/names.ts';
import {
  describeAnswer,
  fitsFilter,
  NOTE_STATES,
  type NoteFilter,
  type NoteView,
  noteFrames,
  notesOnTake,
  noteWords,
  signedBy,
} from '../../common/notes.ts';
import { parseFrameRange } from '../../common/numbers.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import type { NewNote } from '../notes/index.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';

interface SignedFlags extends OutputFlags {
  text?: string;
  by?: string;
  take?: string;
}

const BY = ['--by <WHO>', 'who signs it (default: the name that you gave the studio)'] as const;
const UNSIGNED = 'It is unsigned. Add --by WHO, or give your name in the studio, which then signs it.';

const ANSWERS: [verb: string, state: NoteState | undefined, description: string][] = [
  ['done', 'done', 'close notes as done'],
  ['wont-fix', 'wont_fix', 'close notes that will not be acted on'],
  ['reopen', 'open', 'open closed notes again'],
  ['reply', undefined, 'answer a note, and leave its state as it is'],
];

export function addNoteCommands(program: Command): void {
  const note = program.command('note').description('add, list, answer and close notes on takes');
  note
    .command('add <LOT> <TAKE>')
    .description('add a note on a frame, a range of frames or a whole take')
    .option(
      '--frame <N>',
      'a frame or a range such as 12-20, as the player numbers them (default: the whole take)',
      parseFrameRange,
    )
    .requiredOption('--text <TEXT>', 'what should change')
    .option(...BY)
    .option('--json', 'print JSON')
    .action(add);
  note
    .command('list <LOT_OR_DIR>')
    .description("list the open notes and critics' gaps of a lot, or of a whole film")
    .addOption(
      new Option('--state <STATE>', 'which to list')
        .choices([...Object.keys(NOTE_STATES), 'closed', 'all'])
        .default('open'),
    )
    .option('--take <NAME>', "only this take's own, and those that have followed to it")
    .option('--by <WHO>', "only this person's")
    .addOption(
      new Option('--from <WHOM>', "only the team's, or only blind critics'").choices(['team', 'critics']),
    )
    .option('--words <TEXT>', 'only those with all of these words')
    .option('--json', 'print JSON')
    .action(list);
  for (const [verb, state, description] of ANSWERS) {
    note
      .command(`${verb} <LOT> <ID...>`)
      .description(description)
      .addOption(new Option('--text <TEXT>', 'a reply').makeOptionMandatory(!state))
      .option('--take <NAME>', 'the take that this speaks of (default: the newest)')
      .option(...BY)
      .option('--json', 'print JSON')
      .action((folder: string, ids: string[], flags: SignedFlags) => answer(folder, ids, state, flags));
  }
}

async function add(
  folder: string,
  take: string,
  flags: SignedFlags & { frame?: NewNote['frames']; text: string },
): Promise<void> {
  const { addNote, openLot } = await product();
  const lot = await openLot(folder);
  const request = { take, frames: flags.frame, text: flags.text, by: flags.by };
  const note = await withProgress((work) => addNote(lot, request, work));
  if (note.author === '') warn([UNSIGNED]);
  print(flags, note, describeNote(note));
}

async function list(folder: string, flags: OutputFlags & NoteFilter & { take?: string }): Promise<void> {
  const { lotsAt, readNotes } = await product();
  const lots = await lotsAt([folder]);
  const found: (NoteView & { lot: string })[] = [];
  let hasTake = false;
  for (const lot of lots) {
    const { id, problems, ...view } = await readNotes(lot);
    warn(problems);
    const take = view.takes.find(({ name }) => isSameFolderName(name, flags.take ?? ''));
    hasTake ||= take !== undefined;
    const notes = flags.take === undefined ? view.notes : take ? notesOnTake(view, take.name) : [];
    const inOrder = notes.toSorted((a, b) => (a.frame ?? -1) - (b.frame ?? -1));
    found.push(...inOrder.filter((note) => fitsFilter(note, flags)).map((note) => ({ lot: id, ...note })));
  }
  if (flags.take !== undefined && !hasTake)
    throw new Refusal(`${folder} has no take named "${flags.take}". Check its name.`);
  const lines = [...Map.groupBy(found, ({ lot }) => lot)].flatMap(([lot, notes]) => [
    `${lot}: ${counted(notes.length, 'note')}`,
    ...notes.flatMap(describeNote).map((line) => `  ${line}`),
  ]);
  const none =
    flags.state === 'open'
      ? 'No open note was found. Add --state all to see closed ones.'
      : 'No note was found.';
  print(flags, { notes: found }, lines.length > 0 ? lines : [none]);
}

async function answer(
  folder: string,
  ids: string[],
  state: NoteState | undefined,
  flags: SignedFlags,
): Promise<void> {
  const { answerNotes, openLot } = await product();
  const { text, take, by } = flags;
  const notes = await answerNotes(await openLot(folder), { notes: ids, state, text, take }, by);
  if (by === undefined && notes.some(({ replies }) => replies.at(-1)?.author === '')) warn([UNSIGNED]);
  print(flags, { notes }, notes.flatMap(describeNote));
}

function describeNote(note: NoteView): string[] {
  const { id, kind, take, state, repair, replies } = note;
  const said = [
    noteWords(note),
    ...(repair ? [`Repair: ${repair}`] : []),
    ...replies.map((reply) => `> ${describeAnswer(reply)}`),
  ];
  return [
    `${kind === 'note' ? id.slice(0, 8) : id}  ${NOTE_STATES[state]}  ${noteFrames(note)} of ${take}, ${signedBy(note)}`,
    ...said.flatMap((text) => text.split('\n')).map((line) => `    ${line}`),
  ];
}
