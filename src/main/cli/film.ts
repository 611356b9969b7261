import { type Command, InvalidArgumentError } from 'commander';
import type { BinItem } from '../../common/bin.ts';
import { describeStanding } from '../../common/cut.ts';
import { dailiesOf, seenIn } from '../../common/dailies.ts';
import { type CutShot, type FilmCut, MATCH_WORDS, numbersShown, trimToNumbers } from '../../common/film.ts';
import { formatRate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { parseOffset } from '../../common/sound.ts';
import { counted, firstFew } from '../../common/words.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';
import { addDeliverCommand } from './deliver.ts';
import { withUndo } from './mistakes.ts';

interface ImportFlags extends OutputFlags {
  match?: Record<string, string>;
  makeLots?: boolean;
  dryRun?: boolean;
}

export function addFilmCommands(program: Command): void {
  const group = program
    .command('film')
    .description('a folder of lots as one film: its order, trims and sound');
  const command = (usage: string, description: string): Command =>
    group.command(usage).description(description).option('--json', 'print JSON');

  command('show <DIR>', 'list the shots in order, with the take and the frames that each shows').action(
    (folder: string, flags: OutputFlags) => show(folder, flags),
  );
  command('import <DIR> <TIMELINE>', "take the order and trims from an editor's OpenTimelineIO file")
    .option('--dry-run', 'say what was understood, and change nothing')
    .option('--make-lots', 'make a lot for each clip that has none')
    .option('--match <CLIP=LOT>', 'say which lot a clip is; repeat it for more', addMatch)
    .action(importTimeline);
  command('move <DIR> <SHOT>', 'put a shot last or before another, or bring back one that was left out')
    .option('--before <SHOT>', 'the shot that is to follow it')
    .action(async (folder: string, shot: string, flags: OutputFlags & { before?: string }) => {
      await (await product()).moveShot(folder, shot, flags.before ?? null);
      await show(folder, flags);
    });
  command(
    'trim <DIR> <SHOT> <FRAMES>',
    'use only some frames, such as 1005-1040 by the take\'s own numbers, or "all"',
  ).action(trim);
  command('leave-out <DIR> <SHOT>', 'take a shot out of the film, and keep its lot').action(
    async (folder: string, shot: string, flags: OutputFlags) => {
      await (await product()).leaveOutShot(folder, shot);
      await show(folder, flags);
    },
  );
  command('reset <DIR>', 'go back to every lot, whole, in natural order').action(
    async (folder: string, flags: OutputFlags) => {
      await (await product()).resetFilm(folder);
      await show(folder, flags);
    },
  );
  command('undo <DIR>', 'undo the last change to the order or the trims').action(
    async (folder: string, flags: OutputFlags) => {
      await (await product()).undoFilmChange(folder);
      await show(folder, flags);
    },
  );
  command('sound <DIR> [FILE]', "give the film one track, which plays in place of each shot's own")
    .option('--offset <FRAMES>', 'how late it starts, in frames or as seconds such as 1.5s')
    .option('--remove', "go back to each shot's own sound")
    .action(changeSound);
  command('dailies <DIR>', 'list the takes that are new to you or await an answer')
    .option('--seen', 'count them as watched')
    .action(listDailies);
  addDeliverCommand(group);
}

function addMatch(text: string, matches: Record<string, string> = {}): Record<string, string> {
  const [, clip, lot] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (clip && lot) return { ...matches, [clip]: lot };
  throw new InvalidArgumentError('Give the name of a clip and of a lot, such as "Opening=sh010".');
}

async function cutIn(folder: string): Promise<FilmCut> {
  const { readCut } = await product();
  return withProgress((work) => readCut(folder, work));
}

async function show(folder: string, flags: OutputFlags, more: string[] = []): Promise<void> {
  const cut = await cutIn(folder);
  warn(cut.warnings);
  print(flags, cut, [...describeCut(cut), ...more]);
}

async function importTimeline(folder: string, timeline: string, flags: ImportFlags): Promise<void> {
  const { conformFilm } = await product();
  const request = { matches: flags.match, make_lots: flags.makeLots, dry_run: flags.dryRun };
  const conformed = await withProgress((work) => conformFilm(folder, timeline, request, work));
  const { clips, fps, made, missing, left_out, warnings } = conformed;
  warn(warnings);
  print(flags, conformed, [
    ...clips.map(({ clip, lot, match, trim }) => {
      const found = lot !== null && made.includes(lot) ? 'Lot made' : MATCH_WORDS[match];
      const skipped = trim.start > 0 ? ` after skipping ${Math.round(trim.start)}` : '';
      return `${clip === null ? 'Gap' : `${clip} → ${lot}`}: ${found}, ${counted(trim.frames, 'frame')}${skipped}`;
    }),
    ...(missing.length > 0
      ? [
          `A slate stands for each of ${counted(missing.length, 'missing lot')}. To make them, add --make-lots.`,
        ]
      : []),
    ...describeLeftOut(left_out),
    flags.dryRun ? 'Nothing was changed.' : `The film now follows this timeline, at ${formatRate(fps)} fps.`,
  ]);
}

async function trim(folder: string, id: string, frames: string, flags: OutputFlags): Promise<void> {
  const [, first, last] = /^(\d+)\s*[-–]\s*(\d+)$/.exec(frames.trim()) ?? [];
  if (first === undefined && frames !== 'all')
    throw new Refusal(`"${frames}" is no run of frames. Give the first and last, such as 5-40, or "all".`);
  const { indexOfShot, trimShot } = await product();
  const { shots, fps } = await cutIn(folder);
  const shot = shots[
    indexOfShot(
      shots.map((each) => each.id),
      id,
    )
  ] as CutShot;
  await trimShot(
    folder,
    shot.id,
    first === undefined ? null : trimToNumbers(shot, fps, Number(first), Number(last)),
  );
  await show(folder, flags);
}

async function changeSound(
  folder: string,
  media: string | undefined,
  flags: OutputFlags & { offset?: string; remove?: boolean },
): Promise<void> {
  const isChanged = media !== undefined || flags.offset !== undefined;
  if (isChanged === Boolean(flags.remove))
    throw new Refusal('Give a sound file or an offset, or else --remove.');
  const { removeFilmSound, setFilmSound } = await product();
  let removed: BinItem | null;
  if (isChanged) {
    const offset =
      flags.offset === undefined ? undefined : parseOffset(flags.offset, (await cutIn(folder)).fps);
    const set = await withProgress((work) => setFilmSound(folder, { media, offset }, work));
    warn(set.warnings);
    removed = set.removed;
  } else {
    removed = await removeFilmSound(folder);
  }
  await show(folder, flags, removed ? withUndo(removed) : []);
}

async function listDailies(folder: string, flags: OutputFlags & { seen?: boolean }): Promise<void> {
  const { markSeen, readPeople, readSeen } = await product();
  const dailies = dailiesOf((await cutIn(folder)).shots, await readSeen(folder), (await readPeople()).user);
  if (flags.seen) await markSeen(folder, seenIn(dailies));
  const lines = dailies.map(
    ({ shot, take, is_new, awaits_answer }) =>
      `${shot}: ${take} ${[is_new && 'is new', awaits_answer && 'awaits an answer'].filter(Boolean).join(' and ')}`,
  );
  print(
    flags,
    { takes: dailies },
    lines.length > 0 ? lines : ['Nothing is new, and no take awaits an answer.'],
  );
}

function describeCut(cut: FilmCut): string[] {
  const { shots, frames, fps, width, height, sound, left_out } = cut;
  const widest = Math.max(...shots.map(({ id }) => id.length));
  return [
    `${counted(shots.length, 'shot')}, ${counted(frames, 'frame')} at ${formatRate(fps)} fps, ${width}×${height}`,
    ...shots.map(
      (shot) =>
        `${String(shot.start + 1).padStart(6)}  ${shot.id.padEnd(widest)}  ${describeShot(shot, cut)}`,
    ),
    ...(sound ? [`Sound: ${sound.name}`] : []),
    ...describeLeftOut(left_out),
  ];
}

function describeShot(shot: CutShot, { fps }: FilmCut): string {
  const { shown, frames, lot } = shot;
  if (shown.kind === 'gap') return `black, ${counted(frames, 'frame')}`;
  const what = shown.clip
    ? `${shown.kind === 'take' ? shown.take : 'footage'}, frames ${numbersShown(shot, fps).join(' to ')}`
    : `slate, ${counted(frames, 'frame')}`;
  return `${what}. ${lot ? describeStanding(lot.cut) : 'No lot yet'}`;
}

function describeLeftOut(names: string[]): string[] {
  return names.length > 0 ? [`Not in the film: ${firstFew(names)}`] : [];
}
