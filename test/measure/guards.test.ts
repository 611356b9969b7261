// The guards on small painted pictures, where what is honest is known.
import { createCanvas } from '@napi-rs/canvas';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findTest } from '../../src/common/measure/registry.ts';
import { runsForwards as direction } from '../../src/main/measure/tests/direction.ts';
import { notFootage as drawn } from '../../src/main/measure/tests/drawn.ts';
import { takeMoves as moves } from '../../src/main/measure/tests/moves.ts';
import { edgesOf } from '../../src/main/vision/greys.ts';
import { backwardCourse, forwardCourse } from '../../src/main/vision/guards/contours.ts';
import { scatter } from '../../src/main/vision/sampling.ts';
import { filmedOn, outlinedOn } from '../support/filmed.ts';
import { moved, SIZE, walker } from '../support/masks.ts';
import { upTo } from '../support/numbered.ts';

const [width, height] = [160, 90];
const FRAMES = 24;

function clip(paint) {
  return upTo(FRAMES).map((frame) => {
    const pen = createCanvas(width, height).getContext('2d');
    pen.scale(width / SIZE.width, height / SIZE.height);
    Object.assign(pen, { fillStyle: '#fff' }).fillRect(0, 0, SIZE.width, SIZE.height);
    paint(pen, frame);
    return { width, height, frame, data: Uint8Array.from(pen.canvas.data().filter((_, at) => at % 4 === 1)) };
  });
}

const film = (pose, pan = () => 0) => clip((pen, frame) => filmedOn(pen, pose(frame), pan(frame)));
const draw = (pose) => clip((pen, frame) => outlinedOn(pen, pose(frame)));
const shifted = (polygons, across) => moved(polygons, ([x, y]) => [x + across, y]);
const retimed = (pictures, timing) => timing.map((own, frame) => ({ ...pictures[own], frame }));
const walking = (frame) => walker(2 * frame);
const [footage, take] = [film(walking), draw(walking)];

function run(id, method, pictures, { against = footage, reference = null } = {}) {
  const moments = [0, 6, 12, 18].map((frame) => [against[frame], against[frame + 5]]);
  const glimpses = {
    reference,
    take: pictures,
    opposite: upTo(pictures.length),
    footage: against,
    moments,
    filmed: { fps: 24, firstNumber: 1 },
  };
  return method({ glimpses, take: { frames: pictures.length, firstNumber: 1 } }, findTest(id).bar);
}
const G1 = (...given) => run('G1', moves, ...given).status;
const G2 = (...given) => run('G2', direction, ...given).status;
const G3 = (...given) => run('G3', drawn, ...given).status;

describe('G1, movement', () => {
  const frozen = draw(() => walker(20));

  test('fails a drawing that is held throughout, even if it shakes', () => {
    expect(G1(take)).toBe('pass');
    expect(G1(frozen)).toBe('fail');
    expect(G1(draw((frame) => shifted(walker(20), frame % 3)))).toBe('fail');
  });

  test('is no way round for blank paper, which leaves the constraint unmet', () => {
    expect(G1(draw(() => []))).toBe('not_run');
  });

  test('passes a hold with one blink in it', () => {
    const blinking = clip((pen, frame) => {
      outlinedOn(pen, walker(20));
      if (frame !== 9) Object.assign(pen, { fillStyle: '#000' }).fillRect(160, 52, 5, 5);
    });
    expect(G1(blinking)).toBe('pass');
  });

  test('cannot tell from a still subject, though the camera moves, or from a loose reference', () => {
    const panned = film(
      (frame) => shifted(walker(20), -3 * frame),
      (frame) => 3 * frame,
    );
    expect(G1(frozen, { against: panned })).toBe('not_applicable');
    expect(G1(frozen, { reference: 'loose' })).toBe('not_applicable');
  });
});

