import { beforeAll, describe, expect, test } from 'vitest';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { alignLot } from '../../src/main/lots/source/alignment.ts';
import { closed, compare, drawn, moved, paintFrames, saved, walk, walker } from '../support/masks.ts';
import { scratch } from '../support/scratch.ts';

const outline = (frame) => closed(walker(frame));
const statuses = (results) => Object.values(results).map(({ status }) => status);
const PASSES = ['pass', 'pass', 'pass'];

let footage;
let lot;
const lotWith = async (masks, source = footage) => (await createLot(scratch(), { source, masks })).lot;
const judge = async (frames, fields, within = lot) => compare(within, await drawn(within, frames, fields));

beforeAll(async () => {
  footage = paintFrames(walk());
  lot = await lotWith(footage);
});

describe('a faithful take passes', () => {
  test('on ones, with each footfall found', async () => {
    const results = await judge(walk(outline));
    expect(statuses(results)).toEqual(PASSES);
    expect(results.M3.value).toBeGreaterThan(0.97);
    expect(results.M9.details.contacts).toEqual([10, 22, 34].map((frame) => ({ frame, late_by: 0 })));
    expect(results.M10.warnings ?? []).toEqual([]);
  });

  test.each([0, 1])('on twos, from frame %i', async (first) => {
    expect(statuses(await judge(walk((frame) => outline(frame - ((frame + first) % 2)))))).toEqual(PASSES);
  });

  test('its contacts, though it is drawn to one side', async () => {
    const { M9 } = await judge(walk((frame) => moved(outline(frame), ([x, y]) => [x + 25, y])));
    expect(M9).toMatchObject({ status: 'pass', value: 0 });
  });

  test('with legs that are single lines', async () => {
    const stick = ([body, ...legs]) => [...closed([body]), ...legs.map(([hip, , , foot]) => [hip, foot])];
    expect(statuses(await judge(walk((frame) => stick(walker(frame)))))).toEqual(PASSES);
  });

  test('under a camera that follows the subject', async () => {
    const followed = walk((frame) => walker(frame, { pan: 4 }));
    const results = await judge(followed.map(closed), {}, await lotWith(saved('masks.json', followed)));
    expect(statuses(results)).toEqual(PASSES);
    expect(results.M9.details.contacts).toHaveLength(3);
  });
});

describe('a flawed take fails at the flaw', () => {
  test('M3: drawn too large from frame 16, and most on frame 30', async () => {
    const grown = (frame) => moved(outline(frame), ([x, y]) => [x, y - (frame === 30 ? 2 : 0.6) * (160 - y)]);
    const { M3 } = await judge(walk((frame) => (frame < 16 ? outline(frame) : grown(frame))));
    expect(M3).toMatchObject({ status: 'fail', worst_frame: 30 });
    const [silhouette, stray] = M3.overlay;
    expect(Math.min(...silhouette.strokes.flat().map(([, y]) => y))).toBeCloseTo(39.5);
    expect(stray.strokes.flat().filter(([, y]) => y < 36).length).toBeGreaterThan(50);
  });

  test('M3: one blank frame among good ones', async () => {
    const { M3 } = await judge(walk((frame) => (frame === 7 ? [] : outline(frame))));
    expect(M3).toMatchObject({ status: 'fail', value: expect.closeTo(0.97, 1), worst_frame: 7 });
    expect(M3.summary).toContain('which is blank. It scores 0 there');
  });

  test('M9: one foot hangs for four frames', async () => {
    const hung = (frame) => {
      const [body, fore, hind] = outline(frame);
      const isLate = frame >= 30 && frame < 38;
      return [body, isLate ? fore.map(([x, y]) => [x, Math.min(y, 140)]) : fore, hind];
    };
    const { M9, M3 } = await judge(walk(hung));
    expect(M9).toMatchObject({ status: 'fail', value: 4, worst_frame: 34 });
    expect(M9.summary).toBe('A foot lands on frame 34 in the footage, but 4 frames later in the take.');
    expect(M9.overlay.map(({ tone }) => tone)).toEqual(['source', 'take']);
    expect(M3.status).toBe('pass');
  });

  test('M9: a leg that is left out of some drawings is not called late', async () => {
    const hidden = (frame) => outline(frame).slice(0, frame >= 12 && frame < 36 ? 2 : 3);
    const { M9 } = await judge(walk(hidden));
    expect(M9).toMatchObject({ status: 'not_run', summary: expect.stringContaining('frame 22') });
  });

  test('M9: the feet never move', async () => {
    const { M9 } = await judge(walk((frame) => moved(outline(11), ([x, y]) => [x + 4 * (frame - 11), y])));
    expect(M9).toMatchObject({ status: 'fail', summary: expect.stringContaining('it does not within') });
  });

  test.each([-10, 9, 22, 24])(
    'M9: a walk that is %i frames late is not paired with other steps',
    async (lag) => {
      const { M9 } = await judge(walk((frame) => outline(frame - lag)));
      expect(M9).toMatchObject({ status: 'fail', value: Math.abs(lag) });
      expect(M9.summary).toContain(lag < 0 ? 'earlier' : 'later');
    },
  );

  test('M9: a walk in place that is half a stride out could be early or late', async () => {
    const inPlace = (lag) => walk((frame) => walker(frame - lag, { pan: 4 }));
    const { M9 } = await judge(inPlace(12).map(closed), {}, await lotWith(saved('masks.json', inPlace(0))));
    expect(M9).toMatchObject({ status: 'not_run', summary: expect.stringContaining('which of its steps') });
  });

  test('M10: a jolt on frame 17 counts, and a steady offset does not', async () => {
    const shift = (frame) => moved(outline(frame), ([x, y]) => [x + 30, y - (frame === 17 ? 32 : 0)]);
    const { M10 } = await judge(walk(shift));
    expect(M10).toMatchObject({ status: 'fail', worst_frame: 17, value: expect.closeTo(10, 0) });
    expect(M10.summary).toContain('too high');
  });

  test('blank paper passes nothing', async () => {
    expect(statuses(await judge(walk(() => [])))).toEqual(['not_run', 'not_run', 'not_run']);
  });

  test('footage in which nothing lands has no contact to time', async () => {
    const gliding = walk((frame) => walker(frame).slice(0, 1));
    const { M9 } = await judge(gliding.map(closed), {}, await lotWith(saved('masks.json', gliding)));
    expect(M9.status).toBe('not_run');
  });
});

