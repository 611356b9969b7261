// Archiving lots as a BagIt 1.0 bag, which docs/archiving.md describes.
import { basename, join, resolve } from 'node:path';
import type { BagCheck, MadeBag } from '../../../common/archive.ts';
import type { BaggedLot } from '../../../common/formats/bag-contents.ts';
import { suggestFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { type BagFacts, writeReport } from '../../report/index.ts';
import { isInside, realPathOfPlanned } from '../../system/contain.ts';
import { publicKey } from '../../system/signing.ts';
import { OUR_ALGORITHM } from '../bag/manifest.ts';
import { inPayload, keyOf } from '../bag/names.ts';
import { openBag } from '../bag/open.ts';
import { SIGNING_FILES } from '../bag/signature.ts';
import { zipFolder } from '../bag/zip.ts';
import { inTheWay, isFree, writeWhole } from '../files/draft.ts';
import { readFiles } from '../files/read-files.ts';
import { lotChecker } from '../verify/check-lots.ts';
import { examineBag, verifyBag } from '../verify/verify.ts';
import { cautionsAbout, refuseChangedLedgers, refuseFaults } from './cautions.ts';
import { leftOut } from './left-out.ts';
import { copyPayload, packAnchor, sealBag } from './pack.ts';
import { type Plan, planBag } from './plan.ts';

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
  const created = await isFree(path);
  const check = await (created ? writeBag(plan, path, request, work) : requireSame(plan, path, work));
  const { files, bytes, signer } = check;
  const left_out = await leftOut(request.from ?? [], plan, path);
  const warnings = [...check.warnings, ...(await cautionsAbout(lots, plan, left_out))];
  const public_key = signer?.public_key as string;
  const { carried } = plan;
  return { path, created, files, bytes, lots: check.lots, carried, left_out, public_key, warnings };
}

function writeBag(plan: Plan, path: string, request: NewBag, work: Work): Promise<BagCheck> {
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
async function fillBag(bag: string, plan: Plan, { asIs }: NewBag, work: Work): Promise<string[]> {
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
  for (const planned of plan.lots) {
    work.signal?.throwIfAborted();
    work.report?.({ label: 'Checking the records', done: lots.length, total: plan.lots.length });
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
async function requireSame({ root, files }: Plan, path: string, work: Work): Promise<BagCheck> {
  try {
    await using bag = await openBag(path, work);
    if (files.some(({ name, size }) => bag.files.get(keyOf(inPayload(name)))?.size !== size))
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
