// A bag to be read, whether it is a folder or a zip.
import { mkdir, mkdtempDisposable, readdir, realpath, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { BAG_DECLARATION, bagAround, isBag, isZip } from '../../system/index.ts';
import { readFiles } from '../files/read-files.ts';
import { listTree, type TreeFile } from '../files/tree.ts';
import { byKey, isPayload, isWithin, marksBag, OWN_FOLDER } from './names.ts';
import type { Zip } from './zip.ts';

export interface Bag extends AsyncDisposable, Pick<Zip, 'read'> {
  path: string;
  /** Where its tag files and its lots' records can be opened: the bag itself, or a temporary copy of those. */
  folder: string;
  /** By `nameKey` their names. */
  files: Map<string, TreeFile>;
  /** The empty ones, at least. */
  folders: string[];
}

export async function openBag(given: string, work: Work): Promise<Bag> {
  const path = await realpath(given);
  work.report?.({ label: 'Listing the archive', done: 0, total: null });
  if ((await stat(path)).isDirectory()) return openFolder(path, work);
  if (!isZip(path) && isBag(dirname(path))) throw notABag(path, dirname(path));
  return openZipped(path, work);
}

async function openFolder(path: string, work: Work): Promise<Bag> {
  const names = await readdir(path);
  if (!names.some(marksBag))
    throw notABag(path, bagAround(path) ?? names.map((name) => join(path, name)).find(isBag));
  const { files, emptyFolders } = await listTree(path, work);
  return {
    path,
    folder: path,
    files: byKey(files, path),
    folders: emptyFolders,
    read: (...task) => readFiles(path, ...task),
    [Symbol.asyncDispose]: async () => {},
  };
}

/** Pictures are hashed as they stream by, so checking a zip needs no room for them. */
async function openZipped(path: string, work: Work): Promise<Bag> {
  const { openZip } = await import('./zip.ts');
  await using held = new AsyncDisposableStack();
  const zip = held.use(await openZip(path, work));
  const folder = await realpath(held.use(await mkdtempDisposable(join(tmpdir(), 'sweatbox-bag-'))).path);
  const records = zip.files
    .filter(({ name }) => isRecord(name))
    .map(({ name, size }) => ({ name, size, algorithms: [], copyTo: join(folder, name) }));
  await zip.read(records, 'Reading the records', work);
  for (const name of zip.folders) await mkdir(join(folder, name), { recursive: true });
  const kept = held.move();
  return {
    path,
    folder,
    files: byKey(zip.files, path),
    folders: zip.folders,
    read: zip.read,
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}

function notABag(path: string, near: string | undefined): Refusal {
  const advice = near ? `${near} is one: choose that.` : "Choose the archive's own folder or zip.";
  return new Refusal(`${path} is not an archive: it has no ${BAG_DECLARATION}. ${advice}`);
}

function isRecord(name: string): boolean {
  return isPayload(name) ? /\.jsonl?$/.test(name) : /^[^/]+\.txt$/.test(name) || isWithin(OWN_FOLDER, name);
}
