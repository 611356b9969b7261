// Is a bag complete, unchanged, and true to its signature and its lots' own records?
import type { BagCheck } from '../../../common/archive.ts';
import type { Work } from '../../../common/work.ts';
import { PAYLOAD, portablePath } from '../../system/index.ts';
import { type Manifest, OUR_ALGORITHM, readManifest } from '../bag/manifest.ts';
import { INFO_FILE, isPayload } from '../bag/names.ts';
import { type Bag, openBag } from '../bag/open.ts';
import { checkSigner, SIGNED_MANIFEST } from '../bag/signature.ts';
import { OUR_DECLARATION, readTags } from '../bag/tag-files.ts';
import { type ReadFiles, sizeOf } from '../files/read-files.ts';
import {
  checkDeclaration,
  checkFetchList,
  checkManifests,
  checkOxum,
  checkSpelling,
  checkUnlisted,
  compareAll,
  Findings,
  hashListed,
} from './check-files.ts';
import type { VerifiedLots, Voucher } from './verify-lots.ts';

export interface Expectation {
  /** The public key that must have signed it. */
  key?: string;
}

export interface Examined {
  check: BagCheck;
  found: ReadFiles;
  /** Those of the payload, which spell its names as they were. */
  manifests: Manifest[];
  /** From the payload. */
  emptyFolders: string[];
}

export async function verifyBag(
  path: string,
  expected: Expectation = {},
  work: Work = {},
): Promise<BagCheck> {
  await using bag = await openBag(path, work);
  return (await examineBag(bag, expected, work)).check;
}

export async function examineBag(bag: Bag, { key }: Expectation, work: Work): Promise<Examined> {
  const findings = new Findings();
  const declaration = await checkDeclaration(bag, findings);
  const { version, encoding } = declaration;
  const info = await readTags(bag, INFO_FILE, encoding);
  const { forPayload, forTags } = await checkManifests(bag, declaration, findings);
  await checkFetchList(bag, declaration, findings);
  const isBySweatbox =
    info.get('bag-software-agent')?.startsWith('Sweatbox') || bag.files.has(SIGNED_MANIFEST);
  const signer = isBySweatbox || key !== undefined ? await checkSigner(bag, key, findings) : null;
  const voucher = await voucherOf(bag, signer);
  const signed = voucher ? [voucher.manifest] : [];

  const [found, records] = await readAll(bag, [...forPayload, ...forTags, ...signed], voucher, work);
  compareAll(bag, { forPayload, forTags, signed }, declaration, found, findings);
  if (isBySweatbox) checkUnlisted(bag, found, findings);
  const payload = [...bag.files.values()].filter(({ name }) => isPayload(name));
  const [files, bytes] = [payload.length, sizeOf(payload)];
  checkOxum(info.get('payload-oxum'), `${bytes}.${files}`, findings);
  for (const { file, message } of records.problems) findings.explain(file, message);
  await checkSpelling(bag, declaration, findings);

  const { problems } = findings;
  const algorithms = forPayload.map(({ algorithm }) => algorithm);
  const facts = { path: bag.path, version, algorithms, files, bytes, lots: records.lots, signer };
  const warnings = [...findings.warnings, ...records.warnings];
  const check = { ok: problems.length === 0, ...facts, problems, warnings };
  const seen = bag.folders.flatMap((name) => (isPayload(name) ? portablePath(PAYLOAD, name) : []));
  const emptyFolders = voucher ? records.empty_folders : seen;
  return { check, found, manifests: [...signed, ...forPayload], emptyFolders };
}

async function voucherOf(bag: Bag, signer: BagCheck['signer']): Promise<Voucher | null> {
  if (!signer || signer.trust === 'invalid') return null;
  return {
    key: signer.public_key,
    manifest: await readManifest(bag, SIGNED_MANIFEST, OUR_ALGORITHM, OUR_DECLARATION),
  };
}

/** The lots' records, and the code that checks them, are loaded while other threads hash. */
async function readAll(
  bag: Bag,
  manifests: Manifest[],
  voucher: Voucher | null,
  work: Work,
): Promise<[ReadFiles, VerifiedLots]> {
  const hashing = hashListed(bag, manifests, work);
  const mayHoldLots = bag.files.keys().some((key) => /\.jsonl?$/.test(key));
  const checking = mayHoldLots
    ? import('./verify-lots.ts').then(({ verifyLots }) => verifyLots(bag, hashing, voucher, work.signal))
    : { lots: [], empty_folders: [], problems: [], warnings: [] };
  await Promise.allSettled([hashing, checking]);
  return [await hashing, await checking];
}
