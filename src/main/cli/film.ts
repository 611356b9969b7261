import type { Command } from 'commander';
import { describeStanding } from '../../common/cut.ts';
import { type CutShot, type FilmCut, ownFrameAt } from '../../common/film.ts';
import { formatRate } from '../../common/rate.ts';
import { counted, firstFew } from '../../common/words.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';

export function addFilmCommands(program: Command): void {
  const group = program
    .command('film')
    .description('a folder of lots as one film: its order, trims and sound');
  const command = (usage: string, description: string): Command =>
    group.command(usage).description(description).option('--json', 'print JSON');

  command('show <DIR>', 'list the shots in order, with the take and the frames that each shows').action(show);
}

async function show(folder: string, flags: OutputFlags): Promise<void> {
  const { readCut } = await product();
  const cut = await withProgress((work) => readCut(folder, work));
  warn(cut.warnings);
  print(flags, cut, describeCut(cut));
}

function describeCut(cut: FilmCut): string[] {
  const { shots, frames, fps, width, height, left_out } = cut;
  const widest = Math.max(...shots.map(({ id }) => id.length));
  return [
    `${counted(shots.length, 'shot')}, ${counted(frames, 'frame')} at ${formatRate(fps)} fps, ${width}×${height}`,
    ...shots.map(
      (shot) =>
        `${String(shot.start + 1).padStart(6)}  ${shot.id.padEnd(widest)}  ${describeShot(shot, cut)}`,
    ),
    ...(left_out.length > 0 ? [`Not in the film: ${firstFew(left_out)}`] : []),
  ];
}

function describeShot(shot: CutShot, { fps }: FilmCut): string {
  const { shown, start, frames, lot } = shot;
  if (!shown.clip)
    return `${shown.kind === 'gap' ? 'black' : lot ? 'slate' : 'slate (no lot)'}, ${counted(frames, 'frame')}`;
  const [first, last] = [start, start + frames - 1].map(
    (at) => shown.clip.first_number + ownFrameAt(shot, fps, at),
  );
  return `${shown.kind === 'take' ? shown.take : 'footage'}, frames ${first} to ${last}${lot ? `. ${describeStanding(lot.cut)}` : ''}`;
}
