// A class of four hands in 20 shots, each two takes and footage of 90 frames at 480p. BENCH_SHOTS=4 is quicker.
import { globSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ffmpegPath } from '../src/main/media/ffmpeg/run.ts';
import { launcher } from '../test/support/cli.ts';
import { ffmpeg } from '../test/support/numbered.ts';
import { replyOf, verdictsFor } from '../test/support/packets.ts';
import { hasSamples, sample } from '../test/support/samples.ts';
import { scratch } from '../test/support/scratch.ts';
import { against, processorSeconds } from './fresh.ts';
import { report } from './measure.ts';

const SHOTS = Number(process.env.BENCH_SHOTS ?? 20);
const AUTHORS = ['Inker', 'Painter', 'Rigger', 'Tweener'];
const CLIPS = {
  v1: 'camel-takes/late/*.png',
  v2: 'camel-takes/on-twos/*.png',
  ref: 'footage/camel/frames/*.jpg',
};
/** A verdict is refused if it comes sooner than its strip could be watched. */
const VIEWING_MS = 4000;

if (hasSamples) {
  const [home, handIn, folder, out] = [scratch(), scratch(), scratch(), scratch()];
  const week = join(folder, 'week');
  const ours = (...args) => processorSeconds(process.execPath, [launcher, ...args], home);
  let peer = 0;
  for (let shot = 0; shot < SHOTS; shot++) peer += await plainStrip(await handInShot(handIn, shot));
  await ours('screening', 'import', week, handIn, '--yes');

  const steps = { open: await ours('screening', 'open', week) };
  steps['four packets'] = await ours('screening', 'packets', week, '-o', out);
  await sleep(VIEWING_MS);
  const replies = globSync(join(out, '*.html')).map(async (page) => {
    writeFileSync(`${page}.txt`, (await replyOf(verdictsFor(page))).bytes);
    return `${page}.txt`;
  });
  await ours('review', 'import', folder, ...(await Promise.all(replies)));
  steps.close = await ours('screening', 'close', week);
  steps.feedback = await ours('screening', 'feedback', week, '-o', out);
  steps['all four'] = Object.values(steps).reduce((a, b) => a + b);
  for (const [step, spent] of Object.entries(steps))
    report(`${step}, processor time over plain strips`, spent / peer, '×', { detail: against(spent, peer) });
} else console.log('  Skipped: the sample data is absent.');

/** Each shot is framed a little otherwise, so that none is found in the cache. */
async function handInShot(handIn, shot) {
  const folder = join(handIn, AUTHORS[shot % AUTHORS.length]);
  mkdirSync(folder, { recursive: true });
  return Array.fromAsync(Object.entries(CLIPS), async ([name, frames]) => {
    const path = join(folder, `${String.fromCharCode(97 + shot)}walk_${name}.mp4`);
    const images = ['-framerate', '24', '-pattern_type', 'glob', '-i', sample(frames)];
    const framing = `color=white:s=854x480:r=24[paper];[paper][0]overlay=shortest=1,crop=iw-40:ih-8:${2 * shot}:${name === 'v1' ? 0 : 4},scale=854:480,format=yuv420p`;
    await ffmpeg([...images, '-filter_complex', framing, '-preset', 'veryfast', path]);
    return path;
  });
}

function plainStrip(clips) {
  const stacked = '[0]scale=-2:540[a];[1]scale=-2:540[b];[2]scale=-2:540[c];[a][b][c]hstack=3';
  const inputs = clips.flatMap((path) => ['-i', path]);
  return processorSeconds(ffmpegPath(), [
    ...inputs,
    '-filter_complex',
    stacked,
    join(scratch(), 'plain.mp4'),
  ]);
}
