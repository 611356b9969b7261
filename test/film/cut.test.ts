// Counting a film's frames.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dailiesOf, seenIn } from '../../src/common/dailies.ts';
import {
  commonFormat,
  filmFrameOf,
  lengthOfCut,
  ownFrameAt,
  placeShots,
  shotIndexAt,
  trimToNumbers,
} from '../../src/common/film.ts';
import { framesPerSecond } from '../../src/common/rate.ts';
import { upTo } from '../support/numbered.ts';

const RATES = ['8/1', '12/1', '24000/1001', '24/1', '25/1', '30000/1001', '30/1', '60/1'];

function shotOf(fps, frames, { trim = null, id = 'sh1', ...more } = {}) {
  const clip = {
    fps,
    width: 160,
    height: 90,
    start: 0,
    end: frames,
    first_number: 1,
    cycle: false,
    version: 'a',
    ...more,
  };
  return { id, name: id, lot: null, shown: { kind: 'take', take: 'v1', clip }, trim, takes: [] };
}

function played(shot, fps) {
  const [placed] = placeShots([shot], fps);
  return upTo(placed.frames).map((frame) => ownFrameAt(placed, fps, frame));
}

test.each([
  ['on twos', shotOf('12/1', 3), [0, 0, 1, 1, 2, 2]],
  ['twice as fast', shotOf('48/1', 6), [0, 2, 4]],
  ['a thousandth slower', shotOf('24000/1001', 4), [0, 1, 2, 3]],
  ['a quarter faster', shotOf('30/1', 10), [0, 1, 3, 4, 5, 6, 8, 9]],
  ['trimmed past its end', shotOf('24/1', 3, { trim: { start: 1, frames: 4, fps: '24/1' } }), [1, 2, 2, 2]],
  [
    'a cycle',
    shotOf('24/1', 3, { cycle: true, trim: { start: 1, frames: 5, fps: '24/1' } }),
    [1, 2, 0, 1, 2],
  ],
  ['trimmed within a hold', shotOf('12/1', 4, { trim: { start: 1, frames: 4, fps: '24/1' } }), [0, 1, 1, 2]],
  ['footage that the lot has trimmed', shotOf('24/1', 9, { start: 6 }), [6, 7, 8]],
])('at 24 fps, a shot that is %s', (_, shot, frames) => {
  expect(played(shot, '24/1')).toEqual(frames);
});

test('any shot opens on the frame that it was trimmed to, keeps to its trim and its time, and leads back', () => {
  const rate = fc.constantFrom(...RATES);
  return fc.assert(
    fc.property(rate, rate, fc.nat(200), fc.integer({ min: 1, max: 90 }), (own, fps, skipped, length) => {
      const whole = shotOf(own, 400);
      const shot = { ...whole, trim: trimToNumbers(whole, fps, skipped + 1, skipped + length) };
      const frames = played(shot, fps);
      const step = framesPerSecond(own) / framesPerSecond(fps);
      expect(frames[0]).toBe(skipped);
      expect(frames.at(-1)).toBeLessThan(skipped + length);
      for (const [at, frame] of frames.entries())
        expect(Math.abs(frame - skipped - at * step)).toBeLessThan(Math.max(1, step));
      if (step <= 1) expect([...new Set(frames)]).toEqual(upTo(length).map((frame) => skipped + frame));
      const [placed] = placeShots([shot], fps);
      for (const frame of frames) expect(filmFrameOf(placed, fps, frame)).toBe(frames.indexOf(frame));
      expect(filmFrameOf(placed, fps, skipped + length)).toBeNull();
    }),
    { seed: 19 },
  );
});

test('every frame of a film is in exactly one shot', () => {
  const shots = fc.array(fc.tuple(fc.constantFrom(...RATES), fc.integer({ min: 1, max: 9 })), {
    minLength: 1,
  });
  return fc.assert(
    fc.property(shots, (all) => {
      const placed = placeShots(
        all.map(([fps, frames]) => shotOf(fps, frames)),
        '24/1',
      );
      const owners = placed.flatMap(({ frames }, index) => Array(frames).fill(index));
      expect(upTo(lengthOfCut(placed)).map((frame) => shotIndexAt(placed, frame))).toEqual(owners);
    }),
    { seed: 19 },
  );
});

test("a film's rate is its commonest, a tie goes to the faster, and a still has no say", () => {
  const rateOf = (...shots) => commonFormat(shots).fps;
  expect(rateOf(shotOf('12/1', 5), shotOf('30/1', 500), shotOf('12/1', 5))).toBe('12/1');
  expect(rateOf(shotOf('12/1', 5), shotOf('25/1', 5))).toBe('25/1');
  expect(rateOf(shotOf('24/1', 1), shotOf('24/1', 1), shotOf('25/1', 5))).toBe('25/1');
});

test("a trim by frames that the take lacks is refused with the take's own numbers", () => {
  expect(() => trimToNumbers(shotOf('24/1', 10, { first_number: 1001 }), '24/1', 3, 8)).toThrow(
    'has frames 1001 to 1010',
  );
});

test('dailies have what is unanswered, and what somebody else answered until it is watched', () => {
  const shot = (id, state, by, version = 'a') => ({
    ...shotOf('24/1', 5, { id }),
    lot: { newest: 'v2' },
    takes: [{ name: 'v2', standing: { state, by }, clip: { version } }],
  });
  const shots = [
    shot('open', 'in_progress', null),
    shot('mine', 'approved', 'Lead'),
    shot('theirs', 'changes_asked', 'director'),
  ];
  const listed = (all, seen) => dailiesOf(all, seen, 'lead').map(({ shot, is_new }) => [shot, is_new]);
  expect(listed(shots, {})).toEqual([
    ['open', true],
    ['theirs', true],
  ]);
  const seen = seenIn(dailiesOf(shots, {}, 'lead'));
  expect(listed(shots, seen)).toEqual([['open', false]]);
  expect(listed([shot('open', 'in_progress', null, 'added again')], seen)).toEqual([['open', true]]);
});
