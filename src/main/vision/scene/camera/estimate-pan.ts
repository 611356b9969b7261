// Estimates a pan from the pictures themselves, since scenery is often too pale to be traced.

import { type Point, plus, scaled } from '../../../../common/geometry.ts';
import { median, percentile } from '../../../../common/statistics.ts';
import type { Work } from '../../../../common/work.ts';
import {
  type Clip,
  cachedJson,
  type Grey,
  greyPictures,
  picturesOnFrames,
  type Size,
} from '../../../media/index.ts';
import { runInWorker } from '../../../system/index.ts';
import { scaleOf } from '../../scale.ts';
import type { Landmark, PlaneLandmark } from './landmarks.worker.ts';
import { extentOf, isSustained, spansFrame } from './pan.ts';

export interface Pan {
  /** Of the fastest plane. */
  path: Point[];
  /** How fast the scenery goes at various heights, as a share of that. */
  marks: PlaneLandmark[];
}

/** Raise this when the same pictures would give another pan. */
const VERSION = 3;
const LONGER_SIDE = 432;
const BATCH = 24;
export const SHORTEST_PAN = 3;
const GROUND_MARKS = 7;

/** Null where the camera is still, or there is no scenery to tell by. */
export async function estimatePan(clip: Clip, work: Work): Promise<Pan | null> {
  const recipe = ['pan', VERSION, clip.digest, clip.starts.length];
  const { steps, marks } = await cachedJson(recipe, () => followScenery(clip, work), work.signal);
  if (marks.length === 0 || !isSustained(steps)) return null;
  const enlargement = clip.width / reduced(clip).width;
  const fastest = percentile(
    marks.map(({ speed }) => speed),
    90,
  );
  let place: Point = [0, 0];
  const places = steps.map((step) => {
    place = plus(place, scaled(step, enlargement * fastest));
    return place;
  });
  if (extentOf(places) < SHORTEST_PAN * scaleOf(clip)) return null;
  return {
    path: picturesOnFrames(clip).map((picture) => places[picture] ?? place),
    marks: marks.map(({ y, speed }) => ({ y: y * enlargement, speed: speed / fastest })),
  };
}

/** The speed of the scenery that is nearest to the height of the character's feet. */
export function groundSpeed({ marks }: Pan, feet: number): number {
  const nearest = marks.toSorted((a, b) => Math.abs(a.y - feet) - Math.abs(b.y - feet));
  return median(nearest.slice(0, GROUND_MARKS).map(({ speed }) => speed));
}

async function followScenery(
  clip: Clip,
  { signal, report }: Work,
): Promise<{ steps: Point[]; marks: PlaneLandmark[] }> {
  const steps: Point[] = [];
  const marks: PlaneLandmark[] = [];
  let landmarks: Landmark[] = [];
  for await (const pictures of inBatches(greyPictures(clip, reduced(clip), signal))) {
    const followed = await runInWorker('landmarks', { pictures, landmarks }, signal);
    landmarks = followed.landmarks;
    // Most takes have no scenery, and one picture shows that.
    if (steps.length === 0 && landmarks.length > 0 && !spansFrame(landmarks, reduced(clip).width)) break;
    steps.push(...followed.steps);
    marks.push(...followed.marks);
    report?.({ label: 'Following the scenery', done: steps.length, total: clip.starts.length });
  }
  return { steps, marks };
}

/** The first picture comes alone. */
async function* inBatches(pictures: AsyncIterable<Grey>): AsyncGenerator<Grey[]> {
  const batch: Grey[] = [];
  let count = 0;
  for await (const picture of pictures) {
    batch.push(picture);
    if (count++ % BATCH === 0) yield batch.splice(0);
  }
  if (batch.length > 0) yield batch;
}

function reduced({ width, height }: Size): Size {
  const share = Math.min(1, LONGER_SIDE / Math.max(width, height));
  return { width: Math.ceil(width * share), height: Math.ceil(height * share) };
}
