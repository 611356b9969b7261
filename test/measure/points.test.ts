import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distance, scaled } from '../../src/common/geometry.ts';
import { pointsFault, RIGS, rigOf } from '../../src/common/measure/points.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import {
  openWithKeys,
  readAnnotations,
  saveKeys,
  savePoints,
} from '../../src/main/lots/takes/annotations.ts';
import { retimeTake } from '../../src/main/lots/takes/retime.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { trackPoints } from '../../src/main/measure/track-points.ts';
import { holdsOf, inheritedPoints } from '../../src/main/vision/points/holds.ts';
import { trackBothWays } from '../../src/main/vision/points/sweep.ts';
import { boardOf } from '../../src/renderer/studio/points/board.tsx';
import { drawKites, kiteAt, KITE_RIG as rig } from '../support/kites.ts';
import { ffmpeg, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { lotWith, marksOn, track } from './marked-walks.ts';

const kites = (...places) => places.map((x) => kiteAt(x));

async function trackKites(poses, marked, take = {}) {
  const lot = await lotWith({ media: drawKites(poses), ...take });
  return { lot, ...(await track(lot, { rig, marks: marksOn(marked, poses, rig) })) };
}

function worstError(found, truth) {
  expect(found).toHaveLength(truth.length);
  return Math.max(
    ...truth.flatMap((pose, frame) => rig.map(({ name }) => distance(found[frame][name], pose[name]))),
  );
}

describe('tracking', () => {
  test('finds a slide and a pop between two keys that are alike', async () => {
    const truth = [kiteAt(100), kiteAt(103), kiteAt(100), kiteAt(140, 70), kiteAt(101), kiteAt(100, 51)];
    expect(worstError((await trackKites(truth, [0, 5])).poses, truth)).toBeLessThan(0.75);
  });

  test('goes on before the first mark and after the last, further than one span or block', async () => {
    const truth = upTo(60).map((frame) => kiteAt(40 + 4 * frame, 50 + 15 * Math.sin(frame / 4)));
    const { poses } = await trackKites(truth, [20]);
    expect(worstError(poses, truth)).toBeLessThan(2);
  });

  test('changes no result as its points are confirmed, and follows a correction from every mark', async () => {
    const truth = upTo(25).map((frame) => kiteAt(60 + 1.5 * frame));
    const lot = await lotWith({ media: drawKites(truth) });
    const holds = await holdsOf((await openWithKeys(lot, 'v1')).clip);
    let marking = { rig, marks: marksOn([0, 12, 24], truth, rig) };
    const board = async () =>
      boardOf({ holds, frames: 25, points: marking, tracked: await track(lot, marking) });
    const measured = async () => {
      await savePoints(lot, 'v1', marking);
      return (await measureTake(lot, 'v1', { only: ['M4', 'M5', 'M6'] })).map(
        ({ status, value, details }) => [status, value ?? details.drift],
      );
    };
    const before = await measured();
    expect(before[0]).toEqual(['not_run', expect.closeTo(33, 0)]);
    for (const frame of [5, 6, 17]) {
      const shown = await board();
      const places = shown
        .pointsOn(frame)
        .map(({ name, at }) => [name, at.map((each) => Math.round(10 * each) / 10)]);
      marking = shown.marked(frame, places);
    }
    expect(marking.marks).toHaveLength(6 * rig.length);
    expect(await measured()).toEqual(before);

    marking = (await board()).marked(9, [['head', [90, 60]]]);
    expect(marking.marks.filter(({ confirmed }) => confirmed)).toEqual([]);
    expect((await track(lot, marking)).poses[9].head).toEqual([90, 60]);
  });

  test('flags a drawing that has no such point, and no sound one', async () => {
    const { doubtful } = await trackKites([...kites(100, 105), null, ...kites(115, 120)], [0, 4]);
    expect(doubtful.filter(({ frame }) => frame === 2)).toHaveLength(2);
    expect((await trackKites(kites(100, 105, 110, 115, 120), [0, 4])).doubtful).toEqual([]);
  });

  test('reaches the end of a cycle from its start', async () => {
    const truth = [...kites(100, 110), null, ...kites(90, 95)];
    const marks = [
      ...marksOn([0], truth, rig),
      ...rig.map(({ name }) => ({ frame: 2, point: name, at: null })),
    ];
    const tracked = async (cycle) =>
      (await track(await lotWith({ media: drawKites(truth), cycle }), { rig, marks })).poses;
    const round = await tracked(true);
    expect(round[2]).toEqual({});
    expect(worstError(round.slice(3), truth.slice(3))).toBeLessThan(0.75);
    expect((await tracked(false)).slice(2)).toEqual([{}, {}, {}]);
  });

  test('gives a large take its own pixels', async () => {
    const small = kites(100, 112, 120);
    const truth = small.map(({ head, foot }) => ({ head: scaled(head, 5), foot: scaled(foot, 5) }));
    const lot = await lotWith({ media: drawKites(small, 5) });
    const { poses } = await track(lot, { rig, marks: marksOn([0, 2], truth, rig) });
    expect(poses[0]).toEqual(truth[0]);
    expect(worstError(poses, truth)).toBeLessThan(2);
  });

  test("sees through a movie's compression to its holds", async () => {
    const truth = kites(100, 100, 112, 112, 120, 120);
    const media = join(scratch(), 'kite.mp4');
    await ffmpeg(['-i', join(drawKites(truth), '%04d.png'), '-pix_fmt', 'yuv420p', '-crf', '24', media]);
    const { poses } = await track(await lotWith({ media }), { rig, marks: marksOn([1, 4], truth, rig) });
    expect([poses[0], poses[3], poses[5]]).toEqual([truth[0], poses[2], truth[5]]);
    expect(worstError(poses, truth)).toBeLessThan(0.75);
  });

  test('follows only the corrected span again, and can be cancelled', async () => {
    const truth = upTo(13).map((frame) => kiteAt(61 + 7 * frame));
    const { lot } = await trackKites(truth, [0, 4, 8, 12]);
    const spansFollowed = async (frames) => {
      const reports = [];
      await track(
        lot,
        { rig, marks: marksOn(frames, truth, rig) },
        { report: ({ label }) => reports.push(label) },
      );
      return reports.filter((label) => label === 'Following the points').length;
    };
    expect(await spansFollowed([0, 4, 8, 12])).toBe(0);
    expect(await spansFollowed([0, 4, 5, 8, 12])).toBe(2);
    const stop = new AbortController();
    const work = {
      signal: stop.signal,
      report: ({ label }) => label.startsWith('Following') && stop.abort(),
    };
    await expect(track(lot, { rig, marks: marksOn([2], truth, rig) }, work)).rejects.toThrow(/abort/);
  });

  test('keeps every mark, and loses a point only between marks that hide it', async () => {
    const stayPut = async ({ times, points }) =>
      times.slice(1).map(() => points.map(({ start }) => ({ at: start, cost: 0.01 })));
    const mark = fc.option(fc.option(fc.tuple(fc.nat(99), fc.nat(99))), { nil: undefined, freq: 2 });
    const rows = fc.array(fc.tuple(mark, mark), { minLength: 1, maxLength: 40 });
    const property = fc.asyncProperty(rows, fc.boolean(), async (marks, isCycle) => {
      const holds = marks.map((_, frame) => ({ frame, drawing: String(frame) }));
      const pins = marks.map(
        (row) => new Map(row.flatMap((at, index) => (at === undefined ? [] : [[rig[index].name, { at }]]))),
      );
      const settled = await trackBothWays(
        { rig, holds, pins, period: isCycle ? holds.length : null },
        stayPut,
      );
      for (const [index, { name }] of rig.entries()) {
        const own = marks.map((row) => row[index]);
        const beyond = isCycle ? own : [];
        for (const [hold, at] of own.entries()) {
          const before = [...beyond, ...own.slice(0, hold + 1)].findLast((each) => each !== undefined);
          const after = [...own.slice(hold), ...beyond].find((each) => each !== undefined);
          expect(settled[hold].has(name)).toBe(Boolean(before || after));
          if (at) expect(settled[hold].get(name)).toEqual({ at, isDoubtful: false });
        }
      }
    });
    await fc.assert(property, { seed: 6, numRuns: 200 });
  });
});

describe('marks', () => {
  test('hold wherever their drawing is shown, unless a hold has its own', async () => {
    const lot = await lotWith({ media: drawKites(kites(100, 100, 110, 100, 110, 100)) });
    const marks = [
      { frame: 1, point: 'head', at: [7, 7] },
      { frame: 5, point: 'head', at: [9, 9] },
    ];
    const { poses, rig: used } = await track(lot, { rig, marks });
    expect([0, 1, 3, 5].map((frame) => poses[frame])).toEqual([7, 7, 7, 9].map((at) => ({ head: [at, at] })));
    expect(used).toEqual({ feet: [], head: 'head', segments: [] });
    expect(await track(lot, { rig, marks: [] })).toBeNull();
  });

  test('make a segment of each bone, and of each whole leg', () => {
    const two = RIGS['Two legs'];
    const marks = two.map(({ name }) => ({ frame: 0, point: name, at: [1, 1] }));
    expect(rigOf({ rig: two, marks }).segments.map(({ chains }) => chains[0].join())).toEqual([
      'hip,head',
      'hip,near knee,near foot',
      'hip,far knee,far foot',
    ]);
    for (const each of Object.values(RIGS)) expect(pointsFault({ rig: each, marks: [] })).toBeUndefined();
  });

  test('are kept beside the keys, and go with their drawings into a retimed take', async () => {
    const truth = kites(100, 100, 110, 110, 120, 120);
    const { lot } = await trackKites(truth, [0, 2, 5]);
    await saveKeys(lot, 'v1', [0, 4]);
    await retimeTake(lot, { name: 'v2', parent: 'v1', author: 'The Animator', timing: [1, 1, 1, 4] });
    expect((await readAnnotations(lot, 'v2')).points.marks).toEqual(
      marksOn([0, 3], kites(100, 100, 100, 120), rig),
    );
  });

  test('copied from a parent are doubtful only where it was redrawn', async () => {
    const truth = kites(100, 110, 120);
    const { lot } = await trackKites(truth, [0, 1, 2]);
    await addTake(lot, { name: 'v2', parent: 'v1', media: drawKites(kites(100, 114, 117, 120)) });
    const [v1, v2] = [await openWithKeys(lot, 'v1'), await openWithKeys(lot, 'v2')];
    await savePoints(
      lot,
      'v2',
      await inheritedPoints((await readAnnotations(lot, 'v1')).points, v1.clip, v2.clip),
    );
    expect((await readAnnotations(lot, 'v2')).points.marks.map(({ frame }) => frame)).toEqual([
      0, 0, 1, 1, 3, 3,
    ]);
    expect((await trackPoints(lot, v2)).doubtful.map(({ frame }) => frame)).toEqual([1, 1]);
    expect(await measureTake(lot, 'v2', { only: ['M6'] })).toMatchObject([
      { status: 'not_run', needs: 'points', summary: expect.stringContaining('1 changed drawing') },
    ]);
  });

  test('are refused by file and cause where they do not fit', async () => {
    const lot = await lotWith({ media: drawKites(kites(100)) });
    const take = await openWithKeys(lot, 'v1');
    const mark = { frame: 0, point: 'head', at: [1, 1] };
    const read = (points) => {
      mkdirSync(join(lot.path, 'marks'), { recursive: true });
      const text = JSON.stringify({ format_version: 1, points: { rig, marks: [mark], ...points } }, null, 1);
      writeFileSync(join(lot.path, 'marks/v1.json'), `\uFEFF${text.replaceAll('\n', '\r\n')}`);
      return trackPoints(lot, take);
    };
    expect((await read({})).poses).toEqual([{ head: [1, 1] }]);
    for (const [points, cause] of [
      [{ rig: [rig[0], rig[0]] }, 'Two points are named "head"'],
      [{ rig: [{ ...rig[0], from: 'foot' }, rig[1]] }, '"head" hangs from itself'],
      [{ rig: [{ ...rig[0], from: 'neck' }] }, '"head" hangs from "neck", which is not'],
      [{ rig: [{ name: '__proto__', kind: 'foot' }] }, 'A point cannot be named'],
      [{ marks: [{ ...mark, point: 'tail' }] }, '"tail" is marked, but'],
      [{ marks: [{ ...mark, frame: 1 }] }, `"head" on frame 1 is outside the take's 1 frame`],
      [{ marks: [{ ...mark, at: [321, 1] }] }, '"head" on frame 0 is outside'],
    ])
      await expect(read(points)).rejects.toThrow(`v1.json: ${cause}`);
  });
});
