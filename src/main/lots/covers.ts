// Small pictures of a lot, for the rack and for lists.
import type { Work } from '../../common/work.ts';
import { buildStrip, type Clip, posterOf, thumbnailOf } from '../media/index.ts';
import type { Lot } from './lot.ts';
import { checkoutOf, reach } from './public/checkout.ts';
import { openFootage } from './source/source.ts';
import { openWithKeys } from './takes/annotations.ts';

const POSTER_HEIGHT = 360;
const FLIPBOOK_HEIGHT = 216;
const FLIPBOOK_FRAMES = 240;

/** The image that a public lot names as its cover, where it is there. */
export function findCover(lot: Lot): Promise<string | null> {
  return lot.item.cover ? reach(lot, checkoutOf(lot), lot.item.cover) : Promise.resolve(null);
}

export async function coverOf(lot: Lot): Promise<string | null> {
  const image = await findCover(lot);
  return image && thumbnailOf(image, POSTER_HEIGHT);
}

/** A still of a take or, with none named, of the footage: of `frame`, or the middle. Null when there is no footage. */
export async function lotPoster(
  lot: Lot,
  take: string | undefined,
  work: Work,
  frame?: number,
): Promise<string | null> {
  const clip = await openTakeOrFootage(lot, take, work);
  return clip && posterOf(clip, frame ?? Math.floor(clip.frames / 2), POSTER_HEIGHT, work);
}

/** A small movie of the opening of the same, to scrub. */
export async function lotFlipbook(lot: Lot, take: string | undefined, work: Work): Promise<string | null> {
  const clip = await openTakeOrFootage(lot, take, work);
  if (!clip) return null;
  const trim = { start: 0, end: Math.min(clip.frames, FLIPBOOK_FRAMES) };
  const inputs = [{ role: 'cover', name: 'the cover', clip, trim }];
  return (await buildStrip({ inputs, height: FLIPBOOK_HEIGHT }, work)).path;
}

/** A take or, with none named, the footage. */
export async function openTakeOrFootage(
  lot: Lot,
  take: string | null | undefined,
  work: Work,
): Promise<Clip | null> {
  return (
    (await (typeof take === 'string' ? openWithKeys(lot, take, work) : openFootage(lot, work)))?.clip ?? null
  );
}
