import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findTest } from '../../src/common/measure/registry.ts';
import { poseOf } from '../../src/main/lots/takes/tracks.ts';
import { rigPoses } from '../../src/main/measure/motion/rigging.ts';
import { footSlide } from '../../src/main/measure/tests/foot-slide.ts';
import { headArc } from '../../src/main/measure/tests/head-arc.ts';
import { proportions } from '../../src/main/measure/tests/proportions.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { KRITA_KEYS, KRITA_POSES } from './marked-walks.ts';
import { KEYS, moved, SIZE, SPEED, skating, walk } from './stick-walk.ts';

function measure(
  rows,
  {
    keys = KEYS,
    camera = rows.map(() => [0, 0]),
    isCycle = false,
    scale = 1,
    rig = null,
    doubtful = [],
  } = {},
) {
  const rigged = rigPoses(rows.map(poseOf), rig);
  const drawn = [...rows.keys()].filter((frame) => !isDeepStrictEqual(rows[frame], rows[frame - 1]));
  const specimen = {
    take: { ...SIZE, frames: rows.length, fps: 24, firstNumber: 1, keys, isCycle, scale },
    motion: { ...rigged, drawn, doubtful, camera: { path: camera, origin: 'given' }, warnings: [] },
  };
  const run = (method, id) => method(specimen, findTest(id).bar);
  return { M4: run(footSlide, 'M4'), M5: run(proportions, 'M5'), M6: run(headArc, 'M6') };
}

const statuses = (results) => Object.values(results).map(({ status }) => status);
const mapPoints = (poses, change) =>
  poses.map((pose, frame) =>
    Object.fromEntries(Object.entries(pose).map(([name, point]) => [name, change(point, frame)])),
  );

test.skipIf(!hasSamples)("the public giraffe's figures are reproduced", () => {
  const read = (name) =>
    JSON.parse(readFileSync(sample('public-lots/shots/giraffe-walks-past', name), 'utf8'));
  const keys = [0, 4, 8, 12, 16, 20, 24, 28, 32];
  const { M4, M5, M6 } = measure(read('drawn_frames_v5_poses.json'), { keys, camera: read('camera.json') });
  expect(M4.value).toBeCloseTo(0.0393, 4);
  expect(M4.details).toMatchObject({ intervals: 6, with_keys: expect.closeTo(6.667, 3) });
  expect(M4.warnings[0]).toMatch(/jump on them/);
  expect(M5.value).toBeCloseTo(9.828, 3);
  expect(M5.details.segments).toMatchObject({
    neck: expect.closeTo(6.069, 3),
    body: expect.closeTo(6.847, 3),
  });
  expect(M6.value).toBeCloseTo(3.948, 3);
  expect(statuses({ M4, M5, M6 })).toEqual(['pass', 'pass', 'pass']);
});

test.each([
  ['on ones', {}, {}],
  ['on twos', { hold: 2 }, {}],
  ['as a cycle in place', { inPlace: true }, { isCycle: true }],
  ['in place on twos, though not called a cycle', { inPlace: true, hold: 2 }, {}],
])('a sound walk %s does not fail, and its slipping twin does', (_, how, take) => {
  const sound = measure(walk(how), take);
  // On the spot, nothing shows how fast the ground goes.
  expect(statuses(sound)).toEqual([how.inPlace ? 'not_run' : 'pass', 'pass', 'pass']);
  expect(sound.M4.value ?? sound.M4.details.drift).toBeCloseTo(0);
  expect(sound.M4.details.ground_speed).toBeCloseTo(how.inPlace ? -SPEED : 0);
  const slip = (frame) => [frame % 4 > 1 && frame % 4 < (how.hold ? 4 : 3) ? 7 : 0, 0];
  expect(measure(moved(moved(walk(how), 'foot_l', slip), 'foot_r', slip), take).M4.status).toBe('fail');
});

