// A report as one file, with its media inside.

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { sum } from '../../common/statistics.ts';
import type { Work } from '../../common/work.ts';
import { exportFile } from '../system/exports.ts';
import type { LotPlace } from './dossier.ts';
import { prepareExhibit } from './exhibit.ts';
import { MEDIA_TYPES, MEDIA_URL, MediaNames } from './media-names.ts';
import { type Outcome, outcomeOf, workOnLot } from './outcome.ts';
import { type Listing, listingOf, lotList } from './page/contents.ts';
import { renderDocument } from './page/document.ts';
import { lotArticle } from './page/lot.ts';
import type { Markup } from './page/markup.ts';

/** A browser must hold the whole file, several times over. */
const MAX_MEDIA_BYTES = 200 * 2 ** 20;

export async function writeReportFile(
  lots: LotPlace[],
  path: string,
  work: Work = {},
  maxBytes: number = MAX_MEDIA_BYTES,
): Promise<Outcome> {
  const media = new MediaNames();
  const isAlone = lots.length === 1;
  const articles: Markup[] = [];
  const listings: Listing[] = [];
  for (const [index, lot] of lots.entries()) {
    const exhibit = await prepareExhibit(lot, workOnLot(work, index, lots.length));
    const id = (part: string): string => (isAlone ? part : `${part}-of-${index + 1}`);
    articles.push(lotArticle(exhibit, { media, id, index: isAlone ? null : '#lots' }));
    listings.push(listingOf(exhibit, `#${id('lot')}`, media));
    await checkSize(media, path, maxBytes);
  }
  const { title, list } = isAlone ? { ...(listings[0] as Listing), list: null } : lotList(listings);
  const page = await renderDocument(title, [list, articles], 'inside');
  await exportFile(path, withMediaInside(page, media), { signal: work.signal });
  return outcomeOf(listings);
}

async function checkSize({ paths }: MediaNames, path: string, maxBytes: number): Promise<void> {
  const files = await Promise.all(paths.values().map((each) => stat(each)));
  if (sum(files.map(({ size }) => size)) <= maxBytes) return;
  throw new Refusal(
    `${path} would hold more than ${maxBytes / 2 ** 20} MB of pictures, which is too much for one page. Export the report as a folder.`,
  );
}

export async function* withMediaInside(page: string, { paths }: MediaNames): AsyncGenerator<string> {
  for (const [index, part] of page.split(MEDIA_URL).entries()) {
    const path = index % 2 === 1 && paths.get(part);
    if (!path) yield part;
    else {
      yield `data:${MEDIA_TYPES[extname(path)]};base64,`;
      yield* createReadStream(path, { encoding: 'base64' });
    }
  }
}
