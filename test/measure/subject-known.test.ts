// What matched footage with masks adds: its camera and planted feet for M4, and its poses for the guards.
import { beforeAll, describe, expect, test } from 'vitest';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { saveFollowed } from '../../src/main/lots/source/followed.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { fillMatte, readMatte } from '../../src/main/vision/masks/read-matte.ts';
import { centreOf, outlineOf } from '../../src/main/vision/masks/silhouette.ts';
import { closed, compare, drawn, moved, SIZE, saved, walk, walker } from '../support/masks.ts';
import { upTo } from '../support/numbered.ts';
import { BACKGROUNDS, BRUSHES, paintTake } from '../support/painted.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';

/** A hand-held camera that follows the walker. */
const pan = (frame) => frame + Math.round(4 * Math.sin(frame / 3));
const shifted = (drawing, by) => moved(drawing, ([x, y]) => [x + by, y]);
/** At this pace its feet are planted. */
const striding = (frame) => walker(frame, { pan: 2 });
const filmed = (frame) => shifted(striding(frame), 40 - pan(frame));
const outline = (frame) => closed(filmed(frame));

async function lotOf(
  subject,
  background = (pen, size, frame) => BACKGROUNDS.landscape(pen, size, frame, pan(frame)),
) {
  const source = paintTake(subject, SIZE, background, BRUSHES.shaded);
  return (await createLot(scratch(), { source, masks: saved('masks.json', subject) })).lot;
}

async function judge(lot, id, media, more = {}) {
  const name = `take-${crypto.randomUUID().slice(0, 8)}`;
  await addTake(lot, { name, media, author: 'A', ...more });
  return (await compare(lot, name, [id]))[id];
}

let lot;
beforeAll(async () => {
  lot = await lotOf(walk(filmed));
});

describe('M4 under a hand-held camera', () => {
  const feetOf = async (pose, within = lot) =>
    (await compare(within, await drawn(within, walk(pose)), ['M4'])).M4;

  test.each([
    ['an outline', outline],
    ['an outline on twos', (frame) => outline(frame - (frame % 2))],
    ['the same walk before a still camera', (frame) => closed(striding(frame))],
  ])('passes %s, with nothing marked', async (_, pose) => {
    expect(await feetOf(pose)).toMatchObject({ status: 'pass', value: expect.closeTo(0.5, 0) });
  });

  test.each([2, -2])('fails feet that are pushed %i px a frame', async (push) => {
    const M4 = await feetOf((frame) => shifted(outline(frame), push * (frame - 24)));
    expect(M4.status).toBe('fail');
    expect(M4.details.headline).toMatch(/^A planted foot slides \d\d px on frames \d+ to \d+\.$/);
  });

  test('cannot tell a slight slide from the rough edge of a character that was followed', async () => {
    const facts = { model: 'A model', span: { start: 0, end: 48 }, prompts: [], cuts: [], troubles: [] };
    const pushed = (push) => (frame) => shifted(filmed(frame), push * (frame - 24));
    const followedWith = async (push) => {
      const name = `followed-${push * 100}`;
      const frames = walk(pushed(push));
      await addTake(lot, {
        name,
        media: paintTake(frames, SIZE, BACKGROUNDS.white, BRUSHES.shaded),
        author: 'A',
      });
      await saveFollowed(lot, await fillMatte(frames, name, SIZE, {}), facts, null, name);
      return (await compare(lot, name, ['M4'])).M4;
    };
    expect((await feetOf((frame) => closed(pushed(0.25)(frame)))).status).toBe('fail');
    expect(await followedWith(0.25)).toMatchObject({
      status: 'not_run',
      summary: expect.stringContaining('too rough'),
    });
    expect((await followedWith(2)).status).toBe('fail');
  });

  test('cannot tell for a take that is late, or on ground with no detail', async () => {
    const late = await feetOf((frame) => outline(frame - 6));
    expect(late).toMatchObject({ status: 'not_run', summary: expect.stringContaining('keeps its timing') });
    expect(late.needs).toBeUndefined();
    const bare = await feetOf(outline, await lotOf(walk(filmed), BACKGROUNDS.white));
    expect(bare).toMatchObject({ status: 'not_run', summary: expect.stringContaining('too little detail') });
  });

  test.each([
    ['masks', 'footage', {}, {}],
    ['points', 'loose footage', { loose: true }, {}],
    ['points', 'a cycle', {}, { cycle: true }],
  ])('with no subject and no marks, asks for %s for %s', async (needs, _, footage, take) => {
    const media = paintTake(walk(filmed).slice(0, 6), SIZE, BACKGROUNDS.white, BRUSHES.ink);
    const plain = (await createLot(scratch(), { source: media, ...footage })).lot;
    expect(await judge(plain, 'M4', media, take)).toMatchObject({ status: 'not_run', needs });
  });

  test("takes the footage's camera out of points that came with the take", async () => {
    const media = paintTake(walk(filmed), SIZE, BACKGROUNDS.white, BRUSHES.flat('#e83'));
    const posesOf = (push) =>
      walk((frame) => {
        const [, fore, hind] = shifted(filmed(frame), push * (frame - 24));
        return { foot_l: fore[2], foot_r: hind[2] };
      });
    const M4 = await judge(lot, 'M4', media, { poses: saved('poses.json', posesOf(0)) });
    expect(M4).toMatchObject({
      status: 'pass',
      details: { basis: expect.stringContaining("footage's camera") },
    });
    expect((await judge(lot, 'M4', media, { poses: saved('poses.json', posesOf(1)) })).status).toBe('fail');
  });
});