describe('M4', () => {
  test('finds the frame on which a foot slips, and draws the slip there', () => {
    const poses = moved(skating(walk(), 1.2), 'foot_l', (frame) => (frame === 18 ? [9, 0] : null));
    const { M4 } = measure(poses);
    expect(M4).toMatchObject({ status: 'fail', worst_frame: 18 });
    expect(M4.summary).toContain('from frame 17 to 21');
    expect(M4.overlay[1].strokes[0][2]).toEqual(poses[18].foot_l);
  });

  test('fails feet that slide too fast to count as planted', () => {
    expect(measure(skating(walk(), 4)).M4).toMatchObject({ status: 'fail', value: expect.closeTo(8) });
  });

  test('counts the keys where there are too few in-betweens to differ', () => {
    const keys = Array.from({ length: 24 }, (_, key) => 2 * key);
    expect(measure(skating(walk(), 2), { keys }).M4.status).toBe('fail');
  });

  test.each([
    ['no keys', []],
    ['a key on every frame', [...Array(48).keys()]],
    ['keys in its first step alone', [0, 4, 8]],
    ['keys that are far apart', [0, 24, 47]],
  ])('tells a skating walk from a sound one with %s', (_, keys) => {
    for (const hold of [1, 2])
      expect(measure(walk({ hold }), { keys }).M4).toMatchObject({ status: 'pass', value: 0 });
    const { M4 } = measure(skating(walk(), 1.5), { keys });
    expect(M4.status).toBe('fail');
    expect(M4.details.intervals).toBeGreaterThanOrEqual(6);
  });

  test('measures a foot that skates fast, among many that are planted', () => {
    const { M4 } = measure(
      moved(walk(), 'foot_l', (frame) =>
        frame > 16 && frame < 25 ? [20 * Math.min(4, frame - 16), 0] : null,
      ),
    );
    expect(M4).toMatchObject({
      status: 'fail',
      summary: expect.stringContaining('from frame 17 to 21, at 40 px'),
    });
  });

  test("measures all four stances of the Krita manual's walk, the last over its join", () => {
    const rig = { contacts: ['near foot', 'far foot'] };
    const { M4 } = measure(KRITA_POSES, { keys: KRITA_KEYS, isCycle: true, rig });
    expect(M4).toMatchObject({ status: 'fail', details: { intervals: 4 } });
    expect(M4.plot.points.map(([frame]) => Math.floor(frame / 6))).toEqual([0, 1, 2, 3]);
    expect(M4.summary).toContain('from frame 19 to 1');
  });

  test('does not take a foot that lifts straight up for a planted one', () => {
    const lifting = moved(walk(), 'foot_l', (frame) => (frame === 18 ? [9, -60] : null));
    expect(measure(lifting).M4).toMatchObject({ value: expect.closeTo(0), details: { intervals: 10 } });
  });

  test('sees a steady skate on the spot against a pan, and without one never passes it', () => {
    const poses = walk({ inPlace: true });
    const panning = (speed) => ({ isCycle: true, camera: poses.map((_, frame) => [-speed * frame, 0]) });
    expect(measure(poses, panning(SPEED)).M4.status).toBe('pass');
    expect(measure(poses, panning(SPEED - 2)).M4.status).toBe('fail');
    expect(measure(poses, panning(2 * SPEED)).M4.status).toBe('fail');
    expect(measure(poses, { isCycle: true }).M4.summary).toContain('a steady skate cannot be told');
  });

  test('cannot tell from two slides, or from slides on doubtful frames alone', () => {
    expect(measure(skating(walk({ frames: 9 }), 2), { keys: [0, 4, 8] }).M4.status).toBe('not_run');
    const astray = moved(walk(), 'foot_l', (frame) => (frame === 18 ? [40, 0] : null));
    expect(measure(astray).M4.status).toBe('fail');
    expect(measure(astray, { doubtful: [{ frame: 18, point: 'foot_l' }] }).M4).toMatchObject({
      status: 'not_run',
      needs: 'points',
    });
  });

  test('passes nothing on too few intervals, or with no feet', () => {
    expect(measure(walk({ frames: 9 }), { keys: [0, 4, 8] }).M4).toMatchObject({
      status: 'not_run',
      details: { intervals: 2 },
    });
    expect(measure(walk().map(({ head }) => ({ head }))).M4).toMatchObject({
      status: 'not_run',
      needs: 'points',
    });
  });
});

test('M5 names the part that stretches, at its longest', () => {
  const { M5 } = measure(
    moved(walk(), 'foot_r', (frame) => (frame >= 20 && frame < 30 ? [0, frame === 26 ? 40 : 20] : null)),
  );
  expect(M5).toMatchObject({ status: 'fail', worst_frame: 26 });
  expect(M5.summary).toMatch(/"knee_r to foot_r".*frame 27 .* longer/);
});

