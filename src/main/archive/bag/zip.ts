import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import type { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import yazl from 'yazl';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { nameFile } from '../../system/errors.ts';
import { sizeOf } from '../files/read-files.ts';
import { listTree } from '../files/tree.ts';
import { MAX_ZIP_ENTRIES } from './unzip.ts';

/** Nothing is compressed. Pictures gain little by it, and one bad bit would then spoil the rest of a file. */
export async function zipFolder(folder: string, wrapper: string, path: string, work: Work): Promise<void> {
  const { files, emptyFolders } = await listTree(folder, work);
  const awkward = files.find(({ name }) => name.includes('\\'));
  if (awkward)
    throw new Refusal(`A zip cannot hold "${awkward.name}", for its backslash. Archive to a folder.`);
  if (files.length + emptyFolders.length > MAX_ZIP_ENTRIES)
    throw new Refusal(`A zip may hold ${MAX_ZIP_ENTRIES.toLocaleString('en')} files. Archive to a folder.`);

  const zip = new yazl.ZipFile();
  const bytes = zip.outputStream as PassThrough;
  zip.on('error', (error) => bytes.destroy(error));
  for (const name of emptyFolders) zip.addEmptyDirectory(`${wrapper}/${name}`);
  for (const { name } of files) zip.addFile(join(folder, name), `${wrapper}/${name}`, { compress: false });
  zip.end();

  const file = createWriteStream(path, { flags: 'wx', flush: true, highWaterMark: 1 << 20 });
  const total = sizeOf(files);
  const written = pipeline(bytes, file, { signal: work.signal });
  bytes.on('data', () =>
    work.report?.({ label: 'Zipping', done: Math.min(file.bytesWritten, total), total }),
  );
  await written.catch((error) => Promise.reject(nameFile(error, path)));
}