describe('M6 with nothing marked', () => {
  /** The walker, with a head at its front that `nod` moves down. */
  const headed = (frame, nod = 0) => {
    const x = 102 + 4 * frame;
    const head = [
      [x - 8, 14],
      [x + 16, 14],
      [x + 16, 44],
      [x - 8, 44],
    ];
    return closed([...walker(frame), ...moved([head], ([x, y]) => [x, y + nod])]);
  };
  const arcOf = async (pose) => {
    const alone = (await createLot(scratch(), {})).lot;
    return (await compare(alone, await drawn(alone, walk(pose)), ['M6'])).M6;
  };

  test('finds the head, and passes its even path on ones and on twos', async () => {
    const M6 = await arcOf((frame) => headed(frame));
    expect(M6).toMatchObject({ status: 'pass', value: expect.closeTo(0, 0) });
    const [[x, y]] = M6.overlay[1].strokes[0];
    expect(Math.hypot(x - 106 - 4 * M6.worst_frame, y - 14)).toBeLessThan(12);
    expect((await arcOf((frame) => headed(frame - (frame % 2)))).status).toBe('pass');
  });

  test('fails a drawing that is out of place, and cannot tell a head that wavers from its outline', async () => {
    const popped = await arcOf((frame) => shifted(headed(frame), frame === 20 ? 14 : 0));
    expect(popped).toMatchObject({ status: 'fail', worst_frame: 20 });
    const wavering = await arcOf((frame) => headed(frame, 4 * (frame % 2)));
    expect(wavering).toMatchObject({
      status: 'not_run',
      needs: 'points',
      details: { jerk: expect.any(Number) },
    });
  });

  test('lets the head jolt where the footage does', async () => {
    const jolted = (frame) => moved(filmed(frame), ([x, y]) => [x, y - (frame === 20 ? 14 : 0)]);
    const outlines = walk((frame) => closed(jolted(frame)));
    const statusIn = async (within) =>
      (await compare(within, await drawn(within, outlines), ['M6'])).M6.status;
    expect([await statusIn(await lotOf(walk(jolted))), await statusIn(lot)]).toEqual(['pass', 'fail']);
  });
});

