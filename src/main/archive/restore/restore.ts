// Taking lots out of a bag, as they went in.

import { mkdir, readdir, stat } from 'node:fs/promises';
import { basename, join, posix, resolve } from 'node:path';
import { type BagCheck, type BagProblem, hasOtherSigner, type Restored } from '../../../common/archive.ts';
import { isFolderRecord, isLitter } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted, firstFew, listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { inspectLot } from '../../catalog/index.ts';
import { acceptApprovals, acceptLedger, isLoneRecord } from '../../lots/index.ts';
import { isReportFile } from '../../report/index.ts';
import { BAG_DECLARATION, PAYLOAD, realPathOfPlanned, unlessRefused } from '../../system/index.ts';
import { inPayload, isPayload, isWithin, nameKey } from '../bag/names.ts';
import { type Bag, openBag } from '../bag/open.ts';
import { inTheWay, isVacant, writeWhole } from '../files/draft.ts';
import { OWNER_MAY_WRITE } from '../files/pass.ts';
import { readFiles, sizeOf } from '../files/read-files.ts';
import { listTree, type TreeFile } from '../files/tree.ts';
import { type Examined, type Expectation, examineBag } from '../verify/verify.ts';

export type Restoration = ChosenPart & Expectation;

const MOST_NAMED = 5;

interface ChosenPart {
  /** One of several, by its path in the bag or its folder's name. */
  lot?: string;
  /** The whole payload, even where it is one lot. */
  all?: boolean;
}

/** A sound file of a bag, which `name` finds there. */
interface Copy extends TreeFile {
  /** From the folder that is restored, as it was first spelled. */
  to: string;
  algorithm: string;
  digest: string;
}

/** A bag of one lot alone becomes that lot, and any other becomes a folder that holds its payload. */
export async function restoreBag(
  from: string,
  output: string,
  request: Restoration = {},
  work: Work = {},
): Promise<Restored> {
  const path = realPathOfPlanned(resolve(output));
  await using bag = await openBag(from, work);
  const created = await isVacant(path);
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
  return (await readdir(path)).some((name) => known.has(nameKey(name)) && !isLitter(name));
}

/** The studio may remember the ledger of a lot that stood in the same place. One archived with a fault keeps it. */
async function acceptLedgers(lots: string[]): Promise<void> {
  for (const lot of lots) {
    const inspection = await inspectLot(lot);
    await inspection.attempt(acceptLedger(inspection.lot));
    await inspection.attempt(acceptApprovals(inspection.lot));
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
    `The archive also holds ${counted(names.length, 'file')} from outside the lot: ${firstFew(names)}. Restore everything to have those too.`,
  ];
}

/** The folder of the payload that is wanted, or "" for all of it. Only a lot that is named comes out of a damaged bag. */
function choosePart(check: BagCheck, { lot, all }: ChosenPart, payload: string[]): string {
  const folders = check.lots.map(({ path }) => path).filter((path) => !isLoneRecord(`/${path}`));
  const named = lot === undefined || all ? undefined : findFolder(folders, lot);
  refuseDamaged(check, folders, named);
  if (all) return '';
  const isOfFolder = payload.some(
    (name) => isFolderRecord(name) && !isWithin(inPayload(folders[0] ?? ''), name),
  );
  if (lot === undefined) return check.lots.length === 1 && !isOfFolder ? (folders[0] ?? '') : '';
  if (named !== undefined) return named;
  const has = folders.length > 0 ? `Name one of ${listed(folders.map(quoted))}.` : 'It holds no lots.';
  throw new Refusal(`${check.path} has no one lot named "${lot}". ${has}`);
}

function findFolder(folders: string[], lot: string): string | undefined {
  const wanted = nameKey(lot).replace(/^\/+|\/+$/g, '');
  const named = folders.filter((each) => nameKey(basename(each)) === wanted);
  return folders.find((each) => nameKey(each) === wanted) ?? (named.length === 1 ? named[0] : undefined);
}

function refuseDamaged(check: BagCheck, folders: string[], named: string | undefined): void {
  if (hasOtherSigner(check)) {
    throw new Refusal(
      `${check.path} is signed with the key ${check.signer?.public_key}, and not the one that you expect, so nothing was restored. Ask its maker which key is theirs.`,
    );
  }
  const damage = check.problems.filter(({ file, is_harmless }) => !is_harmless && !isLitter(file));
  const isWhole = (folder: string): boolean => damage.every((problem) => spares(problem, folder));
  if (damage.length === 0 || (named !== undefined && isWhole(named))) return;

  const sentences = damage.slice(0, MOST_NAMED).map(({ message }) => message);
  if (damage.length > MOST_NAMED)
    sentences.push(`Verifying it lists ${counted(damage.length - MOST_NAMED, 'more problem')}.`);
  sentences.push(`Use another copy of it, or copy what is sound out of its ${PAYLOAD} folder by hand.`);
  const whole = folders.filter(isWhole).map(quoted);
  if (whole.length > 0) sentences.push(`A lot that is whole can be restored alone: ${firstFew(whole)}.`);
  throw new Refusal(`${check.path} is damaged, so nothing was restored. ${sentences.join(' ')}`, {
    inTerminal: whole.length > 0 ? 'Name it with --lot.' : undefined,
  });
}

/** Damage to a manifest, an anchor or the signature casts doubt on every lot. */
function spares({ file }: BagProblem, folder: string): boolean {
  if (!isPayload(file)) return isReportFile(file);
  return folder !== '' && !isWithin(nameKey(inPayload(folder)), nameKey(file));
}

function quoted(name: string): string {
  return `"${name}"`;
}

/** `part` is a folder of the payload, or "" for all of it. */
function copiesOf(bag: Bag, { check, manifests, found }: Examined, part: string): Copy[] {
  const faulty = new Set(check.problems.map(({ file }) => nameKey(file)));
  return [...bag.files].flatMap(([key, { name, size }]) => {
    const listed = manifests.map(({ entries }) => entries.get(key)?.name).find(Boolean);
    const to = listed && !faulty.has(key) && below(posix.join(PAYLOAD, part), listed);
    if (!to) return [];
    const [algorithm, digest] = Object.entries(found.get(name) ?? {}).at(-1) as [string, string];
    return { name, size, to, algorithm, digest };
  });
}

async function copyAndReadBack(bag: Bag, copies: Copy[], draft: string, work: Work): Promise<void> {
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
async function holdsExactly(folder: string, copies: Copy[], work: Work): Promise<boolean> {
  const wanted = copies.filter(({ to }) => !isLitter(to));
  const tree = await unlessRefused(listTree(folder, work));
  if (!tree) return false;
  const files = tree.files.filter(({ name }) => !isLitter(name));
  const sizes = new Map(files.map(({ name, size }) => [nameKey(name), size]));
  if (files.length !== wanted.length || wanted.some(({ to, size }) => sizes.get(nameKey(to)) !== size))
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
function below(folder: string, name: string): string | null {
  if (folder === '') return name;
  return isWithin(folder, name) ? posix.relative(folder, name) : null;
}
