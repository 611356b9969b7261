import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { walkCycle } from '../../src/main/demo/gait.ts';
import { renderShot } from '../../src/main/demo/install.ts';
import { paintFootage, paintMask } from '../../src/main/demo/paint-footage.ts';
import { DEMO_SHOTS } from '../../src/main/demo/shots.ts';
import { stage } from '../../src/main/demo/stage.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { alignLot } from '../../src/main/lots/source/alignment.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { footContacts as contacts } from '../../src/main/measure/tests/contacts.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { deriveMatte } from '../../src/main/vision/masks/derive/derive-matte.ts';
import { readMatte } from '../../src/main/vision/masks/read-matte.ts';
import { outlineOf } from '../../src/main/vision/masks/silhouette.ts';
import { compare, overlap } from '../support/masks.ts';
import { upTo } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';

async function judge(lot, name, media) {
  await addTake(lot, { name, media, author: 'A' });
  return compare(lot, name);
}

/** M9 of the masks' exact outline, with `shown` saying which frame's is drawn on each. */
async function timeOutline(clip, shown) {
  const matte = await readMatte(await openClip(sample('footage', clip, 'masks')), {});
  const { silhouettes, ...size } = matte;
  const instants = silhouettes.map((silhouette, frame) => ({ frame, silhouette }));
  const scene = {
    cels: silhouettes.map((silhouette) => ({ character: outlineOf(silhouette, size) })),
    exposure: silhouettes.map((_, frame) => Math.max(0, shown(frame))),
  };
  const masks = { ...size, instants, origin: 'given', outsideFootage: 0, warnings: [] };
  return contacts({ masks, scene, take: { fps: 24, scale: 1, firstNumber: 0 } }, { max: 1 });
}

describe.skipIf(!hasSamples)('real footage', () => {
  let lot;
  beforeAll(async () => {
    const [source, masks] = ['frames', 'masks'].map((name) => sample('footage/camel', name));
    ({ lot } = await createLot(scratch(), { source, masks }));
  });

  test("the camel's outline as vectors", async () => {
    const { M3, M9, M10 } = await judge(lot, 'vectors', sample('camel-takes/shot.json'));
    expect(M3.value).toBeCloseTo(0.959, 3);
    expect(M3.details.min).toBeCloseTo(0.837, 3);
    expect(M10.value).toBeCloseTo(1.95, 2);
    expect(await measureTake(lot, 'vectors', { only: ['T3'] })).toMatchObject([{ status: 'pass' }]);
    expect(M9.status).toBe('pass');
  });

  test('the same on twos, traced', async () => {
    const { M3, M9, M10 } = await judge(lot, 'on-twos', sample('camel-takes/on-twos'));
    expect(Math.abs(M3.value - 0.959)).toBeLessThan(0.04);
    expect(Math.abs(M10.value - 1.95)).toBeLessThan(0.5);
    expect(M9.status).toBe('pass');
  });

  test('the late take is called late, and sliding it later does not mend it', async () => {
    const { M3, M9 } = await judge(lot, 'late', sample('camel-takes/late'));
    expect(M3).toMatchObject({ status: 'fail', value: expect.closeTo(0.31, 1.7) });
    expect(M9).toMatchObject({ status: 'fail', summary: expect.stringContaining('later in the take') });
    for (const { late_by } of M9.details.contacts) expect(Math.abs(late_by - 19.5)).toBeLessThan(4);
    await alignLot(lot, { slides: [{ take: 'late', frames: 4 }] });
    const slid = (await compare(lot, 'late', ['M9'])).M9;
    expect(slid.status).toBe('fail');
    expect(slid.value).toBeGreaterThan(M9.value);
    // In step with the footage, its holds of eight frames still hide when a foot lands.
    await alignLot(lot, { slides: [{ take: 'late', frames: -20 }] });
    expect((await compare(lot, 'late', ['M9'])).M9.status).toBe('not_run');
  });

  test.each([-20, -9, 7, 14, 20, 27])(
    "the camel's outline %i frames late is paired with its own steps",
    async (lag) => {
      const { details } = await timeOutline('camel', (frame) => Math.min(89, frame - lag));
      for (const { late_by } of details.contacts) expect(Math.abs(late_by - lag)).toBeLessThanOrEqual(1);
      expect(details.contacts).toHaveLength(3);
    },
  );

  test.each([
    ['camel', [8, 35, 43]],
    ['horsejump-high', [24, 37, 41]],
  ])('an exact outline of %s lands on time, and three frames late does not', async (clip, frames) => {
    const exact = await timeOutline(clip, (frame) => frame);
    expect(exact.details.contacts).toEqual(frames.map((frame) => ({ frame, late_by: 0 })));
    const late = await timeOutline(clip, (frame) => frame - 3);
    expect(late).toMatchObject({ status: 'fail', value: 3, worst_frame: frames[0] });
  });

  test("the dog's feet are never clearly planted", async () => {
    expect((await timeOutline('dog', (frame) => frame)).status).toBe('not_run');
  });

  test('a hand-held camera gives no masks', async () => {
    const clip = await openClip(sample('footage/camel/frames'));
    expect(await deriveMatte(clip, { start: 70, end: 90 }, {})).toBe('moving_camera');
  });
});

describe('the demo @long', () => {
  const shotOf = (category) => DEMO_SHOTS.find((shot) => shot.category === category);

  test("the camel's late forefoot is caught, and its repair passes", async () => {
    const { footage, masks, flawed, repaired } = await renderShot(shotOf('camel'), scratch());
    const { lot } = await createLot(scratch(), { source: footage, masks });
    expect((await judge(lot, 'first', flawed.frames)).M9).toMatchObject({
      status: 'fail',
      value: 8,
      worst_frame: 7,
    });
    for (const { status } of Object.values(await judge(lot, 'second', repaired.frames)))
      expect(status).toBe('pass');
  });

  test("the cow's steps are too short, so its legs run together, and no landing is called late", async () => {
    const { footage, masks, flawed } = await renderShot(shotOf('cow'), scratch());
    const { lot } = await createLot(scratch(), { source: footage, masks });
    expect((await judge(lot, 'first', flawed.frames)).M9).toMatchObject({
      status: 'not_run',
      summary: expect.stringContaining('frame 16 in the footage, and none is seen to in the take'),
    });
  });

  test("the cow's derived masks are near its true ones", async () => {
    const cow = shotOf('cow');
    const [footage, masks] = [scratch(), scratch()];
    for (const frame of upTo(24)) {
      const moment = stage(cow, walkCycle(3 * frame));
      writeFileSync(
        join(footage, `${frame}.jpg`),
        paintFootage(cow.landscape, moment).encodeSync('jpeg', 92),
      );
      writeFileSync(join(masks, `${frame}.png`), paintMask(moment.figure).encodeSync('png'));
    }
    const derived = await deriveMatte(await openClip(footage), undefined, {});
    expect(overlap(derived, await readMatte(await openClip(masks), {}))).toBeGreaterThan(0.93);
  });
});
