import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import type { RenderedShot } from '../../src/main/demo/demo-art.worker.ts';
import { walkCycle } from '../../src/main/demo/gait.ts';
import { renderShot } from '../../src/main/demo/install.ts';
import { paintFootage } from '../../src/main/demo/paint-footage.ts';
import { DEMO_SHOTS } from '../../src/main/demo/shots.ts';
import { stage } from '../../src/main/demo/stage.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { scratch } from '../support/scratch.ts';

const [WIDTH, HEIGHT, FRAMES] = [640, 360, 72];
const LEGS = [0, 1, 2, 3];
/** Only on these frames does a take, on twos, show the same instant as the footage. */
const DRAWN = Array.from({ length: FRAMES / 2 }, (_, drawing) => drawing * 2);

const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
const images = (folder) => readdirSync(folder).map((name) => join(folder, name));
const grey = (path) => sharp(path).greyscale().raw().toBuffer();
const hashes = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => sha256(readFileSync(join(entry.parentPath, entry.name))));

function isDown(poses, leg, frame) {
  return poses[frame].hooves[leg][1] === Math.max(...poses.map((pose) => pose.hooves[leg][1]));
}

/** The farthest that a foot on the ground moves over it from one drawing to the next. */
function slide(poses, camera) {
  const worldX = (leg, frame) => poses[frame].hooves[leg][0] - camera[frame][0];
  const moves = LEGS.flatMap((leg) =>
    DRAWN.slice(1)
      .filter((frame) => isDown(poses, leg, frame - 2) && isDown(poses, leg, frame))
      .map((frame) => Math.abs(worldX(leg, frame) - worldX(leg, frame - 2))),
  );
  expect(moves.length).toBeGreaterThan(60);
  return Math.max(...moves);
}

/** The nose's longest jump from one drawing to the next. */
function jump(poses) {
  const moves = DRAWN.slice(1).map((frame) => {
    const [[ax, ay], [bx, by]] = [poses[frame - 2].nose, poses[frame].nose];
    return Math.hypot(bx - ax, by - ay);
  });
  return Math.max(...moves);
}

function landings(poses) {
  return LEGS.map((leg) =>
    DRAWN.slice(1).filter((frame) => isDown(poses, leg, frame) && !isDown(poses, leg, frame - 2)),
  );
}

/** The share of the marked pixels that have no pixel of the mask within `reach`. */
function shareOutside(isMarked, mask, reach) {
  const marked = [...mask.keys()].filter(isMarked);
  const around = [-reach, 0, reach].flatMap((dy) => [-reach, 0, reach].map((dx) => dy * WIDTH + dx));
  expect(marked.length).toBeGreaterThan(1500);
  return marked.filter((pixel) => !around.some((step) => mask[pixel + step] > 0)).length / marked.length;
}

test('the shots have different animals and different flaws', () => {
  expect(new Set(DEMO_SHOTS.map((shot) => shot.category)).size).toBe(3);
  expect(DEMO_SHOTS.map((shot) => shot.flaw).sort()).toEqual(['lateContact', 'pop', 'slidingFeet']);
});

test('a cancelled drawing rejects with the reason', async () => {
  const control = new AbortController();
  const drawing = renderShot(DEMO_SHOTS[0], scratch(), { signal: control.signal });
  control.abort(new Error('Cancelled'));
  await expect(drawing).rejects.toThrow('Cancelled');
});

