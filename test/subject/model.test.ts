// The real model, on a short clip in which the walker leaves the picture and the footage then cuts.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLot, openFollowed, readFollowed } from '../../src/main/lots/index.ts';
import { openClip } from '../../src/main/media/index.ts';
import { overlap } from '../../src/main/subject/shapes.ts';
import { readMatte } from '../../src/main/vision/index.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { filmedOn } from '../support/filmed.ts';
import { paintFrames, SIZE, walker } from '../support/masks.ts';
import { scratch } from '../support/scratch.ts';
import { NO_MODEL, realModel } from '../support/subject.ts';

const POSES = [44, 48, 52, 56, 60, 64, 68, 80, 84, 88, 20, 21].map((frame) => walker(frame));
const CUT = 10;

function paper(pen, frame) {
  filmedOn(pen, POSES[frame], 0);
  if (frame < CUT) return;
  Object.assign(pen, { globalCompositeOperation: 'difference', fillStyle: '#fff' });
  pen.fillRect(0, 0, SIZE.width, SIZE.height);
}

const lotOf = async (frames, paper) =>
  (await createLot(join(scratch(), 'walk'), { source: paintFrames(Array(frames).fill([]), { paper }) })).lot;

test('a click is followed both ways as far as it can be, and a correction does the rest @long', async ({
  skip,
}) => {
  const model = (await realModel()) ?? skip(NO_MODEL);
  const [lot, output, home] = [await lotOf(POSES.length, paper), join(scratch(), 'masks'), scratch()];
  // The runtime's own reports to its makers would leave their queue in the user's cache.
  const env = { HOME: home, XDG_CACHE_HOME: home, ORT_DISABLE_TELEMETRY: undefined };
  const first = await sweatboxJson(
    ['subject', lot.path, '--model', model, '--frame', '1', '--click', '254,66', '-o', output],
    { env },
  );
  expect(readdirSync(home)).toEqual([]);
  expect(first.warnings).toEqual(
    expect.arrayContaining([
      expect.stringContaining('out of the picture on frames 7 to 9'),
      expect.stringContaining('cuts at frame 10, so the subject was not followed on frames 10 to 11'),
    ]),
  );
  const matteIn = async (folder) => readMatte(await openClip(folder, {}), {});
  const [truth, written] = [await matteIn(paintFrames(POSES)), await matteIn(output)];
  const fit = ({ silhouettes }, frame) => overlap(silhouettes[frame], truth.silhouettes[frame], SIZE);
  for (const frame of [0, 1, 2, 3, 4, 5]) expect(fit(written, frame)).toBeGreaterThan(0.85);

  const second = await sweatboxJson([
    'subject',
    lot.path,
    '--correct',
    '--frame',
    '11',
    '--box',
    '95,38,100,124',
  ]);
  const corrected = await openFollowed(lot, await readFollowed(lot));
  expect(second.troubles).toEqual(first.troubles.filter(({ kind }) => kind !== 'cut'));
  expect(corrected.silhouettes.slice(0, CUT)).toEqual(written.silhouettes.slice(0, CUT));
  expect(fit(corrected, CUT)).toBeGreaterThan(0.85);
  expect((await sweatbox(['doctor'])).stdout).toMatch(/^ok +Subject +SAM 2.1 tiny/m);
}, 300_000);

test('footage with no subject is refused, and nothing is stored @long', async ({ skip }) => {
  const model = (await realModel()) ?? skip(NO_MODEL);
  const lot = await lotOf(3, '#8a9');
  for (const pointing of [
    ['--click', '160,90'],
    ['--box', '100,50,80,80'],
  ]) {
    const { code, stderr } = await sweatbox(['subject', lot.path, '--model', model, ...pointing]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('Nothing was found')]);
  }
  expect(existsSync(join(lot.path, 'source/subject.json'))).toBe(false);
}, 120_000);
