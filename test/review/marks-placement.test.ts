// Each pixel of these pictures says where it is: red across, green down, and blue which clip and drawing.
// So a mark is in the right place when the animator sees under it the colour that the critic saw.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { notesOnTake } from '../../src/common/notes.ts';
import { isPlaced } from '../../src/common/review/marks.ts';
import { nearestStripFrame } from '../../src/common/strip.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { buildLotStrip } from '../../src/main/lots/panels.ts';
import { alignLot } from '../../src/main/lots/source/alignment.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { marksOfRound } from '../../src/main/marks/read.ts';
import { cancelRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { briefFor, showStrip } from '../../src/main/seats/seats.ts';
import { marksOnStrip } from '../../src/renderer/studio/marks/on-strip.ts';
import { answer, seatOf, viewOf } from '../support/lots.ts';
import { ffmpeg, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

const DRAWINGS = 6;
const CLIPS = {
  old: { width: 48, height: 120 },
  new: { width: 64, height: 120 },
  source: { width: 60, height: 120 },
};
const NAMES = Object.keys(CLIPS);
const BLUE_STEP = 13;
const folder = scratch();

beforeAll(async () => {
  for (const [name, { width, height }] of Object.entries(CLIPS)) {
    await mkdir(join(folder, name));
    for (const drawing of upTo(DRAWINGS)) {
      const blue = BLUE_STEP * (1 + NAMES.indexOf(name) * DRAWINGS + drawing);
      const pixels = upTo(width * height).flatMap((at) => [
        (255 * ((at % width) + 0.5)) / width,
        (255 * (Math.floor(at / width) + 0.5)) / height,
        blue,
      ]);
      const picture = sharp(Buffer.from(pixels), { raw: { width, height, channels: 3 } });
      await picture.toFile(join(folder, name, `${drawing + 101}.png`));
    }
  }
});

/** A function from a place in a strip to what the picture there says of itself, or null in a blank margin. */
async function readerOf(path, panels) {
  const [width, height] = [panels.at(-1).x + panels.at(-1).width, panels[0].height];
  const filter = `format=rgb24,crop=${width}:${height}:0:0`;
  const exactly = ['-sws_flags', 'accurate_rnd+full_chroma_int'];
  const pixels = await ffmpeg(['-i', path, ...exactly, '-vf', filter, '-f', 'rawvideo', '-']);
  return (role, frame, [across, down]) => {
    const panel = panels.find((each) => each.role === role);
    const [x, y] = [panel.x + across * panel.width, down * height].map(Math.floor);
    const [red, green, blue] = pixels.subarray(3 * ((frame * height + y) * width + x));
    const code = Math.round(blue / BLUE_STEP) - 1;
    const clip = NAMES[Math.floor(code / DRAWINGS)];
    return clip ? { clip, drawing: code % DRAWINGS, at: [red / 255, green / 255] } : null;
  };
}

const near = (point) => point.map((share) => expect.closeTo(share, 1.2));
const drawings = fc.integer({ min: 0, max: DRAWINGS - 1 });
const rising = (list) => list.toSorted((a, b) => a - b);
const take = fc.record({
  fps: fc.constantFrom('12/1', '24/1', '25/1', '30000/1001'),
  cycle: fc.boolean(),
  slide: fc.integer({ min: -2, max: 4 }),
  timing: fc.option(fc.array(drawings, { minLength: 4, maxLength: 10 }).map(rising), {
    nil: undefined,
    freq: 2,
  }),
});
const framing = fc.record(
  {
    trim: fc.record({ start: fc.nat(2), end: fc.integer({ min: 4, max: DRAWINGS }) }),
    crop: fc.record({
      x: fc.nat(20),
      y: fc.nat(30),
      width: fc.constantFrom(24, 40),
      height: fc.constant(90),
    }),
    flip: fc.boolean(),
  },
  { requiredKeys: [] },
);
const share = fc.integer({ min: 3, max: 97 }).map((percent) => percent / 100);
const spots = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(3), fc.tuple(share, share)), {
  minLength: 30,
  maxLength: 50,
});
const lots = fc.record({
  old: take,
  new: take,
  fps: fc.constantFrom('24/1', '50/1'),
  framing,
  later: framing,
  spots,
});

async function lotOf(given) {
  const { lot } = await createLot(join(scratch(), 'lot'), { source: join(folder, 'source'), fps: given.fps });
  const slides = [];
  for (const name of ['old', 'new']) {
    await addTake(lot, { name, media: join(folder, name), ...given[name] });
    slides.push({ take: name, frames: given[name].slide });
  }
  await alignLot(lot, { source: given.framing, slides });
  return lot;
}