describe.each(DEMO_SHOTS.map((shot, index) => [shot.id + (index > 0 ? ' @long' : ''), shot]))(
  '%s',
  (_, shot) => {
    const folder = scratch();
    let made: RenderedShot;
    beforeAll(async () => {
      made = await renderShot(shot, folder);
    });

    if (shot === DEMO_SHOTS[0]) {
      test('is the same, byte for byte, when drawn again @long', async () => {
        const again = scratch();
        await renderShot(shot, again);
        expect(hashes(again)).toEqual(hashes(folder));
      });
    }

    test('has an image and a row for every frame, and takes on twos', async () => {
      for (const sequence of [made.footage, made.masks, made.flawed.frames, made.repaired.frames]) {
        expect(images(sequence)).toHaveLength(FRAMES);
        expect(await sharp(images(sequence)[0]).metadata()).toMatchObject({ width: WIDTH, height: HEIGHT });
      }
      for (const track of [made.camera, made.flawed.poses, made.repaired.poses]) {
        expect(json(track)).toHaveLength(FRAMES);
      }
      for (const take of [made.flawed, made.repaired]) {
        const frames = hashes(take.frames);
        expect(frames.map((hash) => frames.indexOf(hash))).toEqual(DRAWN.flatMap((frame) => [frame, frame]));
        expect(DRAWN).toEqual(expect.arrayContaining(take.keys));
      }
    });

    test('has a doodle in the units of Quick, Draw!', () => {
      const { word, drawing } = json(made.design);
      const values = drawing.flat(2);
      expect(word).toBe(shot.category);
      expect(drawing.every(([xs, ys]) => xs.length === ys.length)).toBe(true);
      expect(values.every(Number.isInteger)).toBe(true);
      expect([Math.min(...values), Math.max(...values)]).toEqual([0, 255]);
    });

    test('the repaired take walks in four beats, smoothly, on feet that stay put', () => {
      const poses = json(made.repaired.poses);
      expect(landings(poses)).toEqual([
        [8, 40],
        [24, 56],
        [32, 64],
        [16, 48],
      ]);
      expect(slide(poses, json(made.camera))).toBeLessThan(0.03);
      expect(jump(poses)).toBeLessThan(15);
    });

    test('the flawed take has its own flaw and no other', () => {
      const [flawed, repaired] = [json(made.flawed.poses), json(made.repaired.poses)];
      const found = {
        slidingFeet: slide(flawed, json(made.camera)) > 4,
        pop: jump(flawed) > 50,
        lateContact: landings(flawed)[0][0] - landings(repaired)[0][0] >= 6,
      };
      expect(Object.keys(found).filter((flaw) => found[flaw])).toEqual([shot.flaw]);
    });

    test('the takes are drawn differently exactly where their poses differ', () => {
      const differing = (a, b) =>
        DRAWN.filter((frame) => JSON.stringify(a[frame]) !== JSON.stringify(b[frame]));
      expect(differing(hashes(made.flawed.frames), hashes(made.repaired.frames))).toEqual(
        differing(json(made.flawed.poses), json(made.repaired.poses)),
      );
    });

    test.each([0, 22, 70])('the mask of frame %i covers the animal and nothing else', async (frame) => {
      const mask = await grey(images(made.masks)[frame]);
      const footage = await sharp(images(made.footage)[frame]).raw().toBuffer();
      const empty = paintFootage(shot.landscape, { ...stage(shot, walkCycle(frame)), figure: [] }).data();
      const change = (pixel) =>
        Math.max(
          ...[0, 1, 2].map((channel) => Math.abs(footage[pixel * 3 + channel] - empty[pixel * 4 + channel])),
        );
      // The shadow on the ground changes a pixel by less than 50.
      expect(shareOutside((pixel) => change(pixel) > 50, mask, 0)).toBeLessThan(0.002);
      const changed = mask.map((_, pixel) => (change(pixel) > 8 ? 255 : 0));
      expect(shareOutside((pixel) => mask[pixel] > 127, changed, 0)).toBeLessThan(0.02);
    });

    test.each([0, 22, 70])(
      'the ink of repaired frame %i lies on the animal in the footage',
      async (frame) => {
        const drawing = await grey(images(made.repaired.frames)[frame]);
        const mask = await grey(images(made.masks)[frame]);
        expect(shareOutside((pixel) => drawing[pixel] < 170, mask, 3)).toBeLessThan(0.01);
      },
    );
  },
);
