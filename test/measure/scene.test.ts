import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { boxOf, distance } from '../../src/common/geometry.ts';
import { backgroundHolds as background } from '../../src/main/measure/tests/background.ts';
import { lineBoil as boil } from '../../src/main/measure/tests/boil.ts';
import { strokeMatch } from '../../src/main/measure/tests/stroke-match.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { scaleOf } from '../../src/main/vision/scale.ts';
import { lineOf, Nearby } from '../../src/main/vision/scene/lines/dashes.ts';
import { rasterScene } from '../../src/main/vision/scene/raster-scene.ts';
import { ffmpeg } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import {
  asPictures,
  asVectors,
  BODY,
  drawn,
  FRAMES,
  jittered,
  redrawn,
  shifted,
  testShot,
  times,
  walker,
} from '../support/scenery.ts';
import { scratch } from '../support/scratch.ts';

const B1 = { min: 90 };
const M8 = { max: 1 };
const dashes = (drawing = []) => drawing.map((stroke) => lineOf(stroke, 1));
const withCast = (draw, changes) => testShot({ cast: { frames: times(FRAMES, draw) }, ...changes });

/** The share of traced line that is on the right side of the split. */
function accuracy({ cels, exposure, scenery }, shot) {
  const verdicts = exposure.flatMap((cel, frame) => {
    const cast = new Nearby(dashes(shot.cast.frames[frame]), 3);
    const areCast = (drawing) =>
      dashes(drawing)
        .flat()
        .map(({ x, y }) => cast.gap(x, y) <= 3);
    return [...areCast(cels[cel].character), ...areCast(scenery[0]?.drawings[cel]).map((isCast) => !isCast)];
  });
  return verdicts.filter(Boolean).length / verdicts.length;
}

it("M8 measures a cycle's join, where scenery that has crept jumps back", () => {
  const creeping = asVectors(redrawn(testShot(), ({ strokes }, frame) => shifted(strokes, 0.25 * frame)));
  expect(boil(creeping, M8).status).toBe('pass');
  const cycle = { ...creeping, take: { ...creeping.take, isCycle: true } };
  expect(boil(cycle, M8)).toMatchObject({ status: 'fail', worst_frame: 0 });
});

describe('a raster take', () => {
  it('is split where the character crosses a fence and stands on the ground, and neither is boil', async () => {
    const specimen = await asPictures(testShot());
    expect(accuracy(specimen.scene, testShot())).toBeGreaterThan(0.96);
    expect(specimen.scene.camera.origin).toBe('assumed_still');
    expect(background(specimen, B1).status).toBe('pass');
    expect(boil(specimen, M8).value).toBeLessThan(0.4);
  });

  it('passes T3 however its lines were cut by the tracer, and fails on the key that is another drawing', async () => {
    const t3 = async (draw) => {
      const { take, scene } = await asPictures(withCast(draw));
      return strokeMatch({ take: { ...take, keys: scene.keys }, scene }, { min: 70 });
    };
    expect((await t3((frame) => walker(frame))).status).toBe('pass');
    const other = [times(24, (turn) => [100 + 9 * turn, turn % 2 ? 30 : 190])];
    const found = await t3((frame) => (frame === 12 ? other : walker(frame)));
    expect([found.status, found.details.worst_pair.includes(12)]).toEqual(['fail', true]);
  });

  it('gives the pan of the ground under the character, among faster and slower planes', async () => {
    const camera = times(FRAMES, (frame) => [-0.12 * frame ** 2, 0]);
    const shot = withCast((frame) => walker(frame, 4), { camera });
    const specimen = await asPictures(shot);
    const { path, origin } = specimen.scene.camera;
    expect(origin).toBe('estimated');
    expect(Math.max(...path.map((place, frame) => distance(place, camera[frame])))).toBeLessThan(1.5);
    expect(accuracy(specimen.scene, shot)).toBeGreaterThan(0.94);
    expect(background(specimen, B1).status).toBe('not_applicable');
    expect(boil(specimen, M8).status).toBe('pass');
  });

  it('keeps scenery that boils on twos as scenery, and fails it', async () => {
    const shot = redrawn(testShot(), ({ strokes }, frame) => jittered(strokes, 2.2, frame >> 1));
    const specimen = await asPictures(shot);
    expect(accuracy(specimen.scene, shot)).toBeGreaterThan(0.94);
    expect([background(specimen, B1).status, boil(specimen, M8).status]).toEqual(['fail', 'fail']);
  });

  it('does not take scenery that jumps on one key for a pan', async () => {
    const shot = redrawn(testShot(), ({ strokes }, frame) =>
      frame === 12 ? shifted(strokes, 12, -8) : strokes,
    );
    const specimen = await asPictures(shot);
    expect(specimen.scene.camera.origin).toBe('assumed_still');
    expect(background(specimen, B1)).toMatchObject({ status: 'fail', worst_frame: 12 });
  });

  it('is all character where a cut-out slides over blank paper', async () => {
    const { scene } = await asPictures(withCast((frame) => shifted(BODY, 100 + 5 * frame), { objects: [] }));
    expect(scene).toMatchObject({ scenery: [], camera: { origin: 'assumed_still' } });
  });

  it('keeps the still body of a character that only waves', async () => {
    const arm = (frame) => drawn(`85,85 ${85 + 60 * Math.sin(frame)},${50 - 20 * Math.cos(frame) ** 2}`);
    const objects = testShot().objects.filter(({ id }) => id !== 'fence');
    const shot = withCast((frame) => [...walker(0), ...arm(frame)], { objects });
    const { scene } = await asPictures(shot);
    const kept = new Nearby(dashes(scene.cels[0].character), 3);
    expect(
      dashes(walker(0))
        .flat()
        .filter(({ x, y }) => kept.gap(x, y) > 3).length,
    ).toBeLessThan(3);
    expect(accuracy(scene, shot)).toBeGreaterThan(0.94);
  });

  it('has a scene even on blank paper, which passes nothing', async () => {
    const camera = times(FRAMES, () => [5, 5]);
    const specimen = await asPictures(
      withCast(() => [], { objects: [] }),
      camera,
    );
    expect(specimen.scene).toMatchObject({
      keys: [0],
      scenery: [],
      camera: { path: camera.map(() => [0, 0]) },
    });
    expect([background(specimen, B1).status, boil(specimen, M8).status]).toEqual([
      'not_applicable',
      'not_run',
    ]);
  });
});

