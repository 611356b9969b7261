import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { forgetCharacter, saveFollowed } from '../../src/main/lots/index.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { datedResults } from '../../src/main/measure/standing.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { findFigures } from '../../src/main/vision/figure/find-figures.ts';
import { fillMatte } from '../../src/main/vision/masks/read-matte.ts';
import { takeScene } from '../../src/main/vision/scene/take-scene.ts';
import { compare, moved, overlap, SIZE, saved, walk, walker } from '../support/masks.ts';
import { ffmpeg } from '../support/numbered.ts';
import { BACKGROUNDS, BRUSHES, paintTake } from '../support/painted.ts';
import { scratch } from '../support/scratch.ts';

const { none, white, landscape } = BACKGROUNDS;
const { flat, shaded, ink, pencil } = BRUSHES;
const painted = (frames, background, brushes) => paintTake(frames, SIZE, background, brushes);
const steps = walk((frame) => walker(4 * frame), 12);

async function overlapWith(frames, media) {
  const figures = await findFigures(await openClip(media), {});
  const silhouettes = figures.exposure.map((drawing) => figures.silhouettes[drawing]);
  return overlap({ ...figures, silhouettes }, await fillMatte(frames, JSON.stringify(frames), SIZE, {}));
}

describe("the character's silhouette", () => {
  const withTree = (pen, size) => {
    white(pen, size);
    Object.assign(pen, { fillStyle: '#396' }).fillRect(0, 161, size.width, 6);
    pen.fillRect(150, 10, 14, 155);
  };
  const onTheSpot = walk(
    (frame) =>
      moved(walker(2 * frame, { pan: 4 }), ([x, y]) => [x + 90 + 3 * (frame % 3), y + 3 * (frame % 2)]),
    12,
  );
  const onlyLegsMove = walk((frame) => walker(2 * frame, { pan: 4 }), 12);

  test.each([
    ['white paint on transparency', steps, none, flat('#fff')],
    ['pale colour on white', steps, white, flat('#fd8')],
    ['colour that passes a tree on white', steps, withTree, flat('#c33')],
    ['a shaded figure on a painted background', steps, landscape, shaded],
    ['a walk on the spot on a painted background', onTheSpot, landscape, flat('#e83')],
    ['a body that holds while its legs move', onlyLegsMove, white, flat('#e83')],
    ['one drawing', steps.slice(0, 1), white, shaded],
  ])('is found for %s', async (_, frames, background, brush) => {
    expect(await overlapWith(frames, painted(frames, background, brush))).toBeGreaterThan(0.9);
  });

  test('is found in a lossy movie, whose holds stay holds', async () => {
    const twos = steps.flatMap((drawing) => [drawing, drawing]);
    const movie = join(scratch(), 'take.mp4');
    await ffmpeg(['-i', join(painted(twos, landscape, shaded), '%d.png'), '-pix_fmt', 'yuv420p', movie]);
    expect(await overlapWith(twos, movie)).toBeGreaterThan(0.85);
    expect((await findFigures(await openClip(movie), {})).silhouettes).toHaveLength(12);
  });

  test.each([
    ['ink', [ink], undefined],
    ['ink round pale colour', [flat('#fd8'), ink], undefined],
    ['dark colour', [flat('#236')], true],
    ['pale pencil', [pencil], true],
  ])('stands in for the lines, or not, in a take of %s', async (_, brushes, isPainted) => {
    const scene = await takeScene(await openClip(painted(steps, white, brushes)), null, {});
    expect(scene.isPainted).toBe(isPainted);
  });
});

describe('the tests of a painted take', () => {
  let lot;
  let count = 0;
  beforeAll(async () => {
    ({ lot } = await createLot(scratch(), {
      source: painted(walk(), white, ink),
      masks: saved('masks.json', walk()),
    }));
  });
  const judge = async (media, only) => {
    const name = `take-${count++}`;
    await addTake(lot, { name, media, author: 'A' });
    return compare(lot, name, only);
  };

  test.each([
    ['paint', landscape, shaded],
    ['rough pencil', white, pencil],
  ])(
    'in %s, it is held to the footage, and the tests of line art fold away',
    async (_, background, brush) => {
      const results = await judge(painted(walk(), background, brush), [
        'L1',
        'M3',
        'M9',
        'M10',
        'T1',
        'T3',
        'M1',
      ]);
      for (const id of ['L1', 'M3', 'M9', 'M10']) expect(results[id], id).toMatchObject({ status: 'pass' });
      for (const id of ['T1', 'T3', 'M1']) expect(results[id].status).toBe('not_applicable');
    },
  );

  test('late paint fails', async () => {
    const late = walk((frame) => walker(frame - 6));
    const { L1, M9 } = await judge(painted(late, none, flat('#e83')), ['L1', 'M9']);
    expect([L1, M9]).toMatchObject(Array(2).fill({ status: 'fail', value: 6 }));
  });

  test('M8 finds an edge that boils, and passes one that holds while the legs move', async () => {
    const standing = (boil) =>
      walk((frame) => {
        const [body, ...legs] = walker(frame, { pan: 4 });
        return [...moved([body], ([x, y]) => [x + boil * (frame % 2), y + boil * (frame % 2)]), ...legs];
      }, 9);
    expect((await judge(painted(standing(0), white, flat('#e83')), ['M8'])).M8.status).toBe('pass');
    expect((await judge(painted(standing(2), white, flat('#e83')), ['M8'])).M8.status).toBe('fail');
  });

  test('over a background that pans, the character is asked for, and keeps its holds once it is followed', async () => {
    const twos = walk((frame) => walker(frame - (frame % 2)));
    const panning = (pen, size, frame) => landscape(pen, size, frame, 5 * frame);
    await addTake(lot, { name: 'pan', media: painted(twos, panning, shaded), author: 'A' });
    const measure = () => compare(lot, 'pan', ['L1', 'M3', 'M8']);
    const unfound = { status: 'not_run', needs: 'character' };
    expect((await measure()).M3).toMatchObject(unfound);

    // As a model would give them: a pixel out on the second frame of each hold.
    const wavering = twos.map((drawing, frame) => moved(drawing, ([x, y]) => [x + (frame % 2), y]));
    const facts = { model: 'A model', span: { start: 0, end: 48 }, prompts: [], cuts: [], troubles: [] };
    await saveFollowed(lot, await fillMatte(wavering, 'wavering', SIZE, {}), facts, null, 'pan');
    expect((await datedResults(lot, 'pan')).every(({ is_stale }) => is_stale)).toBe(true);
    const { L1, M3, M8 } = await measure();
    expect([L1.status, M3.status, M8.status]).toEqual(['pass', 'pass', 'not_applicable']);
    expect(L1.details.drawings).toBeCloseTo(24, -1);

    await forgetCharacter(lot, 'pan');
    expect((await measure()).M3).toMatchObject(unfound);
  });
});
