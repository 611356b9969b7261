// "export report": a page or a folder that appears whole, and replaces nothing but an earlier report that nobody has edited.
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import {
  approveExport,
  createFolderWhole,
  isReplaceable,
  moveIntoPlace,
  realPathOf,
  withDraft,
} from '../system/index.ts';
import type { LotLocation } from './lot-report.ts';
import { MEDIA_FOLDER } from './media-names.ts';
import { checkOutside, type SavedReport, savedReportOf } from './outcome.ts';
import { GENERATOR } from './page/document.ts';
import { INDEX_FILE, isReportFile, writeReport, writeReportFile } from './write.ts';

export async function saveReport(lots: LotLocation[], path: string, work?: Work): Promise<SavedReport> {
  checkOutside(lots, path);
  if (/\.html?$/i.test(path)) return writeReportFile(lots, path, work);
  if (/\.(pdf|zip|csv|json|md|txt|mp4)$/i.test(path)) {
    throw new Refusal(`${path} cannot be a report. Name a file that ends in .html, or a folder.`);
  }
  const fill = async (draft: string): Promise<SavedReport> => {
    const listings = await writeReport(lots, draft, {}, work);
    for (const file of await ownFiles(draft)) await approveExport(join(draft, file), join(path, file));
    return savedReportOf(listings);
  };
  return realPathOf(path) ? refill(path, fill) : createFolderWhole(path, fill);
}

/** The folder itself stays, since a terminal or a web server may be in it. So does whatever was added to it. */
async function refill(folder: string, fill: (draft: string) => Promise<SavedReport>): Promise<SavedReport> {
  await checkReplaceable(folder);
  return withDraft(join(folder, INDEX_FILE), async (draft) => {
    const outcome = await fill(draft);
    await mkdir(join(folder, MEDIA_FOLDER), { recursive: true });
    const [earlier, fresh] = await Promise.all([ownFiles(folder), ownFiles(draft)]);
    for (const file of fresh) await moveIntoPlace(join(draft, file), join(folder, file));
    for (const file of earlier.difference(fresh))
      if (await isReplaceable(join(folder, file))) await rm(join(folder, file));
    return outcome;
  });
}

async function checkReplaceable(folder: string): Promise<void> {
  const names = (await readdir(folder)).filter((name) => !name.startsWith('.'));
  if (names.length === 0) return;
  if (names.includes(INDEX_FILE) && (await readFile(join(folder, INDEX_FILE))).includes(GENERATOR)) return;
  throw new Refusal(`${folder} already holds other files. Name a new folder, or a file that ends in .html.`);
}

/** The media, then the pages that show them, and the index last. */
async function ownFiles(report: string): Promise<Set<string>> {
  const within = async (folder: string): Promise<string[]> =>
    (await readdir(join(report, folder))).map((name) => join(folder, name)).filter(isReportFile);
  return new Set([...(await within(MEDIA_FOLDER)), ...(await within('.')).sort().reverse()]);
}
