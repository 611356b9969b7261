import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { decodeFrame, openClip } from '../../src/main/media/index.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { ffmpeg, numberedSequence, readNumber } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { moviesIn, newFile, TINY } from './strips.ts';

const SIZE = { width: 37, height: 21 };
const noise = createHash('shake128', { outputLength: SIZE.width * SIZE.height * 4 }).digest();
const noisy = () => sharp(noise, { raw: { ...SIZE, channels: 4 } });

test('an 8-bit image and a lossless movie give exactly their pixels, transparency and all', async () => {
  const paths = ['a.png', 'a.tga', 'a.tif', 'a.mov'].map(newFile);
  await noisy().toFile(paths[0]);
  await ffmpeg(['-i', ...paths.slice(0, 3), '-c:v', 'qtrle', paths[3]]);
  for (const path of paths)
    expect(await decodeFrame(await openClip(path), 0), path).toEqual({ ...SIZE, data: noise });
});

test('a movie gives the very frame, on either side of a keyframe', async () => {
  const h264 = (gop) => ['-pix_fmt', 'yuv420p', '-x264-params', `bframes=3:b-adapt=0:scenecut=0:${gop}`];
  const formats = {
    'a.mp4': h264('keyint=24'),
    'short.mp4': h264('keyint=2'),
    'a.mkv': [...h264('keyint=24:open-gop=1'), '-output_ts_offset', '1.509'],
    'a.mov': ['-c:v', 'qtrle'],
    'a.ts': h264('keyint=24'),
  };
  for (const path of await moviesIn(formats, { ...TINY, frames: 100, fps: '30000/1001' })) {
    const clip = await openClip(path);
    for (const frame of [0, 71, 72, 73, 99])
      expect(readNumber(await decodeFrame(clip, frame))?.number, path).toBe(frame);
  }
});

test('the command writes the frame, and refuses what would mislead or destroy', async () => {
  const folder = await numberedSequence(scratch(), { frames: 2, name: (n) => `${n + 7}.png`, ...SIZE });
  const [original, out] = [join(folder, '9.png'), newFile('out.png')];
  await noisy().toFile(original);
  const before = readFileSync(original);
  for (const [args, cause] of [
    [['--frame', '3', '-o', out], 'has no frame 3. Its frames run from 0 to 2'],
    [['-o', newFile('out.jpg')], 'End its name with .png'],
    [['-o', original], 'would replace the original'],
  ]) {
    const refused = { code: 2, stderr: expect.stringContaining(cause) };
    expect(await sweatbox(['frame', folder, ...args])).toMatchObject(refused);
  }
  expect([existsSync(out), readFileSync(original)]).toEqual([false, before]);
  const result = await sweatboxJson(['frame', folder, '--frame', '2', '-o', out]);
  expect(result).toEqual({ path: out, frame: 2, ...SIZE, warnings: [] });
  expect(await sharp(out).raw().toBuffer()).toEqual(noise);
});
