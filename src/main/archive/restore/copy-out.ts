// Copying a bag's payload, or a folder of it, and holding a copy to it.
import { stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { BAG_DECLARATION, PAYLOAD } from '../../system/bags.ts';
import { unlessRefused } from '../../system/errors.ts';
import { isLitter, isWithin, keyOf } from '../bag/names.ts';
import type { Bag } from '../bag/open.ts';
import { OWNER_MAY_WRITE } from '../files/pass.ts';
import { readFiles } from '../files/read-files.ts';
import { listTree, type TreeFile } from '../files/tree.ts';
import type { Examined } from '../verify/verify.ts';

/** A sound file of a bag, which `name` finds there. */
export interface Copy extends TreeFile {
  /** From the folder that is restored, as it was first spelled. */
  to: string;
  algorithm: string;
  digest: string;
}

/** `part` is a folder of the payload, or "" for all of it. */
export function copiesOf(bag: Bag, { check, manifests, found }: Examined, part: string): Copy[] {
  const faulty = new Set(check.problems.map(({ file }) => keyOf(file)));
  return [...bag.files].flatMap(([key, { name, size }]) => {
    const listed = manifests.map(({ entries }) => entries.get(key)?.name).find(Boolean);
    const to = listed && !faulty.has(key) && below(posix.join(PAYLOAD, part), listed);
    if (!to) return [];
    const [algorithm, digest] = Object.entries(found.get(name) ?? {}).at(-1) as [string, string];
    return { name, size, to, algorithm, digest };
  });
}

export async function copyAndReadBack(bag: Bag, copies: Copy[], draft: string, work: Work): Promise<void> {
  // Where the whole bag was write-protected, as on a disc, the permissions are not the lot's, whose ledger must grow.
  const unlocks = !((await stat(join(bag.folder, BAG_DECLARATION))).mode & OWNER_MAY_WRITE);
  const writes = copies.map(({ name, size, to }) => ({
    name,
    size,
    algorithms: [],
    copyTo: join(draft, to),
    unlocks,
  }));
  await bag.read(writes, 'Copying', work);
  const spoilt = await firstChanged(copies, draft, 'Reading it back', work);
  if (spoilt)
    throw new Refusal(
      `${join(draft, spoilt.to)} did not read back as it was written. Check the disk, or use another.`,
    );
}

/** Whether `folder` holds these files unchanged, and no others but a file browser's. */
export async function holdsExactly(folder: string, copies: Copy[], work: Work): Promise<boolean> {
  const wanted = copies.filter(({ to }) => !isLitter(to));
  const tree = await unlessRefused(listTree(folder, work));
  if (!tree) return false;
  const files = tree.files.filter(({ name }) => !isLitter(name));
  const sizes = new Map(files.map(({ name, size }) => [keyOf(name), size]));
  if (files.length !== wanted.length || wanted.some(({ to, size }) => sizes.get(keyOf(to)) !== size))
    return false;
  return !(await firstChanged(wanted, folder, 'Comparing', work));
}

async function firstChanged(
  copies: Copy[],
  folder: string,
  label: string,
  work: Work,
): Promise<Copy | undefined> {
  const reads = copies.map(({ to, size, algorithm }) => ({ name: to, size, algorithms: [algorithm] }));
  const found = await readFiles(folder, reads, label, work);
  return copies.find(({ to, algorithm, digest }) => found.get(to)?.[algorithm] !== digest);
}

/** A name from within `folder`, or null if it is elsewhere. */
export function below(folder: string, name: string): string | null {
  if (folder === '') return name;
  return isWithin(folder, name) ? posix.relative(folder, name) : null;
}