describe('G2, direction', () => {
  const backwards = retimed(take, upTo(FRAMES).toReversed());
  const inMirror = draw((frame) => moved(walking(frame), ([x, y]) => [SIZE.width - x, y]));
  const matched = { reference: 'matched' };

  test('fails a take that runs backwards, and plots it running down the footage', () => {
    expect(G2(take)).toBe('pass');
    const { status, plot } = run('G2', direction, backwards, matched);
    expect(status).toBe('fail');
    expect(plot.points).toEqual(upTo(FRAMES).map((frame) => [frame, FRAMES - frame]));
    expect(G2(backwards, { reference: 'loose' })).toBe('not_applicable');
  });

  test('fails a take that goes the other way only where the footage is matched', () => {
    expect(G2(inMirror, matched)).toBe('fail');
    expect(G2(inMirror)).toBe('not_applicable');
  });

  test('cannot tell a swing from its reverse, whatever pose it starts on', () => {
    const swing = (phase) => (frame) => shifted(walker(24), 60 * Math.sin((Math.PI * (frame + phase)) / 12));
    expect(G2(draw(swing(12)), { against: film(swing(0)), ...matched })).toBe('not_applicable');
  });

  test('lets a take be overtaken by its own camera', () => {
    expect(G2(draw((frame) => shifted(walking(frame), 184 - 16 * frame)))).toBe('not_applicable');
  });

  test('never fails drawings that are in order, however they are held', async () => {
    const timings = fc.array(fc.nat(FRAMES - 1), { minLength: 6, maxLength: FRAMES });
    await fc.assert(
      fc.property(
        timings,
        (timing) =>
          G2(
            retimed(
              take,
              timing.toSorted((a, b) => a - b),
            ),
            matched,
          ) !== 'fail',
      ),
      { numRuns: 15 },
    );
  });

  test('a course is the best of all that go once round', async () => {
    const row = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 4, maxLength: 4 });
    const ways = upTo(4).flatMap((a) => upTo(4).flatMap((b) => upTo(4).map((c) => [a, b, c])));
    const goesRound = ([a, b, c]) => a === c || (b - a + 4) % 4 <= (c - a + 4) % 4;
    await fc.assert(
      fc.property(fc.tuple(row, row, row), (rows) => {
        const fit = (way) => way.reduce((total, column, index) => total + rows[index][column], 0) / 3;
        const once = ways.filter((way) => goesRound(way) && (way[0] !== way[2] || way[0] === way[1]));
        expect(forwardCourse(rows).fit).toBe(Math.max(...once.map(fit)));
        expect(fit(backwardCourse(rows).columns)).toBe(backwardCourse(rows).fit);
      }),
    );
  });
});

describe('G3, copies', () => {
  test('fails the footage, even when it is graded, mirrored and given a logo', () => {
    const disguised = clip((pen, frame) => {
      pen.save();
      pen.transform(-1, 0, 0, 1, SIZE.width, 0);
      filmedOn(pen, walking(frame), 0);
      pen.restore();
      Object.assign(pen, { fillStyle: '#ffffff50' }).fillRect(0, 0, SIZE.width, SIZE.height);
      Object.assign(pen, { fillStyle: '#000' }).fillRect(10, 10, 60, 20);
    });
    expect([G3(take), G3(footage), G3(disguised)]).toEqual(['pass', 'fail', 'fail']);
  });

  test('fails the footage enlarged, but not a character drawn over that', () => {
    const enlarged = (drawing) =>
      clip((pen, frame) => {
        pen.transform(1.3, 0, 0, 1.3, -31, -17);
        filmedOn(pen, walking(frame), 0);
        outlinedOn(pen, drawing(frame));
      });
    expect([G3(enlarged(() => [])), G3(enlarged(walking))]).toEqual(['fail', 'pass']);
  });

  test("points out the footage's edges, and does not block them", () => {
    const onWhite = (picture) => ({ ...picture, data: picture.data.map((shade) => 255 - shade) });
    expect(run('G3', drawn, footage.map(edgesOf).map(onWhite))).toMatchObject({
      status: 'not_applicable',
      details: { headline: expect.stringContaining('edge filter') },
    });
  });

  test("passes a character drawn on the footage's own background, and a rotoscope over the footage", () => {
    const over = (filmed) =>
      clip((pen, frame) => {
        filmedOn(pen, filmed(frame), 0);
        outlinedOn(pen, walking(frame));
      });
    expect([G3(over(() => [])), G3(over(walking))]).toEqual(['pass', 'pass']);
  });

  test.each([2, 6, 12])('cannot tell a retiming of painted pictures that are held for %i frames', (hold) => {
    const animatic = retimed(
      footage,
      upTo(FRAMES).map((frame) => frame - (frame % hold)),
    );
    const slower = retimed(
      animatic,
      upTo(FRAMES).map((frame) => Math.floor(0.75 * frame)),
    );
    expect(run('G3', drawn, slower, { against: animatic })).toMatchObject({
      status: 'not_applicable',
      summary: expect.stringContaining('held pictures'),
    });
  });

  test('still fails a copy of footage whose subject pauses, and names both frames by their numbers', () => {
    const pausing = film((frame) => walking(Math.min(frame, 11)));
    expect(run('G3', drawn, pausing, { against: pausing })).toMatchObject({
      status: 'fail',
      summary: expect.stringContaining("its frame 1 is the footage's frame 1,"),
    });
  });

  test('cannot tell where the footage is a drawing', () => {
    expect(G3(take, { against: take })).toBe('not_applicable');
  });
});

test('a spread keeps both ends, in order, and no item twice', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 500 }), fc.integer({ min: 2, max: 99 }), (length, count) => {
      const kept = scatter(upTo(length), count);
      expect([kept.length, kept[0], kept.at(-1)]).toEqual([Math.min(length, count), 0, length - 1]);
      expect(kept.every((item, index) => index === 0 || item > kept[index - 1])).toBe(true);
    }),
  );
});
