// A report as a folder: index.html, a page for each lot if there are several, and their media.
import { createReadStream } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Work } from '../../common/work.ts';
import type { BagFacts } from './bag-facts.ts';
import type { LotPlace } from './dossier.ts';
import { prepareExhibit } from './exhibit.ts';
import { MEDIA_FOLDER, MediaNames } from './media-names.ts';
import { workOnLot } from './outcome.ts';
import { bagSection } from './page/bag.ts';
import { type Listing, listingOf, lotList } from './page/contents.ts';
import { renderDocument } from './page/document.ts';
import { lotArticle } from './page/lot.ts';

export const INDEX_FILE = 'index.html';
const OWN_NAME = /^(index\.html|lot-\d+\.html|media[\\/][0-9a-f]{16}\.(mp4|jpg|png))$/;

/** `name` starts from the report's folder. */
export function isReportFile(name: string): boolean {
  return OWN_NAME.test(name);
}

/** Writes straight into `folder`, so the caller must make that appear whole. */
export async function writeReport(
  lots: LotPlace[],
  folder: string,
  { bag }: { bag?: BagFacts } = {},
  work: Work = {},
): Promise<Listing[]> {
  const { signal } = work;
  const write = (name: string, data: Parameters<typeof writeFile>[1]): Promise<void> =>
    writeFile(join(folder, name), data, { signal, flush: true });
  await mkdir(join(folder, MEDIA_FOLDER), { recursive: true });
  const isAlone = lots.length === 1;
  const listings: Listing[] = [];
  for (const [index, lot] of lots.entries()) {
    const exhibit = await prepareExhibit(lot, workOnLot(work, index, lots.length), bag !== undefined);
    const media = new MediaNames();
    const file = isAlone ? INDEX_FILE : `lot-${index + 1}.html`;
    const article = lotArticle(exhibit, {
      media,
      id: (part) => part,
      index: isAlone ? null : INDEX_FILE,
      folderInBag: bag?.lots[index]?.folder,
      bag: isAlone ? bag : undefined,
    });
    await write(file, await renderDocument(exhibit.view.title, article, 'beside'));
    for (const [url, path] of media.paths) await write(url, createReadStream(path));
    listings.push(listingOf(exhibit, file, media));
  }
  if (!isAlone) {
    const { title, list } = lotList(listings);
    await write(INDEX_FILE, await renderDocument(title, [list, bag && bagSection(bag, 'bag')], 'beside'));
  }
  return listings;
}
