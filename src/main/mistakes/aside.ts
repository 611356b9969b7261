// Setting files aside and putting them back. The record is written first and deleted last, and the thing itself
// moves after all that goes with it, so whatever a crash cuts short is finished by doing it again.

import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type BinItem, describeBinItem } from '../../common/bin.ts';
import type { Removal } from '../../common/formats/removal.ts';
import { freeName } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  checkRemoval,
  keepBytesInGit,
  type Lot,
  lotFile,
  namesIn,
  REMOVAL_FILE,
  REMOVED,
  REMOVED_LOT,
  type Removed,
  readRemoved,
  saveFile,
} from '../lots/index.ts';
import { formatJson, moveIntoPlace, refuseWriteInBag, sha256, withDraft } from '../system/index.ts';

type NewRemoval = Omit<Removal, 'format_version' | 'removed_at'>;

/** Those of the paths that are not there are passed over. The caller holds the lot's lock. */
export async function setAside(lot: Lot, removal: NewRemoval): Promise<Removed> {
  const earlier = await cutShort(lot, removal);
  const present = removal.paths.filter((path) => existsSync(join(lot.path, path)));
  const paths = [...new Set([...(earlier?.paths.slice(0, -1) ?? []), ...present])];
  const record = checkRemoval(
    { format_version: 1, ...removal, paths, removed_at: new Date().toISOString() },
    'The removal',
  );
  const folder = earlier?.folder ?? (await freeFolder(lot, removal));
  await keepBytesInGit(lot, REMOVED);
  await saveFile(lot, `${folder}/${REMOVAL_FILE}`, formatJson(record));
  for (const path of present) await move(lot, path, `${folder}/${path}`);
  return { ...record, folder };
}

export async function putBack(lot: Lot, removed: Removed): Promise<void> {
  const { folder } = removed;
  refuseWriteInBag(join(lot.path, folder));
  const paths = removed.paths.filter((path) => existsSync(join(lot.path, folder, path)));
  const blocked = paths.find((path) => existsSync(join(lot.path, path)));
  if (blocked)
    throw new Refusal(
      `${join(lot.path, blocked)} is in the way of ${describeBinItem(removed)}. Move it away first.`,
    );
  for (const path of paths) await move(lot, `${folder}/${path}`, path);
  await destroy(await lotFile(lot, folder));
}

/** It becomes a draft in one step, and so is never half there. */
export function destroy(path: string): Promise<void> {
  return withDraft(path, (draft) => moveIntoPlace(path, draft));
}

/** Its id stays the same if the lot is moved, and is never that of an earlier item. */
export function binItemOf(lot: string | null, { what, name, removed_at, is_kept, folder }: Removed): BinItem {
  return { id: sha256(`${folder} ${name} ${removed_at}`).slice(0, 8), what, name, lot, removed_at, is_kept };
}

async function cutShort(lot: Lot, { what, name, sha256, paths }: NewRemoval): Promise<Removed | undefined> {
  const isUnfinished = ({ folder, paths: listed }: Removed): boolean =>
    listed.length > 0 &&
    listed.at(-1) === paths.at(-1) &&
    !existsSync(join(lot.path, folder, listed.at(-1) as string));
  return (await readRemoved(lot)).find(
    (each) => each.what === what && each.name === name && each.sha256 === sha256 && isUnfinished(each),
  );
}

/** Numbered from chance, so that two copies of a lot merge. */
async function freeFolder(lot: Lot, { what }: NewRemoval): Promise<string> {
  if (what === 'lot') return REMOVED_LOT;
  return `${REMOVED}/${freeName(`${what}-${randomInt(1e5, 1e6)}`, await namesIn(lot, REMOVED))}`;
}

async function move(lot: Lot, from: string, to: string): Promise<void> {
  const target = await lotFile(lot, to);
  await mkdir(dirname(target), { recursive: true });
  await moveIntoPlace(await lotFile(lot, from), target);
}