describe('take and footage meet at the same instant and scale', () => {
  test('a slide and a trim are honoured, and make the results stale', async () => {
    const own = await lotWith(footage);
    const take = await drawn(
      own,
      walk((frame) => outline(frame + 8), 44),
    );
    const before = await compare(own, take);
    expect(before.M3.status).toBe('fail');
    await alignLot(own, { source: { trim: { start: 3, end: 48 } }, slides: [{ take, frames: 5 }] });
    const after = await compare(own, take);
    expect(statuses(after)).toEqual(PASSES);
    expect(after.M3.details).toMatchObject({ compared: 40, outside_footage: 4 });
    expect(after.M3.inputs.masks).not.toBe(before.M3.inputs.masks);
  });

  test('a take at half the rate', async () => {
    const results = await judge(
      walk((frame) => outline(frame && 2 * frame), 24),
      { fps: 12 },
    );
    expect(statuses(results)).toEqual(PASSES);
    expect(results.M3.value).toBeGreaterThan(0.95);
  });

  test('a cycle repeats beside the footage', async () => {
    const inPlace = walk((frame) => walker(frame, { pan: 4 }));
    const own = await lotWith(saved('masks.json', inPlace));
    const { M3, M9 } = await judge(inPlace.slice(0, 24).map(closed), { cycle: true }, own);
    expect(M3.details).toMatchObject({ compared: 48, min: expect.closeTo(1, 1) });
    expect(M3.plot.points).toHaveLength(24);
    expect(M9.details.contacts.map(({ frame }) => frame)).toEqual([10, 22, 10]);
  });

  test('frames with no mask are skipped and counted', async () => {
    const some = Object.fromEntries([...walk().entries()].filter(([frame]) => frame % 2 === 0));
    const results = await judge(walk(outline), {}, await lotWith(saved('masks.json', some)));
    expect(statuses(results)).toEqual(PASSES);
    expect(results.M3.warnings).toEqual(['Skipped 24 frames with no mask.']);
  });

  test('a wider take is centred on the footage, with a warning', async () => {
    const { M3 } = await judge(
      walk((frame) => moved(outline(frame), ([x, y]) => [x + 50, y])),
      { W: 420 },
    );
    expect(M3.value).toBeGreaterThan(0.97);
    expect(M3.warnings).toEqual([expect.stringContaining('420×180 and the footage 320×180')]);
  });

  test('footage that was cropped and flipped while it was loose stays so', async () => {
    const { lot: own } = await createLot(scratch(), { source: footage });
    await alignLot(own, { source: { crop: { x: 0, y: 20, width: 300, height: 150 }, flip: true } });
    await createLot(own.path, { masks: footage });
    const seen = walk((frame) => moved(outline(frame), ([x, y]) => [600 - 2 * x, 2 * (y - 20)]));
    const results = await judge(seen, { W: 600, H: 300 }, own);
    expect(statuses(results)).toEqual(PASSES);
    expect(results.M3.value).toBeGreaterThan(0.97);
  });

  test('matched footage is cropped and flipped with its masks, and a take is then slid against it', async () => {
    const own = await lotWith(footage);
    await alignLot(own, { source: { crop: { x: 0, y: 20, width: 300, height: 150 }, flip: true } });
    const late = walk((frame) => moved(outline(frame - 6), ([x, y]) => [600 - 2 * x, 2 * (y - 20)]));
    const take = await drawn(own, late, { W: 600, H: 300 });
    expect((await compare(own, take, ['L1'])).L1).toMatchObject({ status: 'fail', value: 6 });
    await alignLot(own, { slides: [{ take, frames: -6 }] });
    expect(statuses(await compare(own, take, ['L1', 'M3', 'M10']))).toEqual(PASSES);
  });

  test('scaling changes no ratio', async () => {
    const late = walk((frame) => outline(frame - 3));
    const at = (zoom) =>
      judge(
        late.map((cel) => moved(cel, ([x, y]) => [x * zoom, y * zoom])),
        { W: 320 * zoom, H: 180 * zoom },
      );
    const [small, large] = [await at(3), await at(12)];
    for (const id of ['M3', 'M9', 'M10']) expect(large[id].value).toBeCloseTo(small[id].value, 2);
    expect(large.M9.value).toBe(3);
    expect(large.M9.overlay[0].strokes[0][0][1]).toBeCloseTo(160 * 12, -1.5);
  });
});
