// Taking lots out of a bag, as they went in.
import { mkdir, readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Restored } from '../../../common/archive.ts';
import { counted, firstFew } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { Reading } from '../../catalog/reading.ts';
import { acceptLedger } from '../../lots/history.ts';
import { realPathOfPlanned } from '../../system/contain.ts';
import { isLitter, isWithin, keyOf } from '../bag/names.ts';
import { type Bag, openBag } from '../bag/open.ts';
import { inTheWay, isFree, writeWhole } from '../files/draft.ts';
import { sizeOf } from '../files/read-files.ts';
import { type Examined, type Expectation, examineBag } from '../verify/verify.ts';
import { type Choice, choosePart } from './choose.ts';
import { below, copiesOf, copyAndReadBack, holdsExactly } from './copy-out.ts';

export type Restoration = Choice & Expectation;

/** A bag of one lot alone becomes that lot, and any other becomes a folder that holds its payload. */
export async function restoreBag(
  from: string,
  output: string,
  request: Restoration = {},
  work: Work = {},
): Promise<Restored> {
  const path = realPathOfPlanned(resolve(output));
  await using bag = await openBag(from, work);
  const created = await isFree(path);
  if (!created && !(await mayBeFrom(bag, path))) throw inTheWay(path);
  const examined = await examineBag(bag, request, work);
  const { check, emptyFolders } = examined;
  const part = choosePart(
    check,
    request,
    [...bag.files.values()].map(({ name }) => name),
  );
  const inPart = (name: string): string | [] => below(part, name) ?? [];
  const copies = copiesOf(bag, examined, part);
  const lots = check.lots.flatMap((lot) => inPart(lot.path)).map((name) => join(path, name));

  if (created) {
    await writeWhole(path, async (draft) => {
      await mkdir(draft);
      for (const name of emptyFolders.flatMap(inPart)) await mkdir(join(draft, name), { recursive: true });
      await copyAndReadBack(bag, copies, draft, work);
    });
    await acceptLedgers(lots);
  } else if (!(await holdsExactly(path, copies, work))) throw inTheWay(path);

  const warnings = [
    ...check.problems.map(({ message }) => message),
    ...check.warnings,
    ...leftBehind(bag, examined, part),
  ];
  if (request.all && request.lot !== undefined && lots.length > 1)
    warnings.push(`Everything was asked for, so the other lots came with "${request.lot}".`);
  return { path, created, lots, files: copies.length, bytes: sizeOf(copies), warnings };
}

/** A glance, so that naming the wrong folder does not cost a reading of the whole bag. */
async function mayBeFrom(bag: Bag, path: string): Promise<boolean> {
  if (!(await stat(path)).isDirectory()) return false;
  const known = new Set(bag.files.keys().flatMap((key) => key.split('/')));
  return (await readdir(path)).some((name) => known.has(keyOf(name)) && !isLitter(name));
}

/** The studio may remember the ledger of a lot that stood in the same place. One archived with a fault keeps it. */
async function acceptLedgers(lots: string[]): Promise<void> {
  for (const lot of lots) {
    const reading = await Reading.start(lot);
    await reading.attempt(acceptLedger(reading.lot));
  }
}

/** The studio's policy may be among these, and a lot is then worked on by other rules. */
function leftBehind(bag: Bag, examined: Examined, part: string): string[] {
  if (part === '') return [];
  const names = copiesOf(bag, examined, '')
    .map(({ to }) => to)
    .filter((name) => !examined.check.lots.some(({ path }) => isWithin(path, name)));
  if (names.length === 0) return [];
  return [
    `The archive also holds ${counted(names.length, 'file')} from outside the lot: ${firstFew(names)}. Restore everything (--all) to have those too.`,
  ];
}
