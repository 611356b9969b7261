// ffmpeg cannot read inside a zip, so the studio shows a zipped bag from a copy in the cache.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { cachedFolder } from '../../media/index.ts';
import { BAG_DECLARATION, stampOf } from '../../system/index.ts';
import { openZip } from '../bag/zip.ts';

export function unpackToView(path: string, work: Work = {}): Promise<string> {
  return cachedFolder('bags', stampOf([path]), (draft) => unpack(path, draft, work));
}

async function unpack(path: string, into: string, work: Work): Promise<void> {
  using zip = await openZip(path, work);
  if (!zip.files.some(({ name }) => name === BAG_DECLARATION))
    throw new Refusal(`${path} has lost its ${BAG_DECLARATION}. Verify it, or use another copy.`);
  const reads = zip.files.map(({ name, size }) => ({ name, size, algorithms: [], copyTo: join(into, name) }));
  await zip.read(reads, 'Unpacking the archive', work);
  for (const name of zip.folders) await mkdir(join(into, name), { recursive: true });
}
