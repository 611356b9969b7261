// A zip is read as the folder that it holds. It is unpacked into the cache, and a path may lead through it.
import { isUtf8 } from 'node:buffer';
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, parse, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { Refusal } from '../../../common/refusal.ts';
import { sum } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { cachePath, hasCode, isZip } from '../../system/index.ts';
import { cachedFolder } from '../cache.ts';
import { hashFiles, requireUnchanged } from './file-hashes.ts';

/** What may still be unpacked. Zips that are read together share one. */
export interface ZipAllowance {
  bytes: number;
  files: number;
}

interface Member {
  name: string;
  entry: Entry;
}

export const ZIP_LIMITS: Readonly<ZipAllowance> = { bytes: 16 * 2 ** 30, files: 200_000 };
/** A class's download is a zip of each student's zip. */
const MAX_NESTING = 2;
const NAME_IS_UTF8 = 0x800;
const [FILE_TYPE, LINK] = [0o170000, 0o120000];
const LITTER = /(^|\/)(__MACOSX|\.[^./][^/]*)(\/|$)/;

/** The path by which the user knows each unpacked folder. */
const givenPaths = new Map<string, string>();

/** Where a path is on disk, once any zips that it names are unpacked. */
export async function throughZips(
  given: string,
  work: Work = {},
  allowance: ZipAllowance = { ...ZIP_LIMITS },
): Promise<string> {
  const { root } = parse(resolve(given));
  let [path, known, nesting] = [root, root, 0];
  for (const name of resolve(given).slice(root.length).split(sep)) {
    [path, known] = [join(path, name), join(known, name)];
    if (!isZip(path)) continue;
    if (++nesting > MAX_NESTING)
      throw new Refusal(`${known} is past the limit of one zip within another. Unzip it first.`);
    path = await unpacked(path, allowance, work).catch(nameZips);
    givenPaths.set(path, known);
  }
  return path;
}

export function isUnzipped(path: string): boolean {
  return path.startsWith(cachePath('unzipped') + sep);
}

/** For a `catch`. Users know a file by its place in their zip, and nothing of the cache. */
export function nameZips(error: unknown): never {
  if (error instanceof Refusal)
    for (const [folder, known] of givenPaths) error.message = error.message.replaceAll(folder, () => known);
  throw error;
}

async function unpacked(path: string, allowance: ZipAllowance, work: Work): Promise<string> {
  const hashes = await hashFiles([path], work);
  return cachedFolder('unzipped', (hashes[0] as string).slice(0, 40), async (draft) => {
    await unpack(path, draft, allowance, work).catch((error) => {
      work.signal?.throwIfAborted();
      if (hasCode(error, 'EEXIST', 'ENOTDIR', 'EISDIR'))
        throw new Refusal(`${path} holds two files of one name. Unzip it, and keep the one you mean.`);
      if (error instanceof Refusal || 'syscall' in error) throw error;
      throw new Refusal(`${path} is cut short, damaged or no zip. Get another copy of it.`);
    });
    await requireUnchanged([path], hashes, work.signal);
  });
}

async function unpack(path: string, folder: string, allowance: ZipAllowance, work: Work): Promise<void> {
  const { default: yauzl } = await import('yauzl');
  const zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
  using _ = { [Symbol.dispose]: (): void => zip.close() };
  if (zip.entryCount > allowance.files) throw tooLarge(path, counted(ZIP_LIMITS.files, 'file'));
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    const { fileNameRaw, extraFields, generalPurposeBitFlag, externalFileAttributes } = entry;
    // Macs write UTF-8 without saying so.
    const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? NAME_IS_UTF8 : 0);
    const name = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
    if (name.endsWith('/') || LITTER.test(name)) continue;
    if (yauzl.validateFileName(name) || ((externalFileAttributes >>> 16) & FILE_TYPE) === LINK)
      throw new Refusal(`${path} holds "${name}", which leads outside it. Zip the files themselves.`);
    if (!entry.canDecodeFileData())
      throw new Refusal(`${path} is encrypted, or packed by a method other than deflate. Unzip it first.`);
    members.push({ name, entry });
  }
  // yauzl holds each entry to the size that it declares.
  const bytes = sum(members.map(({ entry }) => entry.uncompressedSize));
  if (bytes > allowance.bytes) throw tooLarge(path, `${ZIP_LIMITS.bytes / 2 ** 30} GB`);
  allowance.bytes -= bytes;
  allowance.files -= zip.entryCount;
  for (const [done, { name, entry }] of members.entries()) {
    work.report?.({ label: 'Unzipping', done, total: members.length });
    await writeMember(zip, entry, join(folder, name), work.signal);
  }
}

async function writeMember(zip: ZipFile, entry: Entry, path: string, signal?: AbortSignal): Promise<void> {
  async function* checked(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let check = 0;
    for await (const chunk of chunks) {
      check = crc32(chunk, check);
      yield chunk;
    }
    if (check !== entry.crc32) throw new RangeError('The checksum differs.');
  }
  await mkdir(dirname(path), { recursive: true });
  const bytes = await zip.openReadStreamPromise(entry);
  await pipeline(bytes, checked, createWriteStream(path, { flags: 'wx', flush: true }), { signal });
}

function tooLarge(path: string, limit: string): Refusal {
  return new Refusal(`${path} goes past the limit of ${limit} unpacked. If you trust it, unzip it first.`);
}
