// Archiving lots as a BagIt 1.0 bag, which docs/archiving.md describes.

import { realpathSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { BagCheck, MadeBag } from '../../../common/archive.ts';
import type { BaggedLot } from '../../../common/formats/bag-contents.ts';
import { isLitter, suggestFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { isUnfinished } from '../../../common/review/index.ts';
import { counted, firstFew } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { eachReported } from '../../../common/work.ts';
import { inspectLot } from '../../catalog/index.ts';
import { describeFault, type Lot, ledgerFile, readAnchoredHistory, readHistory } from '../../lots/index.ts';
import { allRankingStatuses } from '../../rankings/index.ts';
import { type BagFacts, writeReport } from '../../report/index.ts';
import { allRoundStatuses } from '../../rounds/index.ts';
import { isInside, PAYLOAD, publicKey, realPathOfPlanned } from '../../system/index.ts';
import { OUR_ALGORITHM } from '../bag/manifest.ts';
import { inPayload, nameKey } from '../bag/names.ts';
import { openBag } from '../bag/open.ts';
import { SIGNING_FILES } from '../bag/signature.ts';
import { zipFolder } from '../bag/zip.ts';
import { inTheWay, isVacant, writeWhole } from '../files/draft.ts';
import { readFiles } from '../files/read-files.ts';
import { examineBag, verifyBag } from '../verify/verify.ts';
import { type CheckedLot, lotChecker } from '../verify/verify-lots.ts';
import { copyPayload, packAnchor, sealBag } from './pack.ts';
import { type BagPlan, planBag } from './plan.ts';

export interface NewBag {
  /** Archives a lot that fails its own checks, and records which of its files do. */
  asIs?: boolean;
  /** The folders that the lots were found in. Their own records come too, and anything else is named as left out. */
  from?: string[];
}

const ZIP = /\.zip$/i;

/** A name that ends in ".zip" makes a zip, and any other a folder. */
export async function createBag(
  lots: Lot[],
  output: string,
  request: NewBag = {},
  work: Work = {},
): Promise<MadeBag> {
  const path = realPathOfPlanned(resolve(output));
  const host = lots.find((lot) => isInside(lot.path, path));
  if (host) throw new Refusal(`${path} is inside the lot ${host.path}. Put the archive somewhere else.`);
  if (!request.asIs) await refuseChangedLedgers(lots);
  const plan = await planBag(lots, request.from ?? [], work);
  const created = await isVacant(path);
  const check = await (created ? writeBag(plan, path, request, work) : requireSame(plan, path, work));
  const { files, bytes, signer } = check;
  const left_out = await leftOut(request.from ?? [], plan, path);
  const warnings = [...check.warnings, ...(await archiveCautions(lots, plan, left_out))];
  const public_key = signer?.public_key as string;
  const { carried } = plan;
  return { path, created, files, bytes, lots: check.lots, carried, left_out, public_key, warnings };
}

function writeBag(plan: BagPlan, path: string, request: NewBag, work: Work): Promise<BagCheck> {
  return writeWhole(path, async (draft) => {
    const folder = ZIP.test(path) ? `${draft}_unzipped` : draft;
    const gaps = await fillBag(folder, plan, request, work);
    if (folder !== draft)
      await zipFolder(folder, suggestFolderName(basename(path).replace(ZIP, '')) || 'bag', draft, work);
    const report: Work['report'] = (progress) => work.report?.({ ...progress, label: 'Reading it back' });
    const check = await verifyBag(draft, {}, { signal: work.signal, report });
    if (check.ok)
      return { ...check, warnings: [...check.warnings.map((each) => each.replaceAll(draft, path)), ...gaps] };
    const [{ message }] = check.problems as [BagCheck['problems'][number]];
    throw new Refusal(
      `${path} did not read back as it was written. ${message} Check the disk, or use another.`,
    );
  });
}

/**
 * The copies are what is checked, anchored and shown, since someone may be at work on the originals.
 * Resolves to a warning for each lot that the page cannot show whole.
 */
async function fillBag(bag: string, plan: BagPlan, { asIs }: NewBag, work: Work): Promise<string[]> {
  const payload = await copyPayload(plan, bag, work);
  const check = lotChecker(bag, payload);
  const lots: BaggedLot[] = [];
  const facts: BagFacts = {
    digest: OUR_ALGORITHM,
    publicKey: await publicKey(),
    signed: SIGNING_FILES,
    missing: [],
    lots: [],
  };
  for (const planned of eachReported(plan.lots, 'Checking the records', work)) {
    const checked = await check(planned.path);
    if (!asIs) await refuseFaults(checked, planned, plan.root);
    lots.push({ ...planned, faults: checked.problems.map(({ file }) => file) });
    facts.lots.push(await packAnchor(bag, checked.lot));
    facts.missing.push(
      ...planned.not_found.map((ref) => (plan.lots.length > 1 ? `${planned.path}: ${ref}` : ref)),
    );
  }
  const copies = facts.lots.map(({ folder }) => ({ path: join(bag, folder) }));
  const listings = await writeReport(copies, bag, { bag: facts }, work);
  const { carried, emptyFolders: empty_folders } = plan;
  const created_at = new Date().toISOString();
  await sealBag(bag, payload, { format_version: 1, created_at, lots, carried, empty_folders }, work);
  return listings.flatMap(({ title, problems: [cause] }) =>
    cause ? `The files of "${title}" are archived, but the page cannot show all of it. ${cause}` : [],
  );
}

/** Repeating a command that succeeded does no harm. */
async function requireSame({ root, files }: BagPlan, path: string, work: Work): Promise<BagCheck> {
  try {
    await using bag = await openBag(path, work);
    if (files.some(({ name, size }) => bag.files.get(nameKey(inPayload(name)))?.size !== size))
      throw inTheWay(path);
    const { check, found } = await examineBag(bag, {}, work);
    const reads = files.map((file) => ({ ...file, algorithms: [OUR_ALGORITHM] }));
    const now = await readFiles(root, reads, 'Comparing', work);
    const isSame = files.every(
      ({ name }) => now.get(name)?.[OUR_ALGORITHM] === found.get(inPayload(name))?.[OUR_ALGORITHM],
    );
    if (check.ok && check.signer && check.files === files.length && isSame) return check;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  throw inTheWay(path);
}

/**
 * Someone who archives a folder may go on to delete it, so they are told what else it holds.
 * Paths in `folders` with nothing in the archive. A folder stands for all that it holds.
 */
async function leftOut(folders: string[], plan: BagPlan, archive: string): Promise<string[]> {
  const taken = [...plan.lots.map(({ path }) => path), ...plan.carried].map((name) => join(plan.root, name));
  const visit = async (path: string, within: string[]): Promise<string[]> => {
    if (path === archive || within.includes(path)) return [];
    if (within.length === 0) return [path];
    const names = (await readdir(path)).filter((name) => !name.startsWith('.') && !isLitter(name));
    const inner = names.sort().map((name) => join(path, name));
    const found = await Promise.all(
      inner.map((each) =>
        visit(
          each,
          within.filter((one) => isInside(each, one)),
        ),
      ),
    );
    return found.flat();
  };
  const found: string[] = [];
  for (const folder of folders.map((each) => realpathSync(each)))
    found.push(
      ...(await visit(
        folder,
        taken.filter((one) => isInside(folder, one)),
      )),
    );
  return [...new Set(found)];
}

/** Signing a ledger that this studio knows to have been shortened or rewritten would vouch for the change. */
async function refuseChangedLedgers(lots: Lot[]): Promise<void> {
  for (const lot of lots) {
    const { fault } = await readAnchoredHistory(lot);
    if (fault && fault.kind !== 'other_format') throw unsound(lot.path, describeFault(lot, fault));
  }
}

/** Another tool's ledger is kept as bytes, and a file that is cited from beyond the lot is listed if it is lost. */
async function refuseFaults(
  { lot, problems }: CheckedLot,
  { path, not_found }: BagPlan['lots'][number],
  root: string,
): Promise<void> {
  const isForeign = (await readHistory(lot)).fault?.kind === 'other_format';
  const isExcused = (file: string): boolean =>
    (isForeign && file === ledgerFile(lot)) || (file.startsWith('../') && not_found.includes(file));
  const fault = problems.find(({ file }) => !isExcused(file));
  if (fault) throw unsound(join(root, path), fault.message.replaceAll(join(lot.bag ?? '', PAYLOAD), root));
}

async function archiveCautions(lots: Lot[], { files, links }: BagPlan, leftOut: string[]): Promise<string[]> {
  const cautions: string[] = [];
  for (const lot of lots) {
    const inspection = await inspectLot(lot.path);
    const rounds = (await inspection.attempt(allRoundStatuses(lot))) ?? [];
    const rankings = (await inspection.attempt(allRankingStatuses(lot))) ?? [];
    for (const open of [...rounds, ...rankings].filter(isUnfinished))
      cautions.push(
        `${'round' in open ? `Round ${open.round}` : `Ranking ${open.ranking}`} of "${lot.item.title}" is still open. Its sides stay sealed, and are not in the archive.`,
      );
  }
  if (links.length > 0)
    cautions.push(
      `A bag holds no links, so it has a copy of the files behind ${counted(links.length, 'link')}, such as ${links[0]}.`,
    );
  const escaped = files.find(({ name }) => name.includes('%'));
  if (escaped)
    cautions.push(
      `BagIt 1.0 lists the "%" in ${escaped.name} as "%25", so sha256sum and bagit.py 1.9 will not find that file.`,
    );
  const awkward = unportable(files.map(({ name }) => name));
  if (awkward.length > 0)
    cautions.push(
      `Windows or a Mac cannot hold ${firstFew(awkward)}, for a sign or the letter case in a name.`,
    );
  if (leftOut.length > 0)
    cautions.push(`The archive lacks ${firstFew(leftOut)}, which no lot in it holds or cites.`);
  return cautions;
}

function unportable(names: string[]): string[] {
  const alike = Map.groupBy(names, (name) => name.toLowerCase());
  return [...alike.values()].flatMap((same) =>
    same.length > 1 ? same : same.filter((name) => /[<>:"|?*\\\p{Cc}]|[. ](\/|$)/u.test(name)),
  );
}

function unsound(path: string, cause: string): Refusal {
  return new Refusal(`${path} fails its own checks. ${cause} Mend it first, or archive it as it is.`, {
    inTerminal: 'Use --as-is for that.',
  });
}
