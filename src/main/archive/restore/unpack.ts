// ffmpeg cannot read inside a zip, so the studio shows a zipped bag from a copy in the cache.
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { touch } from '../../media/index.ts';
import {
  BAG_DECLARATION,
  cachePath,
  createFolderWhole,
  hasCode,
  isBag,
  stampOf,
} from '../../system/index.ts';
import { openZip } from '../bag/zip.ts';

const KEPT_MS = 24 * 60 * 60 * 1000;

export async function unpackToView(path: string, work: Work = {}): Promise<string> {
  const folder = cachePath('bags', stampOf([path]));
  if (!isBag(folder))
    await createFolderWhole(folder, (draft) => unpack(path, draft, work)).catch((error) => {
      // Another request unpacked it first.
      if (!hasCode(error, 'EEXIST') || !isBag(folder)) throw error;
    });
  await touch(folder);
  await removeOld(dirname(folder));
  return folder;
}

async function unpack(path: string, into: string, work: Work): Promise<void> {
  using zip = await openZip(path, work);
  if (!zip.files.some(({ name }) => name === BAG_DECLARATION))
    throw new Refusal(`${path} has lost its ${BAG_DECLARATION}. Verify it, or use another copy.`);
  const reads = zip.files.map(({ name, size }) => ({ name, size, algorithms: [], copyTo: join(into, name) }));
  await zip.read(reads, 'Unpacking the archive', work);
  for (const name of zip.folders) await mkdir(join(into, name), { recursive: true });
}

async function removeOld(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (Date.now() - (await stat(path)).mtimeMs > KEPT_MS) await rm(path, { recursive: true, force: true });
  }
}
