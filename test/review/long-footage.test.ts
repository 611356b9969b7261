// Half-second takes beside ten seconds of footage.
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { buildLotStrip, lotPanels } from '../../src/main/lots/panels.ts';
import { alignLot } from '../../src/main/lots/source/alignment.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { planStrip } from '../../src/main/media/strips/build.ts';
import { openRound } from '../../src/main/review/open.ts';
import { blindStrips, readRound } from '../../src/main/rounds/index.ts';
import { numbersIn } from '../media/strips.ts';
import { movies } from '../support/movies.ts';
import { numberedMovie, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

const PAIR = { before: 'old', after: 'new' };
const SOUND = { name: '', path: '', digest: '', track: 0, start: 0, end: 10, delay: 0 };
const twelveFrom = (first) => upTo(12).map((frame) => first + frame);
let footage;
beforeAll(async () => {
  footage = await numberedMovie(join(scratch(), 'long.mp4'), { frames: 240 });
});

async function lotSlidBy(frames, source = {}) {
  const media = await movies();
  const { lot } = await createLot(join(scratch(), 'walk'), { source: footage });
  for (const name of ['old', 'new']) await addTake(lot, { name, media: media[name] });
  await alignLot(lot, { source, slides: ['old', 'new'].map((take) => ({ take, frames })) });
  return lot;
}

test('the studio shows the footage that the takes cover, wherever they are slid or it is trimmed', async () => {
  const lot = await lotSlidBy(100, { trim: { start: 20, end: 240 } });
  const strip = await buildLotStrip(lot, PAIR);
  expect((await numbersIn(strip)).slice(1)).toEqual([upTo(12), twelveFrom(120)]);
  expect(strip.warnings).toEqual([
    expect.stringContaining('the takes cover is shown: its frames 120 to 131.'),
  ]);
  const { tracks, sound } = planStrip({ ...(await lotPanels(lot, PAIR)), soundtrack: SOUND });
  expect(tracks[2].pictures).toEqual({ start: 120, end: 132 });
  expect(sound.delay).toBe(-100 / 24);
  expect(await lotPanels(lot, {})).toMatchObject({ frames: 220 });
});

test('a second of footage on either side of the takes is still shown', async () => {
  const { from, frames } = await lotPanels(await lotSlidBy(24, { trim: { start: 0, end: 60 } }), PAIR);
  expect([from, frames]).toEqual([undefined, 60]);
});

test('a round and its catch trial ask for that part, and one that recorded all the footage keeps it', async () => {
  const lot = await lotSlidBy(100);
  await alignLot(lot, { slides: [{ take: 'old', frames: 106 }] });
  const { record } = await readRound(lot, (await openRound(lot, { ...PAIR, catchTrials: true })).round);
  expect(record.strip).toEqual({ fps: '24/1', from: 100, frames: 18 });
  expect((await readRound(lot, record.catch_round)).record.strip).toEqual(record.strip);
  expect((await numbersIn((await blindStrips(lot, record)).B))[2].slice(0, 12)).toEqual(twelveFrom(100));

  const earlier = await blindStrips(lot, { ...record, strip: { fps: '24/1', frames: 240 } });
  expect(earlier.A.exposures.source.ownFrames).toEqual(upTo(240));
});