describe.skipIf(!hasSamples)('sample takes', () => {
  const sceneOf = async (path) => rasterScene(await openClip(sample(path)), null, {});

  it.each(['camel-takes/late', 'lineart/dwanko-run', 'lineart/jostc-keys/car'])(
    '%s has no scenery',
    async (path) => {
      expect(await sceneOf(path)).toMatchObject({ scenery: [], camera: { origin: 'assumed_still' } });
    },
  );

  /** The walk cycle, as ffmpeg saves it with these options. */
  async function walk(name, ...options) {
    const folder = scratch();
    await ffmpeg(['-i', join(sample('lineart/krita-walkcycle'), '%04d.png'), ...options, join(folder, name)]);
    const clip = await openClip(name.endsWith('.png') ? folder : join(folder, name));
    return { take: { ...clip, scale: scaleOf(clip) }, scene: await rasterScene(clip, null, {}) };
  }

  it.each([
    ['at its own size', '%04d.png'],
    ['at 480 pixels', '%04d.png', '-vf', 'scale=480:-1'],
    ['at 900 pixels', '%04d.png', '-vf', 'scale=900:-1'],
    ['as a rough movie', 'walk.mp4', '-crf', '30', '-pix_fmt', 'yuv420p'],
  ])("takes only the walk cycle's ground line for scenery %s, and it holds", async (_, ...saved) => {
    const { take, scene } = await walk(...saved);
    const { left, top, right, bottom } = boxOf(scene.scenery[0].drawings.flat(2));
    expect(right - left).toBeGreaterThan(take.width * (580 / 600));
    expect(bottom - top).toBeLessThan(take.width * (20 / 600));
    for (const keys of [[], [0, 7, 12, 19]])
      expect(background({ take: { ...take, keys }, scene }, B1).value).toBeGreaterThan(94);
    expect(boil({ take, scene }, M8).status).toBe('pass');
  });

  it("still finds the frame on which a large walk's ground line jumps", async () => {
    const jump = "scale=900:-1,crop=iw:ih-12:0:'12*between(t,0.19,0.21)'";
    const specimen = await walk('%04d.png', '-vf', jump, '-frames:v', '8');
    expect(background(specimen, B1)).toMatchObject({ status: 'fail', worst_frame: 5 });
  });
});
