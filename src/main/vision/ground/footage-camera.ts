// The footage's camera, as the ground at the subject's feet shows it.
import { type Box, type Point, plus, scaled } from '../../../common/geometry.ts';
import type { Work } from '../../../common/work.ts';
import { cachedJson, decodedPictures, type Picture, pictureOnFrame, type Size } from '../../media/index.ts';
import { runInWorker } from '../../system/index.ts';
import { boundsOf, type Silhouette } from '../masks/silhouette.ts';
import type { GroundPicture } from './ground-steps.worker.ts';

/** Raise this when the same pictures would give another path. */
const VERSION = 1;
const AREA = 432 * 243;
const BATCH = 24;
/** The camera is taken to keep its pace where the ground is lost, for up to this share of the steps. */
const MOST_LOST = 0.1;

/**
 * How far the ground has moved on screen at each of these frames, which are in order, since the first. The
 * silhouettes are the subject's on them, on a picture of this size that is as high as the footage and centred on it.
 * Null where the ground shows too little detail.
 */
export async function footageCamera(
  source: Picture,
  frames: number[],
  silhouettes: Silhouette[],
  size: Size,
  work: Work,
): Promise<Point[] | null> {
  const { clip, crop, flip } = source;
  const shown: Size = crop ?? clip;
  const share = Math.min(1, Math.sqrt(AREA / (shown.width * shown.height)));
  const look = { width: Math.ceil(shown.width * share), height: Math.ceil(shown.height * share), crop, flip };
  const zoom = look.height / size.height;
  const across = (x: number): number => (x - size.width / 2) * zoom + look.width / 2;
  const subjects = silhouettes.map((silhouette): Box | null => {
    const { left, top, right, bottom } = boundsOf(silhouette);
    if (silhouette.length === 0) return null;
    return { left: across(left), top: top * zoom, right: across(right), bottom: bottom * zoom };
  });
  const stored = frames.map((frame) => pictureOnFrame(clip.starts, frame));

  const follow = async (): Promise<(Point | null)[]> => {
    const { width, height } = look;
    const pictures = { start: stored[0] as number, end: (stored.at(-1) as number) + 1 };
    const steps: (Point | null)[] = [];
    let batch: GroundPicture[] = [];
    let [picture, next] = [pictures.start, 0];
    for await (const data of decodedPictures({ clip, pictures, look }, 'gray', width * height, work.signal)) {
      while (stored[next] === picture)
        batch.push({ width, height, data: new Uint8Array(data), subject: subjects[next++] ?? null });
      picture++;
      if (batch.length < BATCH && next < stored.length) continue;
      work.report?.({ label: "Following the footage's camera", done: next, total: stored.length });
      const request = { pictures: batch, expected: steps.findLast(Boolean) ?? ([0, 0] as Point) };
      steps.push(...(await runInWorker('ground-steps', request, work.signal)));
      batch = batch.slice(-1);
    }
    return steps;
  };
  const steps = await cachedJson(
    ['ground', VERSION, clip.digest, look, stored, subjects],
    follow,
    work.signal,
  );
  if (steps.filter((step) => !step).length > MOST_LOST * steps.length) return null;
  const path: Point[] = [[0, 0]];
  let pace = steps.find(Boolean) as Point;
  for (const step of steps) {
    pace = step ?? pace;
    path.push(plus(path.at(-1) as Point, scaled(pace, 1 / zoom)));
  }
  return path;
}
