import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import actorSelection from '../../schemas/actor-selection.schema.json' with { type: 'json' };
import guideSchema from '../../schemas/pin-guide.schema.json' with { type: 'json' };
import targetsSchema from '../../schemas/pin-targets.schema.json' with { type: 'json' };
import { linesIn, MAX_LINES, MAX_MARK_NOTE, MAX_MARKS } from '../../src/common/review/marks.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { paintMark, saveSketches } from '../../src/main/marks/paint.ts';
import { marksInLot, marksOfRound } from '../../src/main/marks/read.ts';
import { pinCitations, resolvePin } from '../../src/main/marks/resolve.ts';
import { cancelRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { checkVerdict } from '../../src/main/rounds/records.ts';
import { openSeat, showStrip } from '../../src/main/seats/seats.ts';
import { MAX_VERDICT_BYTES, takeVerdict } from '../../src/main/seats/verdicts.ts';
import { formatJson } from '../../src/main/system/json.ts';
import { checker } from '../../src/main/system/schema.ts';
import { addLine } from '../../src/renderer/critic/marks/useMarkPen.ts';
import { answer, bytesFor, letViewingPass, seatOf } from '../support/lots.ts';
import { upTo } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';

const SPEC = sample('../spec/target-resolution.schema.json');
const CAMERA = [10, -30, -70];
/** 400 by 200. An upright line with a foot at its end, and a post that the camera passes. */
const SHOT = {
  W: 400,
  H: 200,
  fps: 24,
  z_ref: 1,
  planes: [
    { id: 'char', z: 1 },
    { id: 'far', z: 2 },
  ],
  camera: CAMERA.map((x) => [x, 0]),
  objects: [
    {
      id: 'post',
      plane: 'far',
      strokes: [
        [
          [355, 20],
          [355, 180],
        ],
      ],
    },
  ],
  cast: {
    frames: CAMERA.map(() => [
      [
        [100, 40],
        [100, 160],
      ],
    ]),
  },
};
const png = (body) => sharp(Buffer.from(`<svg width="200" height="200">${body}</svg>`)).png();
const DRAWN = png(
  '<rect width="200" height="200" fill="white"/><path d="M40 100H160" stroke="black" stroke-width="3"/>',
);
const PAINTED = png(
  '<linearGradient id="g"><stop/><stop offset="1" stop-color="white"/></linearGradient>' +
    '<filter id="n"><feTurbulence baseFrequency="0.2"/></filter><rect width="200" height="200" fill="url(#g)"/>' +
    '<rect width="200" height="200" filter="url(#n)"/>',
);
const MASK = png('<rect width="200" height="200"/><circle cx="100" cy="100" r="60" fill="white"/>');

const tap = (picture, at, more = {}) => ({ action: 'tap', picture, frame: 2, at, ...more });
const marksFor = (NEW, OLD) => ({
  line: tap(NEW, [0.27, 0.4], { note: 'Stiff' }),
  foot: tap(NEW, [0.25, 0.78]),
  post: tap(NEW, [0.77, 0.5]),
  drag: tap(NEW, [0.25, 0.8], { action: 'drag', to: [0.5, 1] }),
  traced: tap(OLD, [0.5, 0.52]),
  subject: tap('source', [0.5, 0.5]),
  background: tap('source', [0.05, 0.05]),
  nothing: tap(NEW, [0.5, 0.5], { note: 'Empty here' }),
  margin: tap(OLD, [0.1, 0.5]),
  late: tap(NEW, [0.25, 0.5], { frame: 3, note: 'After the end' }),
  key: { action: 'key', key: 'Space' },
  wait: { action: 'wait', seconds: 2 },
  unknown: { action: 'squint', note: 'Reads well' },
  pointless: { action: 'tap', picture: NEW, frame: 0 },
  sketch: {
    action: 'sketch',
    picture: OLD,
    frame: 0,
    sketch: [
      {
        colour: 'blue',
        points: [
          [0.3, 0.25],
          [0.7, 0.25],
        ],
      },
    ],
  },
});

const folder = scratch();
let lot;
let round;
let receipt;
let found;
let whileOpen;

const inLot = (file) => join(lot.path, file);
const readJson = (file) => JSON.parse(readFileSync(inLot(file), 'utf8'));

beforeAll(async () => {
  const media = (name) => join(folder, name);
  writeFileSync(media('shot.json'), JSON.stringify(SHOT));
  await Promise.all(
    Object.entries({ DRAWN, PAINTED, MASK }).map(([name, each]) => each.toFile(media(`${name}.png`))),
  );
  ({ lot } = await createLot(media('lot'), { source: media('PAINTED.png'), masks: media('MASK.png') }));
  await addTake(lot, { name: 'old', media: media('DRAWN.png') });
  const poses = CAMERA.map(() => ({ foot: [100, 160] }));
  await addTake(lot, { name: 'new', media: media('shot.json'), parent: 'old', poses });

  const status = await openRound(lot, { after: 'new' });
  ({ round } = status);
  const isNewOnA = (await seatOf(lot, status)).sealed.after_side === 'A';
  const marks = isNewOnA ? marksFor('A', 'B') : marksFor('B', 'A');
  const first = await answer(lot, status, 0, { marks: [{ ...marks.line, note: 'Taken back' }] });
  const { verdict } = await answer(lot, status, 0, { marks: Object.values(marks), corrects: first.verdict });
  whileOpen = {
    inLot: await marksInLot(lot),
    ofRound: await marksOfRound(lot, round).catch(({ message }) => message),
  };
  // Cancelling resolves marks as closing does, without the wait for every test of the take.
  await cancelRound(lot, round);
  receipt = readJson(`reviews/${verdict}.receipt.json`);
  const sent = Object.entries(marks);
  found = Object.fromEntries(sent.map(([name, mark], index) => [name, { mark, ...receipt.marks[index] }]));
});

describe('a receipt', () => {
  const targetsOf = (name) => found[name].resolution.resolvedPoints.map(({ target }) => target.id);

  test('says which stroke, joint or object each pin is on', () => {
    const names = ['line', 'foot', 'post', 'drag', 'traced', 'subject', 'background'];
    expect(names.map(targetsOf)).toEqual([
      ['stroke:1'],
      ['joint:foot'],
      ['object:1'],
      ['joint:foot', 'paper'],
      ['stroke:1'],
      ['subject:1'],
      ['picture'],
    ]);
  });

  test('has its points in the reference viewport, where a panel of 2 to 1 is 390 by 195', () => {
    expect(found.drag.resolution.resolvedPoints).toMatchObject([
      { role: 'from', point: { x: 97.5, y: 324.5 + 156 } },
      { role: 'to', point: { x: 195, y: 324.5 + 195 } },
    ]);
  });

  test('says why a pin failed, and keeps its note', () => {
    expect(['nothing', 'margin', 'late'].map((name) => found[name].resolution)).toMatchObject([
      { status: 'failed', error: { code: 'nothing_near' }, selection: { note: 'Empty here' } },
      { status: 'failed', error: { code: 'outside_picture' } },
      { status: 'failed', error: { code: 'stale_frame' }, selection: { note: 'After the end' } },
    ]);
  });

  test('does not resolve a key, a wait or a sketch, and has null for what it cannot parse', () => {
    const statuses = ['key', 'wait', 'sketch', 'unknown', 'pointless'].map(
      (name) => found[name].resolution?.status ?? null,
    );
    expect(statuses).toEqual(['not_applicable', 'not_applicable', 'not_applicable', null, null]);
  });

  test.skipIf(!hasSamples)('meets the published contract', () => {
    const contract = JSON.parse(readFileSync(SPEC, 'utf8'));
    const ours = { ...actorSelection, $id: new URL(actorSelection.$id, contract.$id).href };
    const meets = new Ajv2020({ schemas: [ours] }).compile(contract);
    const resolutions = receipt.marks.flatMap(({ resolution }) => resolution ?? []);
    expect(resolutions.filter((resolution) => !meets(resolution))).toEqual([]);
    expect(meets({ ...found.line.resolution, resolvedPoints: [] })).toBe(false);
  });

  test('cites files from which each pin resolves the same again', async () => {
    for (const { mark, resolution } of Object.values(found)) {
      if (!resolution?.targetSetRef) continue;
      const guide = checker(guideSchema)(readJson(resolution.guideManifestRef), 'The guide');
      const { targets } = checker(targetsSchema)(readJson(resolution.targetSetRef), 'The targets');
      expect(resolvePin(mark, guide, targets)).toEqual(resolution.error?.code ?? resolution.resolvedPoints);
    }
    const frame = sharp(inLot(found.post.resolution.sourceFrameRef)).greyscale();
    const { data, info } = await frame.raw().toBuffer({ resolveWithObject: true });
    const [[[postX]]] = readJson(found.post.resolution.targetSetRef).targets.find(
      ({ ref }) => ref.kind === 'object',
    ).lines;
    expect([info.width, info.height]).toEqual([390, 195]);
    expect(data[100 * info.width + Math.floor(postX)]).toBeLessThan(160);
  });
});

describe('the animator', () => {
  test('is shown nothing while the round is open', () => {
    expect(whileOpen).toEqual({ inLot: [], ofRound: expect.stringContaining('still open') });
  });

  const marksOn = async (take) => (await marksInLot(lot)).filter(({ place }) => place?.take === take);

  test("gets each take's own marks, without those that a correction replaced", async () => {
    expect((await marksOn('new')).map(({ summary, note }) => [summary, note])).toEqual([
      ['A pin on a line of the character', 'Stiff'],
      ['A pin on the foot', ''],
      ['A pin on "post"', ''],
      ['An arrow from the foot to bare paper', ''],
      ['A pin with nothing near it', 'Empty here'],
    ]);
    const placeless = (await marksOfRound(lot, round)).filter(({ place }) => !place);
    expect(placeless.map(({ note }) => note)).toEqual(['After the end', 'Reads well']);
  });

  test("can have a sketch over its frame, or alone on transparency at the take's size", async () => {
    const marks = await marksOn('old');
    const [[, path]] = await saveSketches(lot, marks, join(folder, 'sketches'));
    const pixelsOf = async (image) => {
      const { data, info } = await sharp(image).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
      const at = (x, y) => [...data.subarray(4 * (y * info.width + x)).subarray(0, 4)];
      return { size: [info.width, info.height], start: at(22, 50), before: at(14, 50), line: at(100, 100) };
    };
    const [blue, clear] = [
      [0x2f, 0x80, 0xff, 255],
      [0, 0, 0, 0],
    ];
    expect(await pixelsOf(path)).toEqual({ size: [200, 200], start: blue, before: clear, line: clear });
    expect(await pixelsOf(await paintMark(lot, marks.at(-1).place, 200))).toMatchObject({
      start: blue,
      line: [0, 0, 0, 255],
    });
  });
});

test('checking the lot finds a changed frame, and an ending that was cut short ends the same', async () => {
  expect((await checkLot(lot)).problems).toEqual([]);
  const cited = pinCitations(receipt).map(({ file }) => file);
  const frame = found.line.resolution.sourceFrameRef;
  rmSync(inLot(frame));
  writeFileSync(inLot(frame), 'another picture');
  expect((await checkLot(lot)).problems.map(({ file }) => file)).toEqual([frame]);

  const file = `reviews/${receipt.verdict}.receipt.json`;
  for (const lost of new Set([file, ...cited])) rmSync(inLot(lost));
  await cancelRound(lot, round);
  expect(readJson(file)).toEqual(receipt);
  expect((await checkLot(lot)).problems).toEqual([]);
});

test('a round still ends where a picture cannot be traced, or has changed', async () => {
  await addTake(lot, { name: 'painted', media: join(folder, 'PAINTED.png') });
  const ended = async (spoil) => {
    const status = await openRound(lot, { after: 'painted', before: null });
    await answer(lot, status, 0, { marks: [tap('A', [0.5, 0.5], { frame: 0 })] });
    spoil?.();
    const { verdicts } = await cancelRound(lot, status.round);
    return {
      ...verdicts[0].receipt.marks[0].resolution,
      hasFiles: existsSync(inLot(`rounds/${status.round}.pins`)),
    };
  };
  expect(await ended()).toMatchObject({ selection: { targets: [{ kind: 'picture' }] }, hasFiles: true });
  const media = inLot('takes/painted/media');
  expect(await ended(() => rmSync(join(media, readdirSync(media)[0])))).toMatchObject({
    error: { code: 'stale_frame' },
    hasFiles: false,
  });
});

test('a mark that is made in a catch trial reaches the take that stood on both sides @long', async () => {
  const status = await openRound(lot, { after: 'new', catchTrials: true });
  const catchRound = readJson(`rounds/${status.round}.json`).catch_round;
  const seat = await openSeat({ round: catchRound, seat: 's1' }, async () => lot);
  await showStrip(seat);
  letViewingPass(seat.round);
  await takeVerdict(seat, bytesFor(seat, { marks: [marksFor('A', 'A').sketch, marksFor('B', 'B').sketch] }));
  await cancelRound(lot, status.round);
  const take = seat.round.after.name;
  const mark = { round: status.round, place: { take, role: take === 'new' ? 'after' : 'before' } };
  expect(await marksOfRound(lot, status.round)).toMatchObject([mark, mark]);
});

test('however much a critic draws and writes, the verdict is within its limits', async () => {
  const scribbles = await fc.sample(
    fc.array(fc.tuple(fc.nat(9999), fc.nat(9999)), { minLength: 400, maxLength: 400 }),
    20,
  );
  const scribble = (index, length) =>
    scribbles[index % 20].slice(0, length).map((at) => at.map((each) => each / 1e4));
  const longest = (length) => '語'.repeat(length);
  let marks = upTo(MAX_MARKS).map((frame) => ({
    action: 'sketch',
    picture: 'source',
    frame,
    sketch: upTo(MAX_LINES / MAX_MARKS)
      .slice(frame < 3 ? 1 : 0)
      .map((line) => ({ colour: 'green', points: scribble(line, 5) })),
    note: longest(MAX_MARK_NOTE),
  }));
  const draw = (frame) =>
    addLine(marks, { picture: 'source', frame }, { colour: 'red', points: scribble(frame, 400) });
  for (const frame of upTo(3)) ({ marks } = draw(frame));
  expect(linesIn(marks)).toHaveLength(MAX_LINES);
  expect(draw(0).refusal).toContain('Remove a sketch');

  const notes = { gap: longest(4000), repair: longest(4000), protect: longest(4000) };
  const verdict = checkVerdict(
    { ...readJson(`reviews/${receipt.verdict}.json`), ...notes, marks },
    'The verdict',
  );
  expect(Buffer.byteLength(formatJson(verdict))).toBeLessThan(0.9 * MAX_VERDICT_BYTES);
});
