// source.json, in Sweatbox's own shape and the four that public lots use.

import { basename, dirname, join } from 'node:path';
import type { SourceFacts } from '../../../common/lot.ts';
import type { Lot } from '../lot.ts';
import { batchFolderOf, findRecord, isPublic, nameIn, reachJson } from './checkout.ts';
import { asInterval, field, listAt, textAt } from './fields.ts';

export type Interval = NonNullable<SourceFacts['interval']>;

export const RECORD_FILE = 'source.json';

export async function readSourceRecord(lot: Lot): Promise<SourceFacts | null> {
  const path = await findRecord(lot, RECORD_FILE);
  if (!path) return null;
  const file = await reachJson(lot, path);
  const inner = field(file, 'source');
  const record = inner instanceof Object ? inner : file;
  const reference = textAt(record, 'reference')?.toLowerCase();
  const source_sha256 = textAt(record, 'source_sha256');
  return {
    file: nameIn(lot, path),
    clip_id: textAt(record, 'clip_id'),
    source_id: textAt(record, 'source_id'),
    ...(source_sha256 && { source_sha256 }),
    title: textAt(record, 'source_title'),
    year: textAt(record, 'source_year'),
    url: textAt(record, 'shot_page_url', 'page_url', 'video_url'),
    why: textAt(record, 'why_this_clip'),
    rights: textAt(record, 'rights_statement', 'rights.reported'),
    rights_status: textAt(record, 'rights.status'),
    ...(await intervalsOf(lot, record)),
    reference: reference === 'matched' || reference === 'loose' ? reference : null,
    ...(reference === 'loose' && field(record, 'reference_assumed') === true && { reference_assumed: true }),
  };
}

/** In seconds within the clip, where the lot's other entries count in those and not in frames. */
export async function citedSeconds(lot: Lot): Promise<Interval | null> {
  return isPublic(lot) ? ((await readSourceRecord(lot))?.interval ?? null) : null;
}

export async function batchInterval(lot: Lot, folder: string): Promise<Interval | null> {
  const curated = listAt(await reachJson(lot, join(dirname(folder), '../data/curation.json')), 'items').find(
    (item) => textAt(item, 'category')?.replaceAll(' ', '-') === basename(folder),
  );
  return asInterval(field(curated ?? (await reachJson(lot, folder, 'preview-data.json')), 'interval'));
}

/** Start and end are within the clip when they are numbers. A public lot's strings are its place in the whole film. */
async function intervalsOf(
  lot: Lot,
  record: unknown,
): Promise<Pick<SourceFacts, 'interval' | 'film_interval'>> {
  const ends = [field(record, 'start_seconds'), field(record, 'end_seconds')];
  const [inClip, inFilm] = typeof ends[0] === 'string' && isPublic(lot) ? [null, ends] : [ends, null];
  const stated = asInterval(field(record, 'interval_seconds') ?? inClip);
  const inBatch = stated ? null : await batchFolderOf(lot);
  return {
    interval: inBatch ? await batchInterval(lot, inBatch) : stated,
    film_interval: asInterval(field(record, 'film_interval_seconds') ?? inFilm),
  };
}
