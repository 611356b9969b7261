// A zip that holds a bag: writing one, and reading one that may come from anyone.
import { isUtf8 } from 'node:buffer';
import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import yazl from 'yazl';
import { inUnits } from '../../../common/archive.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { BAG_DECLARATION, nameFile } from '../../system/index.ts';
import { type Digests, FilePass, type Read } from '../files/pass.ts';
import { type ReadFiles, sizeOf } from '../files/read-files.ts';
import { listTree, type TreeFile } from '../files/tree.ts';
import { byKey, isWithin, marksBag, nameKey, safeName } from './names.ts';

const MAX_ZIP_ENTRIES = 200_000;
/** A zip may expand to this many times its size, or else to `ALWAYS_ALLOWED_BYTES`. */
const MAX_EXPANSION = 200;
const ALWAYS_ALLOWED_BYTES = 100e6;

const NAME_IS_UTF8 = 0x800;
const [FILE_TYPE, LINK, USUAL_MODE] = [0o170000, 0o120000, 0o644];

type Member = TreeFile & { entry: Entry; isFolder: boolean };

export interface Zip extends Disposable {
  /** Named from the top of the bag, whether or not a folder wraps it. */
  files: TreeFile[];
  folders: string[];
  read: (reads: Read[], label: string, work: Work) => Promise<ReadFiles>;
}

export async function openZip(path: string, { signal }: Work): Promise<Zip> {
  const zip = await yauzl
    .openPromise(path, { autoClose: false, decodeStrings: false })
    .catch((error) => refuseUnreadable(path, error));
  try {
    const members = withoutWrapper(await listMembers(zip, path, signal), path);
    const files = byKey(
      members.filter(({ isFolder }) => !isFolder),
      path,
    );
    await refuseBomb(path, sizeOf(members));
    return {
      files: [...files.values()],
      folders: members.flatMap(({ name, isFolder }) => (isFolder ? name : [])),
      read: (reads, label, work) => readMembers(zip, files, reads, label, work),
      [Symbol.dispose]: () => zip.close(),
    };
  } catch (error) {
    zip.close();
    signal?.throwIfAborted();
    return refuseUnreadable(path, error as Error);
  }
}

async function listMembers(zip: ZipFile, path: string, signal?: AbortSignal): Promise<Member[]> {
  if (zip.entryCount > MAX_ZIP_ENTRIES)
    throw new Refusal(
      `${path} has more than ${MAX_ZIP_ENTRIES.toLocaleString('en')} entries. Unzip it first.`,
    );
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    signal?.throwIfAborted();
    const { fileNameRaw, extraFields, generalPurposeBitFlag, uncompressedSize: size } = entry;
    // Macs write UTF-8 without saying so.
    const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? NAME_IS_UTF8 : 0);
    const given = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
    if ((modeOf(entry) & FILE_TYPE) === LINK)
      throw new Refusal(
        `${path} holds a link, "${given}", which could lead outside the bag. Zip the file itself.`,
      );
    if (!entry.canDecodeFileData())
      throw new Refusal(`${path} is encrypted, or packed by a method other than deflate. Unzip it first.`);
    members.push({ name: safeName(given, path), size, entry, isFolder: given.endsWith('/') });
  }
  return members;
}

/** The bag may be at the top, or wrapped in folders. What lies beside it, such as a Mac's __MACOSX, is no part of it. */
function withoutWrapper(members: Member[], path: string): Member[] {
  const tops = new Set(
    members.flatMap(({ name }) => (marksBag(posix.basename(name)) ? name.replace(/[^/]+$/, '') : [])),
  );
  const [top, other] = [...tops]
    .sort()
    .filter((each, index, [first = '']) => index === 0 || !each.startsWith(first));
  if (top === undefined || other !== undefined) {
    const cause = other
      ? `it holds more than one, such as ${top} and ${other}`
      : `it has no ${BAG_DECLARATION}`;
    throw new Refusal(`${path} is not an archive: ${cause}. Unzip it, and name a folder.`);
  }
  return members.flatMap((member) =>
    member.name.startsWith(top) && !isWithin('__MACOSX', member.name)
      ? { ...member, name: member.name.slice(top.length) }
      : [],
  );
}

/** Goes by the sizes that the zip declares, to which yauzl holds each entry. */
async function refuseBomb(path: string, expanded: number): Promise<void> {
  if (expanded <= Math.max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * (await stat(path)).size)) return;
  throw new Refusal(
    `${path} would expand to ${inUnits(expanded)}, past the limit of ${MAX_EXPANSION} times its size. If you trust it, unzip it first.`,
  );
}

async function readMembers(
  zip: ZipFile,
  files: Map<string, Member>,
  reads: Read[],
  label: string,
  { signal, report }: Work,
): Promise<ReadFiles> {
  const found: ReadFiles = new Map();
  const progress = { label, done: 0, total: sizeOf(reads) };
  const readOne = async (read: Read): Promise<Digests> => {
    const { entry } = files.get(nameKey(read.name)) as Member;
    using pass = new FilePass(read, { mode: modeOf(entry) || USUAL_MODE, mtime: entry.getLastModDate() });
    for await (const bytes of await zip.openReadStreamPromise(entry)) {
      signal?.throwIfAborted();
      pass.take(bytes);
      progress.done += bytes.length;
      report?.({ ...progress });
    }
    return pass.end();
  };
  for (const read of reads) {
    const digests = await readOne(read).catch((error) => (error.syscall ? Promise.reject(error) : null));
    signal?.throwIfAborted();
    if (digests) found.set(read.name, digests);
  }
  return found;
}

function modeOf({ externalFileAttributes }: Entry): number {
  return externalFileAttributes >>> 16;
}

function refuseUnreadable(path: string, error: Error): never {
  if (error instanceof Refusal || 'syscall' in error) throw error;
  throw new Refusal(
    `${path} is not an archive: it is neither a folder nor a whole zip. If it should be one, get another copy.`,
  );
}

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
