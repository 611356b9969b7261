// Taking lots out of a bag, as they went in.
import { mkdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { BagCheck, Restored } from '../../../common/archive.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted, listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { Reading } from '../../catalog/reading.ts';
import { acceptLedger } from '../../lots/history.ts';
import { isLoneRecord } from '../../lots/lot.ts';
import { PAYLOAD } from '../../system/bags.ts';
import { realPathOfPlanned } from '../../system/contain.ts';
import { isLitter, keyOf } from '../bag/names.ts';
import { openBag } from '../bag/open.ts';
import { inTheWay, isFree, writeWhole } from '../files/draft.ts';
import { sizeOf } from '../files/read-files.ts';
import { type Expectation, examineBag } from '../verify/verify.ts';
import { below, copyAndReadBack, soundFiles } from './copy-out.ts';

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
  const damage = check.problems.filter(({ file }) => !isLitter(file));
  if (damage.length > 0) throw refusalOfDamaged({ ...check, problems: damage });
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
  const left = check.lots.length === 1 ? soundFiles(bag, examined).length - reads.length : 0;
  const leftBehind = `The archive also holds ${counted(left, 'file')} from outside the lot. Restore all of it to have those too.`;
  const warnings = [
    ...check.problems.map(({ message }) => message),
    ...check.warnings,
    ...(left > 0 ? [leftBehind] : []),
  ];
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

function refusalOfDamaged({ path, problems }: BagCheck): Refusal {
  const rest = problems.length - MOST_NAMED;
  const causes = problems.slice(0, MOST_NAMED).map(({ message }) => message);
  if (rest > 0) causes.push(`Verifying it lists ${counted(rest, 'more problem')}.`);
  return new Refusal(
    `${path} is damaged, so nothing was restored. ${causes.join(' ')} Use another copy of it, or copy what is sound out of its ${PAYLOAD} folder by hand.`,
  );
}
