import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { describeFinding, findingsAmong, uncheckedAmong } from '../../src/common/measure/index.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { alignLot } from '../../src/main/lots/source/alignment.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { readMatte } from '../../src/main/vision/masks/read-matte.ts';
import { outlineOf } from '../../src/main/vision/masks/silhouette.ts';
import { sweatbox } from '../support/cli.ts';
import { closed, compare, drawn, moved, paintFrames, saved, walk, walker } from '../support/masks.ts';
import { upTo } from '../support/numbered.ts';
import { BACKGROUNDS, BRUSHES, paintTake } from '../support/painted.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';

const outline = (frame) => closed(walker(frame));
const heldFor = (hold, pose) => (frame) => pose(frame - (frame % hold));
const timingOf = async (lot, take) => (await compare(lot, take, ['L1'])).L1;

let footage;
let lot;
const lotWith = async (masks, fields) =>
  (await createLot(scratch(), { source: footage, masks: saved('masks.json', masks), ...fields })).lot;
const time = async (frames, fields, within = lot) => timingOf(within, await drawn(within, frames, fields));

beforeAll(async () => {
  footage = paintFrames(walk());
  lot = await lotWith(walk());
});

describe('the lag', () => {
  test('is read to the frame on ones, twos and threes, and fails only beyond two', async () => {
    const reads = async (lag, hold) => {
      const { value, status } = await time(walk(heldFor(hold, (frame) => outline(frame - lag))));
      // An early pose is on time for as long as it is held.
      const due = lag > 0 ? lag : Math.min(0, lag + hold - 1);
      expect([value, status]).toEqual([due, Math.abs(due) > 2 ? 'fail' : 'pass']);
    };
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: -10, max: 10 }), fc.integer({ min: 1, max: 3 }), reads),
      {
        numRuns: 10,
        seed: 18,
        examples: [
          [2, 1],
          [3, 1],
          [-3, 1],
        ],
      },
    );
  });

  test('is none for a take on sixes, and for a cycle, a stick figure and half the rate', async () => {
    const stick = ([body, ...legs]) => [...closed([body]), ...legs.map(([hip, , , foot]) => [hip, foot])];
    const inPlace = walk((frame) => walker(frame, { pan: 4 }));
    for (const L1 of [
      await time(walk(heldFor(6, outline))),
      await time(walk((frame) => stick(walker(frame)))),
      await time(
        walk((frame) => outline(2 * frame), 24),
        { fps: 12 },
      ),
      await time(inPlace.slice(0, 24).map(closed), { cycle: true }, await lotWith(inPlace)),
    ])
      expect(L1).toMatchObject({ status: 'pass', value: 0, summary: "The take keeps the footage's timing." });
  });

  test('of nearly a stride is told from a small one by where the figure is', async () => {
    expect((await time(walk((frame) => outline(frame - 22)))).value).toBe(22);
  });

  test('of a ball is told by its place', async () => {
    const ball = (frame) => [
      upTo(16).map((at) => [
        40 + 5 * frame + 14 * Math.cos((at * Math.PI) / 8),
        150 - 100 * Math.abs(Math.sin(frame / 6)) + 14 * Math.sin((at * Math.PI) / 8),
      ]),
    ];
    const late = walk((frame) => closed(ball(frame - 4)));
    expect(await time(late, {}, await lotWith(walk(ball)))).toMatchObject({ status: 'fail', value: 4 });
  });

  test('over one stretch fails, though the take is mostly on time, and no slide is offered', async () => {
    const lagOn = (frame) => Math.max(0, Math.min(5, frame - 14, 36 - frame));
    const L1 = await time(walk((frame) => outline(frame - lagOn(frame))));
    expect(L1).toMatchObject({ status: 'fail', value: 0 });
    expect(L1.summary).toMatch(/^The take is 5 frames late from frame (19|20) to 3\d\. No slide mends that/);
    expect(L1.details.mend).toBeUndefined();
    expect(new Map(L1.plot.points).get(25)).toBe(5);
  });
});

describe('the mend', () => {
  test('is a slide, which counts the one that is there, and the terminal gives its command', async () => {
    const own = await lotWith(walk());
    const take = await drawn(
      own,
      walk((frame) => outline(Math.max(0, frame - 4))),
    );
    await alignLot(own, { slides: [{ take, frames: 2 }] });
    const { stdout } = await sweatbox(['test', own.path, '--only', 'L1']);
    expect(stdout).toContain('The take is 6 frames late from frame');
    expect(stdout).toContain(
      `Slide it 6 frames earlier to mend it.\n           sweatbox lot align LOT --slide ${take}=-4`,
    );
    await alignLot(own, { slides: [{ take, frames: -4 }] });
    expect(await timingOf(own, take)).toMatchObject({ status: 'pass', value: 0 });
  });

  test('is a trim, for a take that lies elsewhere in a long clip', async () => {
    // It walks on the spot, and stretches its neck in a way that never repeats.
    const acting = (frame) => {
      const [x, y] = [110 + 25 * Math.sin(frame / 7), 30 + 20 * Math.sin(frame / 11.3)];
      return [
        ...walker(frame, { pan: 4 }),
        [
          [80, 45],
          [x, y - 8],
          [x + 10, y + 8],
          [100, 70],
        ],
      ];
    };
    const long = walk(acting, 200);
    const own = await lotWith(long, { source: paintFrames(long) });
    await alignLot(own, { source: { trim: { start: 10, end: 60 } } });
    const take = await drawn(own, long.slice(131, 167).map(closed));
    const { details, summary } = await timingOf(own, take);
    expect(details.mend).toMatchObject({ slide: 0, trim: { start: 131, end: 167 } });
    expect(summary).toContain('Trim the footage to its frames 131 to 166');
    await alignLot(own, { source: { trim: details.mend.trim } });
    expect(await compare(own, take, ['L1', 'M3'])).toMatchObject({
      L1: { value: 0 },
      M3: { status: 'pass' },
    });
  });
});

