// Masks for locked-off footage that has none: whatever differs from the background.

import type { Work } from '../../../../common/work.ts';
import {
  type Clip,
  type Cut,
  cachedJson,
  decodedPictures,
  pictureOnFrame,
  picturesOnFrames,
  type Span,
} from '../../../media/index.ts';
import { runInWorker } from '../../../system/index.ts';
import { standardSize } from '../../scale.ts';
import type { Matte, Silhouette } from '../silhouette.ts';
import type { Obstacle } from './backdrop.worker.ts';
import type { Rgb } from './change.ts';

/** The most pictures that are held at once, to find the background from. */
const SAMPLES = 24;

/** Only the frames in `trim` are looked at, since the camera need be still only there. */
export async function deriveMatte(clip: Clip, trim: Span | undefined, work: Work): Promise<Matte | Obstacle> {
  const { starts, frames, digest } = clip;
  const { start, end } = trim ?? { start: 0, end: frames };
  const pictures = { start: pictureOnFrame(starts, start), end: pictureOnFrame(starts, end - 1) + 1 };
  const cut = { clip, pictures, look: standardSize(clip) };
  const found = await cachedJson(['derived masks', digest, pictures], () => derive(cut, work), work.signal);
  if (!Array.isArray(found)) return found;
  return {
    ...cut.look,
    silhouettes: picturesOnFrames(clip).map((picture) => found[picture - pictures.start] ?? []),
  };
}

async function derive(cut: Cut, work: Work): Promise<Silhouette[] | Obstacle> {
  const size = cut.look;
  const last = cut.pictures.end - cut.pictures.start - 1;
  const sampled = new Set(
    Array.from({ length: SAMPLES }, (_, index) => Math.round((index * last) / (SAMPLES - 1))),
  );
  const pictures: Rgb[] = [];
  for await (const [index, picture] of inColour(cut, 'Finding the background', work))
    if (sampled.has(index)) pictures.push(new Uint8Array(picture));
  const behind = await runInWorker('backdrop', { pictures, size }, work.signal);
  if (typeof behind === 'string') return behind;
  const silhouettes: Silhouette[] = [];
  for await (const [, picture] of inColour(cut, 'Finding the subject', work))
    silhouettes.push(await runInWorker('foreground', { ...behind, picture, size }, work.signal));
  return silhouettes;
}

async function* inColour(cut: Cut, label: string, { signal, report }: Work): AsyncGenerator<[number, Rgb]> {
  const { look, pictures } = cut;
  let done = 0;
  for await (const picture of decodedPictures(cut, 'rgb24', 3 * look.width * look.height, signal)) {
    report?.({ label, done, total: pictures.end - pictures.start });
    yield [done++, picture];
  }
}
