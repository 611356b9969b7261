// A strip against the command that one would write by hand, and how it grows with the clips.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { openClips } from '../src/main/media/clips/open-clip.ts';
import { buildStrip } from '../src/main/media/strips/build.ts';
import { cachePath } from '../src/main/system/places.ts';
import { run } from '../test/support/cli.ts';
import { ffmpeg } from '../test/support/numbered.ts';
import { scratch } from '../test/support/scratch.ts';
import { bestOf, report, seconds } from './measure.ts';

const ROUNDS = 3;
const GRID = 97;
const BT709 = ['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'bt709'];
const folder = scratch();
const [before, after, source, ...newTakes] = await makeClips(3 + ROUNDS);
const clips = [before, after, source];
const inputs = clips.flatMap((path) => ['-i', path]);
const plainFile = join(folder, 'plain.mp4');
const stacked = '[0]scale=-2:540[a];[1]scale=-2:540[b];[2]scale=-2:540[c];[a][b][c]hstack=3';

const best = await bestOf(ROUNDS, {
  plain: () => ffmpeg([...inputs, '-filter_complex', stacked, plainFile]),
  decoding: () => ffmpeg([...inputs, '-map', '0', '-map', '1', '-map', '2', '-f', 'null', '-']),
  cold: () => {
    process.env.SWEATBOX_HOME = scratch();
    return stripOf(clips);
  },
  newTake: () => stripOf([after, newTakes.pop(), source]),
  again: () => withoutFfmpeg(() => stripOf(clips)),
});
const against = (ours, theirs) => `${ours.toFixed(2)} s against ${theirs.toFixed(2)} s`;
for (const [name, time, atLeast] of [
  ['Cold strip, speed over plain scale + hstack', best.cold, 2.5],
  ['After one new take, speed over the same', best.newTake, 3],
]) {
  report(name, best.plain / time, '×', { atLeast, detail: against(time, best.plain) });
}
report('Cold strip, time over decoding alone', best.cold / best.decoding, '×', {
  detail: against(best.cold, best.decoding),
});
report('A strip built before, with no ffmpeg to run', best.again * 1000, 'ms');

const stripFile = (await stripOf(clips)).path;
report(
  'Contrast of one-pixel lines, over plain',
  (await lineContrast(stripFile)) / (await lineContrast(plainFile)),
  '×',
  { atLeast: 0.95 },
);
const [ours, plain] = [await likeness(stripFile, 'area'), await likeness(plainFile, 'bicubic')];
report('Likeness to lossless scaling (PSNR)', ours, 'dB', {
  atLeast: 40,
  detail: `plain: ${plain.toFixed(2)} dB`,
});

const short = await inFreshProcess(clips);
const long = await inFreshProcess(await Promise.all(clips.map(tenTimes)));
report('10× longer clips, time', long.time / short.time, '×', {
  atMost: 11,
  detail: against(long.time, short.time),
});
report('10× longer clips, memory of the main process', long.megabytes / short.megabytes, '×', {
  atMost: 1.5,
  detail: `${long.megabytes} MB against ${short.megabytes} MB`,
});

/** 5 s of 1080p each: moving patterns under a grid of one-pixel lines. */
async function makeClips(count) {
  const paths = Array.from({ length: count }, (_, index) => join(folder, `${index}.mp4`));
  for (const [index, path] of paths.entries()) {
    const picture = `testsrc2=s=1920x1080:r=24:d=5,hue=h=${index * 50},drawgrid=w=${GRID}:h=${GRID}:t=1:c=black`;
    await ffmpeg(['-f', 'lavfi', '-i', picture, '-preset', 'veryfast', ...BT709, path]);
  }
  return paths;
}

async function tenTimes(path) {
  await ffmpeg(['-stream_loop', '9', '-i', path, '-c', 'copy', `${path}.long.mp4`]);
  return `${path}.long.mp4`;
}

async function stripOf(paths) {
  const panels = (await openClips(paths, {})).map((clip, index) => ({ role: `${index}`, name: '', clip }));
  return buildStrip({ inputs: panels, height: 540 });
}

/** The task fails if it tries to start ffmpeg. */
async function withoutFfmpeg(task) {
  const { env } = process;
  process.env = { ...env, FFMPEG_PATH: join(folder, 'none') };
  await task().finally(() => {
    process.env = env;
  });
}

/** How much darker the grid's upright lines are than the picture beside them, in the first panel. */
async function lineContrast(path) {
  const luma = await ffmpeg(['-i', path, '-vf', 'crop=960:540:0:0,extractplanes=y', '-f', 'rawvideo', '-']);
  let sum = 0;
  for (let row = 0; row < luma.length; row += 960) {
    for (let line = GRID; line < 1900; line += GRID) {
      const at = row + (line >> 1);
      sum += (luma[at - 3] + luma[at + 3]) / 2 - luma[at];
    }
  }
  return sum;
}

/** What encoding loses: each file is set against the scaler that made it. */
async function likeness(path, scaler) {
  const graph = `${stacked.replaceAll(':540', `:540:flags=${scaler}`)}[ideal];[3][ideal]psnr=stats_file=-`;
  const stats = await ffmpeg([...inputs, '-i', path, '-filter_complex', graph, '-f', 'null', '-']);
  const frames = [...String(stats).matchAll(/psnr_y:([\d.]+)/g)].map(([, value]) => Number(value));
  return frames.reduce((a, b) => a + b) / frames.length;
}

/** Memory is sampled, because on Linux a child's maxRSS starts at its parent's. */
async function inFreshProcess(paths) {
  rmSync(cachePath(), { recursive: true });
  const script = `
    import { buildStrip, openClips } from '${import.meta.resolve('../src/main/media/index.ts')}';
    ${stripOf}
    let peak = 0;
    setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 10).unref();
    await stripOf(${JSON.stringify(paths)});
    console.log(peak);`;
  let result = {};
  const time = await seconds(async () => {
    result = await run(process.execPath, ['--input-type=module', '-e', script]);
  });
  if (result.code !== 0) throw new Error(result.stderr);
  return { time, megabytes: Math.round(Number(result.stdout) / 2 ** 20) };
}