async function expectMarksInPlace(given) {
  const lot = await lotOf(given);
  const status = await openRound(lot, { before: 'old', after: 'new', critics: 2, ...given.round });
  const [sent, named] = [[], []];
  for (const index of status.seats.keys()) {
    const seat = await seatOf(lot, status, index);
    const { strip, frame_numbers } = await briefFor(seat);
    const { panels, frames } = strip;
    const read = await readerOf(await showStrip(seat), panels);
    const marks = given.spots.map(([panel, frame, length, at]) => ({
      action: 'sketch',
      picture: panels[panel % panels.length].role,
      frame: frame % frames,
      last_frame: Math.min(frames - 1, (frame % frames) + length),
      sketch: [{ colour: 'red', points: [at] }],
    }));
    named.push(
      ...marks.map(({ picture, frame }) => frame_numbers[picture === 'source' ? picture : 'takes'][frame]),
    );
    await answer(lot, status, index, { marks, ...given.opinion });
    for (const { picture, frame, last_frame, sketch } of marks)
      sent.push(upTo(last_frame - frame + 1).map((on) => read(picture, frame + on, sketch[0].points[0])));
  }
  await cancelRound(lot, status.round);
  const views = await marksOfRound(lot, status.round);
  expect(views).toHaveLength(sent.length);

  const seenUnder = new Map();
  for (const [index, { id, place }] of views.entries()) {
    // Where the critic was given a number for the frame, the animator reads the same one.
    expect([null, place.first_number + place.frame]).toContain(named[index]);
    const [[seen], [at]] = [sent[index], place.sketch[0].points];
    if (Math.min(Math.abs(at[0]), Math.abs(at[0] - 1)) < 0.03) continue;
    expect(seen === null).toBe(at[0] < 0 || at[0] > 1);
    if (!seen) continue;
    const drawingOn = (frame) => given[place.take]?.timing?.[frame] ?? frame;
    expect(seen).toEqual({ clip: place.take ?? 'source', drawing: drawingOn(place.frame), at: near(at) });
    const covered = place.spans.flatMap(({ first, last }) => upTo(last + 1).slice(first)).map(drawingOn);
    expect(covered).toEqual(expect.arrayContaining(sent[index].map(({ drawing }) => drawing)));
    if (sent[index].length === 1) expect(covered).toHaveLength(1);
    seenUnder.set(id, seen);
  }
  expect(seenUnder.size).toBeGreaterThan(10);

  // The animator has since lined things up otherwise.
  const alignment = await alignLot(lot, { source: given.later, slides: [{ take: 'new', frames: 3 }] });
  const pair = { before: 'old', after: 'new' };
  const { path, panels, exposures } = await buildLotStrip(lot, pair);
  const read = await readerOf(path, panels);
  const framed = { alignment, footage: CLIPS.source };
  const view = await viewOf(lot);
  const onTakes = Object.entries(pair).flatMap(([role, take]) =>
    notesOnTake(view, take)
      .filter(({ kind, is_carried }) => kind === 'mark' && !is_carried)
      .map(({ id, frame, sketch }) => ({
        id,
        role,
        frame,
        sketch,
        start: nearestStripFrame(exposures[role].ownFrames, frame),
      })),
  );
  const onFootage = marksOnStrip(views.filter(isPlaced), exposures, framed).map(
    ({ view, figure, start }) => ({
      id: view.id,
      role: 'source',
      frame: view.place.frame,
      sketch: figure.sketch,
      start,
    }),
  );
  expect(onTakes.length + onFootage.length).toBe(views.filter(isPlaced).length);
  for (const { id, role, frame, sketch, start } of [...onTakes, ...onFootage]) {
    const [seen, [at]] = [seenUnder.get(id), sketch[0].points];
    const isShown = exposures[role].ownFrames.includes(frame);
    if (!seen || !isShown || at.some((each) => each < 0.03 || each > 0.97)) continue;
    expect(read(role, start, at)).toEqual({ ...seen, at: near(seen.at) });
  }
}

test('a mark comes back to its own take, frame and place', async () =>
  expectMarksInPlace({
    old: { fps: '12/1', cycle: true, slide: 2 },
    new: { fps: '25/1', cycle: false, slide: -1, timing: [0, 0, 2, 3, 3, 3, 4, 5, 5] },
    fps: '50/1',
    framing: { trim: { start: 1, end: 6 }, crop: { x: 14, y: 20, width: 40, height: 90 }, flip: true },
    later: { crop: { x: 4, y: 10, width: 50, height: 100 }, flip: true },
    spots: (await fc.sample(spots, 1))[0],
    round: { critics: 1 },
  }));

test('it does so through any sides, slides, cycles, rates, retiming, trim, crop and flip @long', async () => {
  await fc.assert(fc.asyncProperty(lots, expectMarksInPlace), { numRuns: 16, endOnFailure: true });
}, 600_000);

test('on a strip of keys alone, it is on the key and not on an inbetween that the key hid @long', async () => {
  const keys = fc.uniqueArray(fc.nat(3), { minLength: 2 }).map(rising);
  const asKeys = (given, keys) => ({
    ...given,
    new: { ...given.new, keys },
    round: { kind: 'keys', before: undefined, critics: 1, expected: { action: 'walks' } },
    opinion: { sides: {}, answers: { action: 'It walks' } },
  });
  const property = fc.asyncProperty(lots, keys, (...given) => expectMarksInPlace(asKeys(...given)));
  await fc.assert(property, { numRuns: 8, endOnFailure: true });
}, 600_000);
