// The footage's ground under a take that follows it, and the feet that M4 measures.
import { type Box, boxOf, minus, type Point, plus, scaled } from '../../../common/geometry.ts';
import { findTest, type TestEntry } from '../../../common/measure/index.ts';
import { clamp, deviation, mean, sum } from '../../../common/statistics.ts';
import { openFootage, sourcePicture } from '../../lots/index.ts';
import { runInWorker } from '../../system/index.ts';
import {
  boundsOf,
  type Camera,
  celOn,
  changes,
  extentOf,
  footageCamera,
  type Scene,
  SHORTEST_PAN,
  type Silhouette,
} from '../../vision/index.ts';
import { isLack, notRun } from '../finding.ts';
import type { FilmedGround } from '../specimen.ts';
import type { Supplier } from '../tested-take.ts';
import { masksPart } from './masks.ts';

/** From the subject to the character, on a frame. */
interface Gap {
  frame: number;
  gap: Point;
}

export const NO_GROUND = notRun(
  "The footage's ground shows too little detail to follow its camera. Mark the feet on the keys.",
  'points',
);
const OUT_OF_TIME = notRun(
  'The feet are checked against the footage once the take keeps its timing, so mend the timing first.',
);
const UNALIGNED_TAKE = notRun(
  'The take cannot be lined up with the footage, so that does not show when a foot is planted. Mark the feet on the keys.',
  'points',
);
export const UNMATCHED = notRun('The take is not drawn over matched footage.');

export const groundPart: Supplier<FilmedGround> = {
  depends: masksPart.depends,
  supply: async ({ lot, alignment, facts, part }, work) => {
    const performance = await part('performance');
    if (isLack(performance) || performance.isLoose || facts.isCycle) return UNMATCHED;
    const [scene, footage] = [await part('scene'), await openFootage(lot, work)];
    if (isLack(scene) || !footage) return UNMATCHED;
    // A foot that is out of step is in the air while the footage's is down, and a late camera is another camera.
    const specimen = { take: facts, performance, scene };
    const timing = await runInWorker('examine', { test: findTest('L1') as TestEntry, specimen }, work.signal);
    if (timing.status !== 'pass') return timing.status === 'fail' ? OUT_OF_TIME : UNALIGNED_TAKE;

    const moments = scene.exposure.map((_, frame) => performance.start + frame - timing.value);
    const frames = moments.map(
      (at) => performance.frames[clamp(at, 0, performance.frames.length - 1)] as number,
    );
    const silhouettes = moments.map((at) => performance.silhouettes[at] ?? []);
    const source = sourcePicture(footage.clip, alignment.source);
    const path = await footageCamera(source, frames, silhouettes, performance, work);
    if (!path) return NO_GROUND;
    const { width, height } = performance;
    return { width, height, silhouettes, path, camera: takeCamera(scene, facts.scale, silhouettes, path) };
  },
};

/** A take with no camera of its own has the footage's, unless its character moves as if that stood still. */
function takeCamera(scene: Scene, scale: number, silhouettes: Silhouette[], path: Point[]): Camera {
  if (scene.camera.origin !== 'assumed_still' || extentOf(path) < SHORTEST_PAN) return scene.camera;
  const middle = ({ left, top, right, bottom }: Box): Point => [(left + right) / 2, (top + bottom) / 2];
  const gaps = changes(scene.exposure).flatMap((frame): Gap[] => {
    const drawn = scaled(middle(boxOf(celOn(scene, frame).character.flat())), 1 / scale);
    const gap = minus(drawn, middle(boundsOf(silhouettes[frame] ?? [])));
    return Number.isFinite(gap[0]) ? [{ frame, gap }] : [];
  });
  const ifStill = gaps.map(({ frame, gap }) => ({ frame, gap: plus(gap, path[frame] as Point) }));
  // A steady skate can cancel a pan, but not its unevenness.
  const sharesShake = scatterOf(ifStill, true) > 2 * scatterOf(gaps, true) + 1;
  if (!sharesShake && scatterOf(ifStill, false) < scatterOf(gaps, false)) return scene.camera;
  // The camera holds with each drawing, which was traced from the frame that it comes on with.
  let held: Point = [0, 0];
  const onDrawings = path.map((place, frame) => {
    if (scene.exposure[frame] !== scene.exposure[frame - 1]) held = minus(place, path[0] as Point);
    return scaled(held, scale);
  });
  return { path: onDrawings, origin: 'footage' };
}

/** How far the gaps are from their mean, or from their straight line through time. */
function scatterOf(gaps: Gap[], lessTrend: boolean): number {
  const middle = mean(gaps.map(({ frame }) => frame));
  const along = (axis: 0 | 1): number => {
    const moment = sum(gaps.map(({ frame, gap }) => (frame - middle) * gap[axis]));
    const slope = lessTrend ? moment / sum(gaps.map(({ frame }) => (frame - middle) ** 2)) : 0;
    return deviation(gaps.map(({ frame, gap }) => gap[axis] - slope * frame));
  };
  return Math.hypot(along(0), along(1));
}
