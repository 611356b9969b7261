// Taking lots out of a bag, as they went in.
import { mkdir } from 'node:fs/promises';
import { basename, join, posix, resolve } from 'node:path';
import type { BagCheck, Restored } from '../../common/archive.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted, listed } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { Reading } from '../catalog/reading.ts';
import { acceptLedger } from '../lots/history.ts';
import { isLoneRecord } from '../lots/lot.ts';
import { realPathOfPlanned } from '../system/contain.ts';
import { type Bag, openBag } from './bag.ts';
import { inTheWay, isFree, writeWhole } from './draft.ts';
import { inPayload, keyOf } from './names.ts';
import type { Read } from './pass.ts';
import { readFiles, sizeOf } from './read-files.ts';
import { type Examined, type Expectation, examineBag } from './verify.ts';

const MOST_NAMED = 5;

export interface Restoration extends Expectation {
  /** One of several, by its path in the bag or its folder's name. */
  lot?: string;
  /** The whole payload, even where it is one lot. */
  all?: boolean;
}

/** A bag of one lot becomes that lot, and any other becomes a folder that holds its payload. */
export async function restoreBag(
  from: string,
  output: string,
  request: Restoration = {},
  work: Work = {},
): Promise<Restored> {
  const path = realPathOfPlanned(resolve(output));
  if (!(await isFree(path))) throw inTheWay(path);
  await using bag = await openBag(from, work);
  const examined = await examineBag(bag, request, work);
  const { check, emptyFolders } = examined;
  if (!check.ok) throw refusalOfDamaged(check);
  const part = chosenPart(check, request);
  const inPart = (name: string): string | [] => below(part, name) ?? [];

  const reads = await writeWhole(path, async (draft) => {
    await mkdir(draft);
    for (const name of emptyFolders.flatMap(inPart)) await mkdir(join(draft, name), { recursive: true });
    return copyAndReadBack(bag, examined, part, draft, work);
  });
  const lots = check.lots.flatMap((lot) => inPart(lot.path)).map((name) => join(path, name));
  for (const lot of lots) {
    // The studio may remember the ledger of a lot that stood here. One archived with a fault keeps it.
    const reading = await Reading.start(lot);
    await reading.attempt(acceptLedger(reading.lot));
  }
  const left = check.lots.length === 1 ? check.files - reads.length : 0;
  const leftBehind = `The archive also holds ${counted(left, 'file')} from outside the lot. Restore all of it to have those too.`;
  const warnings = [...check.warnings, ...(left > 0 ? [leftBehind] : [])];
  return { path, lots, files: reads.length, bytes: sizeOf(reads), warnings };
}

/** The folder of the payload that is wanted, or "" for all of it. */
function chosenPart({ path, lots }: BagCheck, { lot, all }: Restoration): string {
  const folders = lots.map((each) => each.path).filter((each) => !isLoneRecord(`/${each}`));
  if (all) return '';
  if (lot === undefined) return lots.length === 1 ? (folders[0] ?? '') : '';
  const wanted = keyOf(lot).replace(/^\/+|\/+$/g, '');
  const named = folders.filter((each) => keyOf(basename(each)) === wanted);
  const match = folders.find((each) => keyOf(each) === wanted) ?? (named.length === 1 ? named[0] : undefined);
  if (match !== undefined) return match;
  const has =
    folders.length > 0 ? `Name one of ${listed(folders.map((each) => `"${each}"`))}.` : 'It holds no lots.';
  throw new Refusal(`${path} has no one lot named "${lot}". ${has}`);
}

async function copyAndReadBack(
  bag: Bag,
  { found, manifests }: Examined,
  part: string,
  draft: string,
  work: Work,
): Promise<Read[]> {
  const copies = [...bag.files].flatMap(([key, { name, size }]) => {
    const spelled = manifests.map(({ entries }) => entries.get(key)?.name).find(Boolean) ?? '';
    const copy = below(inPayload(part).replace(/\/$/, ''), spelled);
    return copy ? { name, size, copy, expected: found.get(name) ?? {} } : [];
  });
  const writes = copies.map(({ name, size, copy }) => ({
    name,
    size,
    algorithms: [],
    copyTo: join(draft, copy),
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
function below(folder: string, name: string): string | null {
  if (folder === '') return name;
  return `${name}/`.startsWith(`${folder}/`) ? posix.relative(folder, name) : null;
}

function refusalOfDamaged({ path, problems }: BagCheck): Refusal {
  const rest = problems.length - MOST_NAMED;
  const causes = problems.slice(0, MOST_NAMED).map(({ message }) => message);
  if (rest > 0) causes.push(`Verifying it lists ${counted(rest, 'more problem')}.`);
  return new Refusal(
    `${path} is damaged, so nothing was restored. ${causes.join(' ')} Use another copy of it.`,
  );
}
