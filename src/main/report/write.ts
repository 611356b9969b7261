// A report as one file with its media inside, or as a folder of pages and media.
import { createReadStream } from 'node:fs';
import { mkdir, stat, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { sum } from '../../common/statistics.ts';
import type { Work } from '../../common/work.ts';
import { exportFile } from '../system/index.ts';
import { illustrateReport } from './illustrate.ts';
import type { BagFacts, LotLocation } from './lot-report.ts';
import { MEDIA_FOLDER, MEDIA_TYPES, MEDIA_URL, MediaNames } from './media-names.ts';
import { type SavedReport, savedReportOf, workOnLot } from './outcome.ts';
import { bagSection } from './page/bag.ts';
import { type Listing, listingOf, lotList } from './page/contents.ts';
import { renderDocument } from './page/document.ts';
import { lotArticle } from './page/lot.ts';
import type { Markup } from './page/markup.ts';

export const INDEX_FILE = 'index.html';
const OWN_NAME = /^(index\.html|lot-\d+\.html|media[\\/][0-9a-f]{16}\.(mp4|jpg|png))$/;

/** A browser must hold the whole file, several times over. */
const MAX_MEDIA_BYTES = 200 * 2 ** 20;

/** `name` starts from the report's folder. */
export function isReportFile(name: string): boolean {
  return OWN_NAME.test(name);
}

/** Writes straight into `folder`, so the caller must make that appear whole. */
export async function writeReport(
  lots: LotLocation[],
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
    const exhibit = await illustrateReport(lot, workOnLot(work, index, lots.length), bag !== undefined);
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

/** A report as one file, with its media inside. */
export async function writeReportFile(
  lots: LotLocation[],
  path: string,
  work: Work = {},
  maxBytes: number = MAX_MEDIA_BYTES,
): Promise<SavedReport> {
  const media = new MediaNames();
  const isAlone = lots.length === 1;
  const articles: Markup[] = [];
  const listings: Listing[] = [];
  for (const [index, lot] of lots.entries()) {
    const exhibit = await illustrateReport(lot, workOnLot(work, index, lots.length));
    const id = (part: string): string => (isAlone ? part : `${part}-of-${index + 1}`);
    articles.push(lotArticle(exhibit, { media, id, index: isAlone ? null : '#lots' }));
    listings.push(listingOf(exhibit, `#${id('lot')}`, media));
    await checkSize(media, path, maxBytes);
  }
  const { title, list } = isAlone ? { ...(listings[0] as Listing), list: null } : lotList(listings);
  const page = await renderDocument(title, [list, articles], 'inside');
  await exportFile(path, withMediaInside(page, media), { signal: work.signal });
  return savedReportOf(listings);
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
