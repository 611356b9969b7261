// The masks that a lot has: stored with its footage or, in a public lot, left in masks.json.
import type { Drawing } from '../../../common/geometry.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, hashFiles } from '../../media/index.ts';
import { sha256 } from '../../system/hash.ts';
import { readSmallFile } from '../../system/json.ts';
import { isOurs, type Lot, lotFile } from '../lot.ts';
import { reach } from '../public/checkout.ts';
import { contentIdentity, notAsRecorded, openStored } from '../stored-media.ts';
import { parsePolygons } from './polygons.ts';
import { readSource, type StoredMasks } from './source.ts';

/** Pictures, or the path of a file of polygons. */
export type LotMasks = { digest: string } & (StoredMasks | { polygons: string });

/** Opens no media. */
export async function findMasks(lot: Lot): Promise<LotMasks | null> {
  const stored = (await readSource(lot))?.masks;
  if (stored) {
    const { folder, media } = stored;
    const digest = contentIdentity(media);
    if (media.kind !== 'vector') return { digest, ...stored };
    return { digest, polygons: await lotFile(lot, `${folder}/${media.files[0]?.name}`) };
  }
  const polygons = isOurs(lot) ? null : await reach(lot, lot.path, 'masks.json');
  return polygons ? { digest: `sha256:${(await hashFiles([polygons], {}))[0]}`, polygons } : null;
}

export async function openLotMasks(
  lot: Lot,
  masks: LotMasks,
  frames: number,
  work: Work,
): Promise<Clip | Drawing[]> {
  if ('media' in masks) return openStored(lot, masks.folder, masks.media, work);
  const bytes = await readSmallFile(masks.polygons);
  if (masks.digest !== `sha256:${sha256(bytes)}`) throw notAsRecorded(masks.polygons);
  return parsePolygons(bytes, masks.polygons, frames);
}
