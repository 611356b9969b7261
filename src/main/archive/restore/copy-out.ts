// Copying a bag's payload, or a folder of it, and reading the copy back.
import { stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { BAG_DECLARATION, PAYLOAD } from '../../system/bags.ts';
import { keyOf } from '../bag/names.ts';
import type { Bag } from '../bag/open.ts';
import { OWNER_MAY_WRITE, type Read } from '../files/pass.ts';
import { readFiles } from '../files/read-files.ts';
import type { TreeFile } from '../files/tree.ts';
import type { Examined } from '../verify/verify.ts';

/** Those of the payload, each with its name from there as it was first spelled. */
export function soundFiles(bag: Bag, { check, manifests }: Examined): (TreeFile & { original: string })[] {
  const faulty = new Set(check.problems.map(({ file }) => keyOf(file)));
  return [...bag.files].flatMap(([key, { name, size }]) => {
    const original = below(
      PAYLOAD,
      manifests.map(({ entries }) => entries.get(key)?.name).find(Boolean) ?? '',
    );
    return original && !faulty.has(key) ? { name, size, original } : [];
  });
}

export async function copyAndReadBack(
  bag: Bag,
  examined: Examined,
  part: string,
  draft: string,
  work: Work,
): Promise<Read[]> {
  const copies = soundFiles(bag, examined).flatMap(({ name, size, original }) => {
    const copy = below(part, original);
    return copy ? { name, size, copy, expected: examined.found.get(name) ?? {} } : [];
  });
  // Where the whole bag was write-protected, as on a disc, the permissions are not the lot's, whose ledger must grow.
  const unlocks = !((await stat(join(bag.folder, BAG_DECLARATION))).mode & OWNER_MAY_WRITE);
  const writes = copies.map(({ name, size, copy }) => ({
    name,
    size,
    algorithms: [],
    copyTo: join(draft, copy),
    unlocks,
  }));
  await bag.read(writes, 'Copying', work);
  const reads = copies.map(({ copy, size, expected }) => ({
    name: copy,
    size,
    algorithms: Object.keys(expected).slice(-1),
  }));
  const readBack = await readFiles(draft, reads, 'Reading it back', work);
  for (const { copy, expected } of copies) {
    const [algorithm, digest] = Object.entries(expected).at(-1) as [string, string];
    if (readBack.get(copy)?.[algorithm] !== digest)
      throw new Refusal(
        `${join(draft, copy)} did not read back as it was written. Check the disk, or use another.`,
      );
  }
  return reads;
}

/** A name from within `folder`, or null if it is elsewhere. */
export function below(folder: string, name: string): string | null {
  if (folder === '') return name;
  return `${name}/`.startsWith(`${folder}/`) ? posix.relative(folder, name) : null;
}