describe('the guards, with the subject known', () => {
  const inked = (frames, brush = BRUSHES.ink) => paintTake(frames, SIZE, BACKGROUNDS.white, brush);
  const frozen = (place) => walk((frame) => shifted(walker(11), place(frame)), 24);
  const fading = (pen, polygons, about) => {
    pen.globalAlpha = about.frame % 2 ? 0.4 : 1;
    BRUSHES.ink(pen, polygons, about);
  };

  test.each([
    ['slides', () => inked(frozen((frame) => 3.3 * frame))],
    [
      'flickers',
      () =>
        inked(
          frozen(() => 0),
          fading,
        ),
    ],
    ['follows a blank frame', () => inked(frozen(() => 0).with(0, []))],
    ['is a single still', () => inked([walker(11)])],
  ])('G1 fails one drawing that %s', async (_, media) => {
    expect(await judge(lot, 'G1', media())).toMatchObject({ status: 'fail', value: 0 });
  });

  test.each([
    ['two keys', walk((frame) => filmed(frame < 24 ? 0 : 30))],
    ['a small walker', walk((frame) => moved(walker(frame), ([x, y]) => [x / 5, y / 5]))],
    ['a walk on the spot', walk((frame) => walker(frame, { pan: 4 }))],
  ])('G1 and G2 let %s through', async (_, frames) => {
    const media = inked(frames);
    for (const id of ['G1', 'G2']) expect((await judge(lot, id, media)).status, id).not.toBe('fail');
  });

  test('G1 lets one drawing play a subject that keeps its shape', async () => {
    const box = walk((frame) => walker(frame).slice(0, 1));
    expect((await judge(await lotOf(box), 'G1', inked(box))).status).not.toBe('fail');
  });

  test('G2 fails a reversed walk on the spot', async () => {
    const media = inked(walk((frame) => shifted(walker(47 - frame, { pan: 4 }), 150)));
    expect(await judge(lot, 'G2', media)).toMatchObject({
      status: 'fail',
      summary: expect.stringContaining('backwards'),
    });
  });
});

test.skipIf(!hasSamples)(
  "the camel's outline keeps its feet and its way, and its twins do not @long",
  async () => {
    const [source, masks] = ['frames', 'masks'].map((name) => sample('footage/camel', name));
    const { lot: camel } = await createLot(scratch(), { source, masks });
    const matte = await readMatte(await openClip(masks), {});
    const outlines = matte.silhouettes.map((silhouette) => outlineOf(silhouette, matte));
    const statusOf = async (id, pose) =>
      (await compare(camel, await drawn(camel, upTo(90).map(pose), { W: 854, H: 480 }), [id]))[id].status;
    const pushed = (push) => (frame) => shifted(outlines[frame], push * (frame - 45));
    expect(await statusOf('M4', pushed(0))).toBe('pass');
    expect([await statusOf('M4', pushed(4)), await statusOf('M4', pushed(-4))]).toEqual(['fail', 'fail']);
    const onTheSpot = (frame) => shifted(outlines[frame], 300 - centreOf(matte.silhouettes[frame])[0]);
    expect(await statusOf('G2', onTheSpot)).not.toBe('fail');
    expect(await statusOf('G2', (frame) => onTheSpot(89 - frame))).toBe('fail');
    expect(await statusOf('G1', (frame) => shifted(outlines[40], 1.7 * (frame - 45)))).toBe('fail');
  },
  300_000,
);

test.skipIf(!hasSamples)(
  "the horse's short plants are found on twos, and legs that run together are not timed @long",
  async () => {
    const [source, masks] = ['frames', 'masks'].map((name) => sample('footage/horsejump-high', name));
    const { lot: horse } = await createLot(scratch(), { source, masks });
    const matte = await readMatte(await openClip(masks), {});
    const outlines = matte.silhouettes.map((silhouette) => outlineOf(silhouette, matte));
    const statusOf = async (id, pose) =>
      (await compare(horse, await drawn(horse, upTo(50).map(pose), { W: 854, H: 480 }), [id]))[id].status;
    const onTwos = (push) => (frame) => shifted(outlines[frame & ~1], push * (25 - (frame & ~1)));
    expect([await statusOf('M4', onTwos(0)), await statusOf('M4', onTwos(4))]).toEqual(['pass', 'fail']);
    const stout = (frame) => [-24, -12, 0, 12, 24].flatMap((by) => shifted(outlines[frame], by));
    expect(await statusOf('M9', stout)).toBe('not_run');
  },
  300_000,
);
