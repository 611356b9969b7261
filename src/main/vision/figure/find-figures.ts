// The character's silhouette in a take that is not clean line art: from its alpha, or a plain or still background.
import { median } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import {
  type Clip,
  cachedJson,
  decodedPictures,
  picturesOnFrames,
  type Size,
  type Span,
} from '../../media/index.ts';
import { runInWorker } from '../../system/index.ts';
import { shrunk } from '../masks/blobs.ts';
import { boundsOf, type Matte, pixelsOf, type Silhouette } from '../masks/silhouette.ts';
import { scatter } from '../sampling.ts';
import { standardSize } from '../scale.ts';
import { distinct } from '../scene/scene.ts';
import { type Colours, coloursOf, countOf, differing } from './colours.ts';
import type { Medium } from './medium.worker.ts';
import { ACROSS } from './plate.worker.ts';

export interface Figures extends Size {
  /** One for each distinct drawing. */
  silhouettes: Silhouette[];
  /** For each frame, which of them it shows. */
  exposure: number[];
}

/** Raise this when the same pictures would give other silhouettes. */
const VERSION = 1;
/** The most pictures that are held at once, to find the background from. */
const SAMPLES = 16;
/** In a lossy movie, a picture is a hold if fewer pixels than this change by so many shades. */
const REDRAWN = { pixels: 12, shades: 48 };
/** A followed outline may be so many pixels out. Within that, this share of it changes with a new drawing. */
const FOLLOWED = { margin: 2, redrawn: 0.004 };

/** Judged by the middle picture. */
export function mediumOf(clip: Clip, { signal }: Work): Promise<Medium> {
  const start = clip.starts.length >> 1;
  const judge = async (): Promise<Medium> => {
    const [picture] = await Array.fromAsync(inColour(clip, { start, end: start + 1 }, signal));
    return runInWorker('medium', { picture: picture as Colours, size: standardSize(clip) }, signal);
  };
  return cachedJson(['medium', VERSION, clip.digest, start], judge, signal);
}

/** Null where the character cannot be told from its background. */
export async function findFigures(clip: Clip, work: Work): Promise<Figures | null> {
  const size = standardSize(clip);
  const recipe = ['figures', VERSION, clip.digest, clip.starts.length];
  const pictures = await cachedJson(recipe, () => cutOutAll(clip, work), work.signal);
  const widths = pictures.filter((runs) => runs.length > 0).map((runs) => boundsOf(runs));
  // What reaches across the picture is scenery that pans.
  if (widths.length === 0 || median(widths.map(({ left, right }) => right - left)) >= ACROSS * size.width)
    return null;
  const { kinds, exposure } = distinct(picturesOnFrames(clip).map((picture) => pictures[picture] ?? []));
  return { ...size, silhouettes: kinds, exposure };
}

/**
 * A model outlines one drawing a little differently each time, and a background may pan behind a hold. So a drawing
 * is held for as long as nothing changes well inside its outline.
 */
export async function heldFigures(clip: Clip, matte: Matte, { signal, report }: Work): Promise<Figures> {
  const size = standardSize(clip);
  const places = picturesOnFrames(clip);
  const followed = new Map(places.map((place, frame) => [place, matte.silhouettes[frame] ?? []]));
  const slack = clip.coding.isNoisy ? REDRAWN.shades : 0;
  const findHolds = async (): Promise<number[]> => {
    const firsts: number[] = [];
    let held: { place: number; picture: Colours; inside: Uint8Array } | undefined;
    for await (const picture of inColour(clip, { start: 0, end: clip.starts.length }, signal)) {
      const place = firsts.length;
      report?.({ label: "Finding the character's holds", done: place, total: clip.starts.length });
      const inside = shrunk(pixelsOf(followed.get(place) ?? [], size), size, FOLLOWED.margin);
      const either = inside.map((isIn, at) => isIn | (held?.inside[at] ?? 0));
      const changed =
        held && differing(picture, held.picture, slack).map((has, at) => has & (either[at] as number));
      if (!held || !changed || countOf(changed) >= FOLLOWED.redrawn * countOf(either))
        held = { place, picture, inside };
      firsts.push(held.place);
    }
    return firsts;
  };
  const firsts = await cachedJson(['holds', VERSION, clip.digest, places, matte], findHolds, signal);
  const { kinds, exposure } = distinct(places.map((place) => followed.get(firsts[place] as number) ?? []));
  return { ...size, silhouettes: kinds, exposure };
}

async function cutOutAll(clip: Clip, { signal, report }: Work): Promise<Silhouette[]> {
  const size = standardSize(clip);
  const all = { start: 0, end: clip.starts.length };
  const sampled = new Set(scatter([...clip.starts.keys()], SAMPLES));
  const pictures: Colours[] = [];
  let done = 0;
  for await (const picture of inColour(clip, all, signal)) {
    report?.({ label: "Finding the take's background", done, total: all.end });
    if (sampled.has(done++)) pictures.push(picture);
  }
  const plate = await runInWorker('plate', { pictures, size }, signal);
  if (!plate) return [];

  const silhouettes: Silhouette[] = [];
  let held: { picture: Colours; silhouette: Silhouette } | undefined;
  const [slack, fewest] = clip.coding.isNoisy ? [REDRAWN.shades, REDRAWN.pixels] : [0, 1];
  for await (const picture of inColour(clip, all, signal)) {
    report?.({ label: 'Finding the character', done: silhouettes.length, total: all.end });
    if (!held || countOf(differing(picture, held.picture, slack)) >= fewest)
      held = { picture, silhouette: await runInWorker('figure', { picture, plate, size }, signal) };
    silhouettes.push(held.silhouette);
  }
  return silhouettes;
}

async function* inColour(clip: Clip, pictures: Span, signal?: AbortSignal): AsyncGenerator<Colours> {
  const size = standardSize(clip);
  const cut = { clip, pictures, look: { ...size, keepsAlpha: true } };
  for await (const rgba of decodedPictures(cut, 'rgba', 4 * size.width * size.height, signal))
    yield coloursOf(rgba);
}
