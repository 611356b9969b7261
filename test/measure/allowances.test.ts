import { beforeAll, describe, expect, test } from 'vitest';
import { describeFinding, describeUncompared, findingsAmong } from '../../src/common/measure/index.ts';
import { createLot, saveFollowed } from '../../src/main/lots/index.ts';
import { fillMatte } from '../../src/main/vision/index.ts';
import { sweatbox } from '../support/cli.ts';
import { closed, compare, drawn, moved, paintFrames, SIZE, saved, walk } from '../support/masks.ts';
import { scratch } from '../support/scratch.ts';

const FRAMES = 24;
const shifted = (drawing, by) => moved(drawing, ([x, y]) => [x + by, y]);
const BOX = [
  [
    [20, 60],
    [70, 60],
    [70, 120],
    [20, 120],
  ],
];
/** It covers a fifth of its own width on each frame. */
const runner = (frame) => shifted(BOX, 10 * frame);
const run = (pose = runner) => walk(pose, FRAMES);
const between = (first, last, by) => (frame) =>
  shifted(runner(frame), frame >= first && frame <= last ? by : 0);
const judge = async (lot, pose) => compare(lot, await drawn(lot, run(pose).map(closed)), ['M3', 'M10']);
const statuses = async (lot, pose) => Object.values(await judge(lot, pose)).map(({ status }) => status);

let source;
beforeAll(() => {
  source = paintFrames(run());
});
const given = async (pose) =>
  (await createLot(scratch(), { source, masks: saved('masks.json', run(pose)) })).lot;

async function followed(pose, troubles = []) {
  const { lot } = await createLot(scratch(), { source });
  const facts = { model: 'A model', span: { start: 0, end: FRAMES }, prompts: [], cuts: [], troubles };
  await saveFollowed(lot, await fillMatte(run(pose), crypto.randomUUID(), SIZE, {}), facts, null);
  return lot;
}

describe('a fast subject', () => {
  let lot;
  beforeAll(async () => {
    lot = await given();
  });

  test.each([2, 3, 8])('may be drawn on holds of %i frames', async (hold) => {
    expect(await statuses(lot, (frame) => runner(frame - (frame % hold)))).toEqual(['pass', 'pass']);
  });

  test.each([
    ['sticks in a take on ones', (frame) => runner(frame >= 8 && frame < 16 ? 8 : frame)],
    ['is the only one', () => runner(12)],
  ])('may not leave behind a drawing that %s', async (_, pose) => {
    expect(await statuses(lot, pose)).toEqual(['fail', 'fail']);
  });

  test('does not excuse twos that are late', async () => {
    expect((await judge(lot, (frame) => runner(frame - (frame % 2) - 2))).M3.status).toBe('fail');
  });
});

describe('where the drawing and the outline disagree', () => {
  const slip = between(10, 11, 18);

  test('for a moment, a followed outline may be at fault, and the frame is offered to the eye', async () => {
    const results = await judge(await followed(slip), runner);
    for (const result of Object.values(results))
      expect(result).toMatchObject({
        status: 'not_run',
        value: null,
        worst_frame: 10,
        overlay: expect.any(Array),
      });
    expect(describeFinding(findingsAmong([results.M3])[0], 1)).toMatch(/^Check the pose by eye on frame 10,/);
  });

  test('a fault that is sure comes before a frame to check', async () => {
    const { M3 } = await judge(await followed(slip), runner);
    const slide = { id: 'M4', status: 'fail', details: {} };
    expect(findingsAmong([M3, slide])).toEqual([slide, M3]);
  });

  test('masks from files are trusted', async () => {
    expect(await statuses(await given(slip), runner)).toEqual(['fail', 'fail']);
  });

  test('for long, often or by far, the take fails', async () => {
    const lot = await followed(runner);
    const flickering = (frame) => shifted(runner(frame), frame % 4 ? 0 : 18);
    for (const pose of [between(8, 15, 18), flickering, between(10, 10, 60)])
      expect(await statuses(lot, pose)).toEqual(['fail', 'fail']);
  });

  test('frames that were flagged as in doubt fail nothing but a blank', async () => {
    const lot = await followed(between(8, 15, 60), [{ kind: 'doubt', start: 8, end: 16 }]);
    expect(await statuses(lot, runner)).toEqual(['not_run', 'not_run']);
    expect((await judge(lot, (frame) => (frame === 9 ? [] : runner(frame)))).M3.status).toBe('fail');
    expect(await statuses(lot, between(20, 20, -60))).toEqual(['fail', 'fail']);
  });
});

test('the command says that timing and pose wait for the subject, and how to give it', async () => {
  const { lot } = await createLot(scratch(), { source });
  await drawn(lot, run().map(closed));
  const { stdout } = await sweatbox(['test', lot.path, '--only', 'L1,M3,S1']);
  expect(stdout).toMatch(/^Not run: L1, M3\. The subject has not been picked out.*sweatbox subject LOT/m);
});

test('a pass on part of a take says how much was not compared', async () => {
  const { M3 } = await judge(await followed((frame) => (frame < 6 ? runner(frame) : [])), runner);
  expect([M3.status, describeUncompared([M3])]).toEqual([
    'pass',
    'Only 6 frames were compared with the footage. On 18 more, the subject has no outline.',
  ]);
  expect(describeUncompared([(await judge(await given(), runner)).M3])).toBeNull();
});
