// Media in a lot: its original bytes, under their own names, with a record of their hashes.

import { constants } from 'node:fs';
import { chmod, copyFile, mkdir, open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { StoredFile, StoredMedia } from '../../common/formats/take.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { type Clip, openClip } from '../media/index.ts';
import { portablePath, READ_ONLY, sha256, sha256OfFile, syncFolder } from '../system/index.ts';
import { lotFile, readOnce } from './files.ts';
import type { Lot } from './lot.ts';

export function describeClip(clip: Clip): StoredMedia {
  const { media, hashes, fps, frames, width, height, firstNumber } = clip;
  const files = media.files.map((path, index) => ({
    name: storedName(clip, path),
    sha256: hashes[index] as string,
  }));
  return { kind: media.kind, fps, frames, width, height, first_number: firstNumber, files };
}

/** A sheet's cels keep their folders. */
export function storedName({ media }: Clip, path: string): string {
  return portablePath(dirname(media.files[0] as string), path);
}

/** The same wherever the media is kept: a single file's hash, or the hash of a sequence's hashes. */
export function contentIdentity({ files }: StoredMedia): string {
  const hashes = files.map((file) => file.sha256);
  return `sha256:${hashes.length === 1 ? hashes[0] : sha256(hashes.join('\n'))}`;
}

export async function copyClip(clip: Clip, folder: string, { signal, report }: Work): Promise<void> {
  const { files } = clip.media;
  const copies = files.map((path) => join(folder, storedName(clip, path)));
  const folders = new Set(copies.map(dirname));
  for (const each of folders) await mkdir(each, { recursive: true });
  for (const [index, path] of files.entries()) {
    report?.({ label: 'Copying into the lot', done: index, total: files.length });
    const copy = copies[index] as string;
    await copyDurably(path, copy);
    if ((await sha256OfFile(copy, signal)) !== clip.hashes[index]) {
      throw new Refusal(`${path} changed while it was being copied. Let its export finish, then try again.`);
    }
  }
  for (const each of folders) await syncFolder(each);
}

/** Opens stored media, and refuses it unless its files are the recorded ones. */
export function openStored(lot: Lot, folder: string, stored: StoredMedia, work?: Work): Promise<Clip> {
  return readOnce(lot, `media ${folder}`, async () => {
    const paths = await Promise.all(stored.files.map(({ name }) => lotFile(lot, `${folder}/${name}`)));
    const fps = stored.kind === 'sequence' || stored.kind === 'sheet' ? stored.fps : undefined;
    let clip = await openClip(paths[0] as string, { fps }, work);
    // A movie that was recorded as its first picture track stays that.
    const isAsRecorded = (['frames', 'width', 'height'] as const).every((key) => clip[key] === stored[key]);
    if (clip.coding.track && !isAsRecorded) clip = await openClip(paths[0] as string, { track: 0 }, work);
    const found = describeClip(clip).files;
    const odd = firstDifference(stored.files, found) ?? firstDifference(found, stored.files);
    if (!odd) return clip;
    throw notAsRecorded(join(lot.path, folder, odd.name));
  });
}

export function notAsRecorded(path: string): Refusal {
  return new Refusal(`${path} is not as it was recorded. Restore the lot's files from a copy.`);
}

function firstDifference(these: StoredFile[], those: StoredFile[]): StoredFile | undefined {
  return these.find((file, index) => file.sha256 !== those[index]?.sha256);
}

export async function copyDurably(from: string, to: string): Promise<void> {
  await copyFile(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  // The copy has the original's mode, and Windows syncs only what it may write.
  await chmod(to, 0o644);
  await using file = await open(to, 'r+');
  await file.sync();
  await file.chmod(READ_ONLY);
}
