import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { lineBoil as boil } from '../../src/main/measure/tests/boil.ts';
import { occlusion } from '../../src/main/measure/tests/occlusion.ts';
import { planesParallax as parallax } from '../../src/main/measure/tests/parallax.ts';
import { objectSources, sheetIsWhole as sheet } from '../../src/main/measure/tests/records.ts';
import { readShot } from '../../src/main/media/clips/vector.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { asVectors, drawn, FRAMES, redrawn, shifted, testShot, times, walker } from '../support/scenery.ts';
import { scratch } from '../support/scratch.ts';

const run = (test, shot) => test(asVectors(shot), { max: 0 });
const ALL = [parallax, objectSources, sheet, occlusion];

/** The body in two strokes, which the painter does not fill. */
const opened = ([body, ...legs]) => [body.slice(0, 5), body.slice(4), ...legs];
const openOn = (flawed, changes = {}) => {
  const frames = times(FRAMES, (frame) => (frame === flawed ? opened(walker(frame)) : walker(frame)));
  return testShot({ cast: { ...testShot().cast, frames }, ...changes });
};

it('passes a sound shot, and nothing of a bare one', () => {
  for (const test of ALL) expect(run(test, testShot())).toMatchObject({ status: 'pass', value: 0 });
  const bare = testShot({ objects: [], xsheet: undefined, cast: { frames: [[]] } });
  for (const test of ALL) expect(run(test, bare).status).toMatch(/^not_/);
});

describe('S1', () => {
  const atDepth = (name, z) =>
    testShot({ planes: testShot().planes.map((plane) => (plane.id === name ? { ...plane, z } : plane)) });

  it('fails a sky that is not slowest, and planes that tie', () => {
    expect(run(parallax, atDepth('sky', 3))).toMatchObject({
      value: 1,
      summary: expect.stringMatching(/"sky"/),
    });
    expect(run(parallax, atDepth('fore', 4))).toMatchObject({
      value: 1,
      summary: expect.stringMatching(/one speed/),
    });
  });

  it('fails an object that outruns a nearer plane', () => {
    const panned = testShot({ camera: times(FRAMES, (frame) => [-4 * frame, 0]) });
    const drifting = (speed) =>
      redrawn(panned, ({ id, strokes }, frame) => shifted(strokes, id === 'tree' ? speed * frame : 0));
    expect(run(parallax, drifting(-1)).status).toBe('pass');
    expect(run(parallax, drifting(-3))).toMatchObject({
      status: 'fail',
      summary: expect.stringMatching(/"tree"/),
    });
  });
});

it('S2 names each object that has no source', () => {
  const sources = [{ key_id: 5 }, ' ', {}, undefined];
  const objects = testShot().objects.map((object, index) => ({ ...object, source: sources[index] }));
  expect(run(objectSources, testShot({ objects })).details.unsourced).toEqual([
    '"fence"',
    '"path"',
    '"grass"',
  ]);
});

describe('S3', () => {
  const { xsheet } = testShot();

  it.each([
    ['a missing row', xsheet.toSpliced(5, 1), 5],
    ['a repeated row', [...xsheet, xsheet[7]], 7],
    ['a key with no K', xsheet.with(8, { f: 8, kind: 'I' }), 8],
    ['a K on no key', xsheet.with(9, { f: 9, kind: 'K' }), 9],
  ])('finds %s', (_, rows, frame) => {
    expect(run(sheet, testShot({ xsheet: rows }))).toMatchObject({
      status: 'fail',
      value: 1,
      worst_frame: frame,
    });
  });

  it('reads numbers as text, small letters and empty rows, and fails what is no sheet', () => {
    const typed = [null, {}, ...xsheet.map(({ f, kind }) => ({ f: `${f}`, kind: kind.toLowerCase() }))];
    expect(run(sheet, testShot({ xsheet: typed })).status).toBe('pass');
    expect(run(sheet, testShot({ xsheet: 'to do' })).value).toBe(FRAMES);
  });
});

describe('S5', () => {
  const masks = (dy) => times(FRAMES, (frame) => shifted([walker(frame)[0]], 0, dy));

  it('finds the fence inside an open body, unless a mask covers it', () => {
    const found = run(occlusion, openOn(9));
    expect(found).toMatchObject({ status: 'fail', worst_frame: 9, details: { frames_showing: 1 } });
    expect(found.overlay[0].strokes[0].length).toBe(found.value);
    expect(run(occlusion, openOn(9, { masks: masks(0) })).status).toBe('pass');
    expect(run(occlusion, openOn(9, { masks: masks(-30) })).worst_frame).toBe(9);
  });

  it('does not count what is nearer, and asks for masks where there is no body', () => {
    const objects = [...testShot().objects, { plane: 'fore', strokes: drawn('0,100 480,100') }];
    expect(run(occlusion, testShot({ objects })).status).toBe('pass');
    expect(run(occlusion, testShot({ cast: { frames: [drawn('50,50 50,150')] } })).needs).toBe('masks');
  });

  it.skipIf(!hasSamples)('passes the sample camel, and fails it opened and unmasked', async () => {
    const shot = await readShot(sample('camel-takes/shot.json'));
    for (const test of ALL) expect(run(test, shot).status).toBe('pass');
    expect(boil(asVectors(shot), { max: 1 }).status).toBe('pass');
    const frames = shot.cast.frames.slice(0, 2).map(([body]) => [body.slice(0, 60), body.slice(59)]);
    expect(run(occlusion, { ...shot, masks: [], cast: { frames } }).value).toBeGreaterThan(500);
  });
});

it("measures a stored take that is retimed, by the take's own frames", async () => {
  const folder = scratch();
  const media = join(folder, 'shot.json');
  writeFileSync(media, `\ufeff${JSON.stringify(openOn(9), null, 1).replaceAll('\n', '\r\n')}`);
  const { lot } = await createLot(join(folder, 'lot'), {});
  await addTake(lot, { name: 'twos', media, timing: times(2 * FRAMES, (frame) => frame >> 1) });
  const results = await measureTake(lot, 'twos', { only: ['B1', 'M8', 'T3', 'S1', 'S2', 'S3', 'S5'] });
  expect(results).toHaveLength(7);
  expect(results.filter(({ status }) => status !== 'pass')).toMatchObject([{ id: 'S5', worst_frame: 18 }]);
});
