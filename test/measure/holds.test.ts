import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { backgroundHolds as background } from '../../src/main/measure/tests/background.ts';
import { lineBoil as boil } from '../../src/main/measure/tests/boil.ts';
import { strokeMatch } from '../../src/main/measure/tests/stroke-match.ts';
import {
  asVectors,
  BODY,
  drawn,
  FRAMES,
  jittered,
  redrawn,
  shifted,
  TREE,
  testShot,
  times,
  walker,
} from '../support/scenery.ts';

const b1 = (shot) => background(asVectors(shot), { min: 90 });
const m8 = (shot) => boil(asVectors(shot), { max: 1 });
const t3 = (shot) => strokeMatch(asVectors(shot), { min: 70 });
const castOf = (draw, changes = {}) =>
  testShot({ cast: { ...testShot().cast, frames: times(FRAMES, draw) }, ...changes });
const moving = (name, draw) =>
  redrawn(testShot(), ({ id, strokes }, frame) => (id === name ? draw(strokes, frame) : strokes));
const pair = (first, second) => testShot({ cast: { frames: [first, second], keys: [0, 1] } });

describe('B1', () => {
  it('passes held scenery, and does not apply under a pan', () => {
    expect(b1(testShot())).toMatchObject({ status: 'pass', value: 100 });
    expect(b1(testShot({ camera: times(FRAMES, (frame) => [-frame, 0]) })).status).toBe('not_applicable');
  });

  it.each([0, 8, 20])('finds a fence that jumps on key %i', (key) => {
    const found = b1(moving('fence', (strokes, frame) => (frame === key ? shifted(strokes, 6, 6) : strokes)));
    expect(found).toMatchObject({ status: 'fail', worst_frame: key });
    expect(found.value).toBeCloseTo((100 * 27) / 37);
    expect(found.overlay.map(({ strokes }) => strokes.length)).toEqual([10, 10]);
  });

  it('finds a fence that is left out of a key, and one that creeps', () => {
    expect(b1(moving('fence', (strokes, frame) => (frame === 8 ? [] : strokes)))).toMatchObject({
      status: 'fail',
      worst_frame: 8,
    });
    expect(b1(moving('fence', (strokes, frame) => shifted(strokes, frame / 2, frame / 2))).status).toBe(
      'fail',
    );
  });
});

describe('M8', () => {
  it('passes held scenery, even with a bird in flight', () => {
    expect(m8(testShot())).toMatchObject({ status: 'pass', value: 0 });
    expect(m8(moving('tree', (strokes, frame) => shifted(strokes, -5 * frame))).status).toBe('pass');
  });

  it.each([1, 2, 3])('measures one boiling object alike on a hold of %i', (hold) => {
    const found = m8(
      moving('tree', (strokes, frame) => shifted(strokes, 1.5 * (Math.floor(frame / hold) % 2))),
    );
    expect(found).toMatchObject({ status: 'fail', value: 1.5, worst_frame: hold });
    expect(found.overlay[0].strokes).toHaveLength(TREE.length);
  });

  it("counts the cast's lines that hold from key to key, with the camera taken out", () => {
    const camera = times(FRAMES, (frame) => [-4 * frame, 0]);
    const standing = (shake) => castOf((frame) => shifted(BODY, 300 - 4 * frame, shake(frame)), { camera });
    expect(m8(standing(() => 0))).toMatchObject({ status: 'pass', value: 0 });
    expect(m8(standing((frame) => (frame === 10 ? 2 : 0)))).toMatchObject({
      status: 'fail',
      value: 2,
      worst_frame: 10,
    });
  });

  it('does not take a slow move for boil, and has nothing to say where nothing holds', () => {
    const frames = times(FRAMES, (frame) => shifted(BODY, 100 + 2 * frame, 2 * frame));
    expect(m8(testShot({ cast: { frames }, objects: [] })).status).toBe('not_applicable');
  });
});

describe('T3', () => {
  it('passes a walk, and finds the key that is cut into other strokes', () => {
    expect(t3(testShot())).toMatchObject({ status: 'pass', value: 100 });
    const inPieces = (drawing) =>
      drawing.flatMap((stroke) => stroke.slice(1).map((to, at) => [stroke[at], to]));
    const found = t3(castOf((frame) => (frame === 20 ? inPieces(walker(frame)) : walker(frame))));
    expect(found).toMatchObject({ status: 'fail', worst_frame: 20, details: { worst_pair: [16, 20] } });
    expect(found.overlay).toHaveLength(2);
  });

  it('cannot tell on keys that nobody marked', () => {
    const { take, scene } = asVectors(castOf((frame) => (frame === 20 ? drawn('0,0 300,0') : walker(frame))));
    expect(strokeMatch({ take, scene }, { min: 70 }).status).toBe('fail');
    expect(strokeMatch({ take: { ...take, keys: [] }, scene }, { min: 70 })).toMatchObject({
      status: 'not_run',
      needs: 'keys',
    });
  });

  it("gives the share of both keys' length", () => {
    const kept = drawn('0,0 100,0 | 0,0 0,100');
    expect(t3(pair(kept, [...kept, ...drawn('300,200 400,200')])).value).toBeCloseTo(80);
  });

  it('is blind to place, order and direction', async () => {
    const place = fc.integer({ min: -200, max: 200 });
    const check = (dx, dy, seed) => {
      const other = jittered(shifted(walker(1), dx, dy), 2, seed).map((stroke) => stroke.toReversed());
      expect(t3(pair(walker(1), other.toReversed())).value).toBe(100);
    };
    await fc.assert(fc.property(place, place, fc.nat(99), check), { seed: 6, numRuns: 30 });
  });

  it('declines keys of too many strokes', () => {
    const dots = times(601, (index) => [[index, 0]]);
    expect(t3(pair(dots, dots)).summary).toMatch(/601 strokes/);
  });
});

it('passes nothing on blank paper', () => {
  const blank = castOf(() => [], { objects: [] });
  expect([b1, m8, t3].map((test) => test(blank).status)).toEqual(['not_applicable', 'not_run', 'not_run']);
});

it('gives the same ratios at twice the size', () => {
  const shot = { ...moving('fence', (strokes, frame) => jittered(strokes, 2, frame)), W: 854 };
  const doubled = (frames) =>
    JSON.parse(JSON.stringify(frames), (_, value) => (typeof value === 'number' ? 2 * value : value));
  const large = {
    ...shot,
    W: 1708,
    H: 540,
    objects: doubled(shot.objects),
    cast: { ...shot.cast, frames: doubled(shot.cast.frames) },
  };
  expect([b1(large).value, m8(large).value / 2, t3(large).value]).toEqual(
    [b1, m8, t3].map((test) => test(shot).value),
  );
});

it('finds only finite figures in any scribbles', async () => {
  const point = fc.tuple(fc.integer({ min: -20, max: 60 }), fc.integer({ min: -20, max: 60 }));
  const frames = fc.array(fc.array(fc.array(point, { maxLength: 4 }), { maxLength: 3 }), {
    minLength: 1,
    maxLength: 5,
  });
  const check = (cast, scenery) => {
    const shot = testShot({ cast: { frames: cast }, objects: [{ plane: 'far', frames: scenery }] });
    for (const test of [b1, m8, t3]) expect(JSON.stringify(test(shot))).not.toMatch(/null|NaN|Infinity/);
  };
  await fc.assert(fc.property(frames, frames, check), { seed: 6, numRuns: 100 });
});