describe('M6', () => {
  test('blames the drawing that pops, whether on ones or twos, and for one drawing or two', async () => {
    const cases = fc.record({
      hold: fc.integer({ min: 1, max: 2 }),
      at: fc.integer({ min: 5, max: 17 }),
      lasts: fc.integer({ min: 1, max: 2 }),
    });
    const isCaught = ({ hold, at, lasts }) => {
      const pops = (frame) => frame >= at * hold && frame < (at + lasts) * hold;
      const { M6 } = measure(moved(walk({ hold }), 'head', (frame) => (pops(frame) ? [10, -40] : null)));
      return M6.status === 'fail' && pops(M6.worst_frame);
    };
    await fc.assert(fc.property(cases, isCaught), { seed: 6, numRuns: 60 });
  });

  test('finds no jerk in going from ones to twos', () => {
    const poses = Array.from({ length: 30 }, (_, frame) => ({
      head: [12 * (frame < 12 ? frame : frame - (frame % 2)), 50],
    }));
    expect(measure(poses).M6.value).toBeCloseTo(0);
  });

  test('fails a pop that a long take averages away', () => {
    const { M6 } = measure(moved(walk({ frames: 480 }), 'head', (frame) => (frame === 300 ? [0, 30] : null)));
    expect(M6).toMatchObject({
      status: 'fail',
      value: expect.closeTo(0.8, 0),
      worst_frame: 300,
      summary: expect.stringMatching(/frame 301.*That is a pop/),
    });
  });

  test.each([1, 2])('fails a cycle whose head jumps at the join, with holds of %i', (hold) => {
    const sinking = moved(walk({ inPlace: true, hold }), 'head', (frame) => [
      0,
      1.5 * (frame - (frame % hold)),
    ]);
    expect(measure(sinking).M6.status).toBe('pass');
    const { M6 } = measure(sinking, { isCycle: true });
    expect(M6.status).toBe('fail');
    expect([0, 48 - hold]).toContain(M6.worst_frame);
  });

  test.each([1, 2])('finds no jump where a camera pans with a cycle, with holds of %i', (hold) => {
    const poses = walk({ inPlace: true, hold });
    const camera = poses.map((_, frame) => [-SPEED * (frame - (frame % hold)), 0]);
    const { M4, M6 } = measure(poses, { isCycle: true, camera });
    expect([M4.details.with_keys, M6.value]).toEqual([
      expect.closeTo(0),
      expect.closeTo(measure(poses, { isCycle: true }).M6.value),
    ]);
  });

  test('plots its worst jerk on the frame and at the size that it names', async () => {
    const offsets = fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 48, maxLength: 48 });
    const agrees = (by, hold, isCycle) => {
      const { M6 } = measure(
        moved(walk({ hold }), 'head', (frame) => [0, by[frame - (frame % hold)]]),
        { isCycle },
      );
      expect(M6.plot.points).toContainEqual([M6.worst_frame, M6.details.max]);
      expect(Math.max(...M6.plot.points.map(([, jerk]) => jerk))).toBe(M6.details.max);
    };
    await fc.assert(fc.property(offsets, fc.integer({ min: 1, max: 3 }), fc.boolean(), agrees), { seed: 7 });
  });
});

test('one held pose passes neither M5 nor M6', () => {
  const { M5, M6 } = measure(walk({ hold: 100 }));
  expect([M5.status, M6.status]).toEqual(['not_run', 'not_run']);
});

test('neither a pan nor a larger picture changes a result', async () => {
  const flawed = moved(skating(walk(), 1.5), 'head', (frame) => (frame === 9 ? [30, 0] : null));
  const plain = measure(flawed);
  const offset = fc.integer({ min: -99, max: 99 });
  const pans = fc.array(fc.tuple(offset, offset), { minLength: 48, maxLength: 48 });
  const isUnchanged = (camera, scale) => {
    const poses = mapPoints(flawed, ([x, y], frame) => [
      x * scale + camera[frame][0],
      y * scale + camera[frame][1],
    ]);
    const { M4, M5, M6 } = measure(poses, { camera, scale });
    expect([M4.value / scale, M5.value, M6.value / scale]).toEqual(
      [plain.M4, plain.M5, plain.M6].map(({ value }) => expect.closeTo(value, 6)),
    );
    expect(statuses({ M4, M5, M6 })).toEqual(statuses(plain));
  };
  await fc.assert(fc.property(pans, fc.integer({ min: 1, max: 5 }), isUnchanged), { seed: 4, numRuns: 30 });
});

describe('a pose file', () => {
  test('reads the same with quoted numbers, capitals, x and y, and controls', () => {
    const row = {
      Head: ['1', ' 2.5'],
      Hooves: [[3, 4]],
      knees: { 0: { x: 5, y: 6 } },
      jaw: 0,
      _ik: [9, 9],
      tail: null,
    };
    expect(poseOf(row)).toEqual({ head: [1, 2.5], 'hooves.0': [3, 4], 'knees.0': [5, 6] });
  });

  test.each([
    [['LeftFoot', 'RightFoot', 'forehead', 'Nose'], ['leftfoot', 'rightfoot'], 'nose'],
    [['footL', 'footR', 'ankleL', 'head'], ['footl', 'footr'], 'head'],
    [['left_ankle', 'right_ankle', 'football'], ['left_ankle', 'right_ankle'], null],
  ])('with the points %j is rigged by their names', (names, feet, head) => {
    const pose = poseOf(Object.fromEntries(names.map((name) => [name, [0, 0]])));
    expect(rigPoses([pose], null).rig).toMatchObject({ feet, head });
  });

  test('follows rig.json, and refuses one that names a point that it lacks', () => {
    const rig = { head: 'Hip', bones: { spine: ['hip', 'head'] } };
    const { M5, M6 } = measure(walk(), { rig });
    expect([Object.keys(M5.details.segments), M6.details.point]).toEqual([['spine'], 'hip']);
    expect(() => measure(walk(), { rig: { contacts: ['paw'] } })).toThrow(/names the point "paw"/);
  });
});