test('a loose reference is compared without place or size, and only advises', async () => {
  const own = await lotWith(walk(), { loose: true });
  const small = (frame) => moved(closed(walker(frame - 5, { pan: 4 })), ([x, y]) => [200 + 0.7 * x, 0.7 * y]);
  const L1 = await time(walk(small), {}, own);
  expect(L1).toMatchObject({ status: 'not_applicable', value: null, details: { lag: 5, mend: { by: -5 } } });
  expect(L1.plot.points.length).toBeGreaterThan(40);
  expect(findingsAmong([L1])).toEqual([L1]);
  expect(uncheckedAmong([L1]).map(({ what }) => what)).toEqual(['pose', 'foot slide']);
});

test.each([
  [
    'a drawing that only slides',
    (frame) => moved(outline(11), ([x, y]) => [x + 4 * (frame - 11), y]),
    'cannot be aligned',
  ],
  [
    'another move',
    (frame) => moved(outline(0), ([x, y]) => [x + (y - 100) * Math.sin(frame / 3), y]),
    'cannot be aligned',
  ],
  ['three drawings', heldFor(16, outline), 'the take has 3'],
])('%s gets a reason, and no number', async (_, pose, reason) => {
  expect(await time(walk(pose))).toMatchObject({
    status: 'not_run',
    value: null,
    summary: expect.stringContaining(reason),
  });
});

test('a walk on the spot that is half a stride out could be early or late', async () => {
  const inPlace = (lag) => walk((frame) => walker(frame - lag, { pan: 4 }));
  const L1 = await time(inPlace(12).map(closed), {}, await lotWith(inPlace(0)));
  expect(L1).toMatchObject({ status: 'not_run', summary: expect.stringContaining('as well early as late') });
});

test('findings put timing before what follows from it, and name their frames', async () => {
  const take = await drawn(
    lot,
    walk((frame) => outline(frame - 9)),
  );
  const findings = findingsAmong(await measureTake(lot, take, { only: ['M3', 'M9', 'L1', 'S3'] }));
  expect(findings.map(({ id }) => id)).toEqual(['L1', 'M3', 'M9']);
  expect(describeFinding(findings[0], 0)).toMatch(/^The take is 9 frames late from frame [89] to 47\.$/);
  const jolted = (frame) => moved(outline(frame), ([x, y]) => [x, y - (frame >= 17 && frame < 21 ? 32 : 0)]);
  const { M10 } = await compare(lot, await drawn(lot, walk(jolted)), ['M10']);
  expect(describeFinding(M10, 1)).toBe("The character leaves the subject's path on frames 18 to 21.");
});

test.each([
  ['..x..', 2, 'frame 3'],
  ['xx..xxx', 0, 'frames 1 to 2 and 5 to 7'],
  ['x.x.xx', 5, 'frames 1, 3 and 5 to 6'],
  ['x.xx.x.x', 3, 'frames 3 to 4, and in 3 other places'],
  ['.....', 1, 'frame 2'],
])('a finding that is at fault on %s names every stretch, or counts them', (frames, worst_frame, words) => {
  const points = [...frames].map((mark, frame) => [frame, mark === 'x' ? 0.2 : 0.9]);
  const M3 = { id: 'M3', details: {}, worst_frame, plot: { points, bar: { min: 0.45 } } };
  expect(describeFinding(M3, 1)).toBe(`The drawing is off the subject's pose on ${words}.`);
});

describe.skipIf(!hasSamples)('real footage @long', () => {
  const CLIPS = ['bmx-trees', 'camel', 'dance-twirl', 'dog', 'horsejump-high'];
  const outlinesOf = async (clip) => {
    const matte = await readMatte(await openClip(sample('footage', clip, 'masks')), {});
    return { size: matte, outlines: matte.silhouettes.map((silhouette) => outlineOf(silhouette, matte)) };
  };

  test.each(CLIPS)(
    "%s: outlines and paint are on time, late ones are 6 late, and another's fails",
    async (clip) => {
      const [source, masks] = ['frames', 'masks'].map((name) => sample('footage', clip, name));
      const { lot: own } = await createLot(scratch(), { source, masks });
      const { size, outlines } = await outlinesOf(clip);
      const { width, height } = size;
      const judge = async (name, frames, background, brush) => {
        const media = paintTake(frames, { width, height }, background, brush, 'evenodd');
        await addTake(own, { name, media, author: 'A' });
        return compare(own, name, ['L1', 'M3', 'M10']);
      };
      for (const [name, ...look] of [
        ['ink', BACKGROUNDS.white, BRUSHES.ink],
        ['paint', BACKGROUNDS.landscape, BRUSHES.shaded],
      ]) {
        const exact = await judge(name, outlines, ...look);
        for (const result of Object.values(exact)) expect(result.status, result.summary).toBe('pass');
        await alignLot(own, { slides: [{ take: name, frames: 6 }] });
        expect(await timingOf(own, name)).toMatchObject({ status: 'fail', value: 6 });
      }
      const other = await outlinesOf(CLIPS[(CLIPS.indexOf(clip) + 2) % CLIPS.length]);
      const wrong = await compare(own, await drawn(own, other.outlines, { W: width, H: height }), [
        'L1',
        'M3',
      ]);
      expect(wrong.M3.status).toBe('fail');
      expect(wrong.L1.summary).toContain('cannot be aligned');
    },
    600_000,
  );
});
