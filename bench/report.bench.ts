// A report on a lot of many takes, against making its movies by hand. BENCH_TAKES=6 runs it at a tenth of the size.
import { join } from 'node:path';
import { addTake, createLot } from '../src/main/lots/index.ts';
import { ffmpegPath } from '../src/main/media/index.ts';
import { launcher } from '../test/support/cli.ts';
import { ffmpeg, upTo } from '../test/support/numbered.ts';
import { scratch } from '../test/support/scratch.ts';
import { against, processorSeconds } from './fresh.ts';
import { report } from './measure.ts';

const TAKES = Number(process.env.BENCH_TAKES ?? 60);
const STACKED = '[0]scale=-2:360[a];[1]scale=-2:360[b];[2]scale=-2:360[c];[a][b][c]hstack=3';

async function movie(picture) {
  const path = join(scratch(), 'clip.mp4');
  await ffmpeg(['-f', 'lavfi', '-i', picture, '-preset', 'veryfast', '-pix_fmt', 'yuv420p', path]);
  return path;
}

const source = await movie('testsrc2=s=854x480:r=24:d=2');
const { lot } = await createLot(join(scratch(), 'walk'), { source });
const takes = await Array.fromAsync(upTo(TAKES), (take) =>
  movie(`testsrc=s=854x480:r=12:d=2,hue=h=${5 * take},fps=24`),
);
for (const [index, media] of takes.entries()) await addTake(lot, { name: `v${index}`, media });

let plain = 0;
for (const [index, take] of takes.entries()) {
  const inputs = [takes.at(index - 1), take, source].flatMap((path) => ['-i', path]);
  plain += await processorSeconds(ffmpegPath(), [
    ...inputs,
    '-filter_complex',
    STACKED,
    join(scratch(), 'plain.mp4'),
  ]);
}
const home = scratch();
for (const name of ['With nothing cached', 'Again, unchanged']) {
  const ours = await processorSeconds(
    process.execPath,
    [launcher, 'export', 'report', lot.path, '-o', join(scratch(), 'report')],
    home,
  );
  report(`${name}, processor time over plain ffmpeg`, ours / plain, '×', { detail: against(ours, plain) });
}
