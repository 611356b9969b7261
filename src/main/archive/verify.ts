// Is a bag complete, unchanged, and true to its signature and its lots' own records?
import type { BagCheck } from '../../common/archive.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { BAG_DECLARATION, PAYLOAD } from '../system/bags.ts';
import { type Bag, openBag } from './bag.ts';
import { compareListed, findExtras, hashListed } from './check-files.ts';
import { Findings } from './findings.ts';
import {
  type Manifest,
  manifestsOf,
  OUR_ALGORITHM,
  OUR_MANIFEST,
  readFetchList,
  readManifest,
} from './manifest.ts';
import { FETCH_FILE, INFO_FILE, isPayload, isWithin } from './names.ts';
import { type Found, sizeOf } from './read-files.ts';
import { checkSigner, parseKey, SIGNED_MANIFEST } from './signature.ts';
import { type Declaration, OUR_DECLARATION, readDeclaration, readTags } from './tag-files.ts';
import { type Holdings, verifyLots } from './verify-lots.ts';

export interface Expectation {
  /** The public key that must have signed it. */
  key?: string;
}

export interface Examined extends Holdings {
  check: BagCheck;
  found: Found;
  /** Those of the payload, which spell its names as they were. */
  manifests: Manifest[];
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
  const info = await readTags(bag, INFO_FILE, declaration.encoding);
  const { forPayload, forTags } = await readManifests(bag, declaration, findings);
  const isOurs = info.get('bag-software-agent')?.startsWith('Sweatbox') || bag.files.has(SIGNED_MANIFEST);
  const signer = isOurs || key ? await checkSigner(bag, key && parseKey(key), findings) : null;
  const vouching = signer && signer.trust !== 'invalid' ? signer.public_key : null;
  const signed = vouching ? [await readManifest(bag, SIGNED_MANIFEST, OUR_ALGORITHM, OUR_DECLARATION)] : [];

  for (const name of await readFetchList(bag, declaration))
    if (!bag.files.has(name))
      findings.add(
        name,
        'missing',
        `is missing. ${FETCH_FILE} says where to get it, but Sweatbox downloads nothing.`,
      );
  const all = [...forPayload, ...forTags, ...signed];
  const found = await hashListed(bag, all, work);
  for (const manifest of all) compareListed(bag, manifest, found, findings);
  findExtras(bag, forPayload, Number(declaration.version) >= 1, findings);
  findExtras(bag, signed, true, findings);
  if (isOurs) noteStrays(bag, found, findings);

  const payload = [...bag.files.values()].filter(({ name }) => isPayload(name));
  const [files, bytes] = [payload.length, sizeOf(payload)];
  checkOxum(info.get('payload-oxum'), `${bytes}.${files}`, findings);
  const holdings = await verifyLots(bag, found, vouching, findings, work);
  const { problems, warnings } = findings;
  const algorithms = forPayload.map(({ algorithm }) => algorithm);
  const facts = {
    path: bag.path,
    version: declaration.version,
    algorithms,
    files,
    bytes,
    lots: holdings.lots,
  };
  const check = { ok: problems.length === 0, ...facts, signer, problems, warnings };
  return { ...holdings, check, found, manifests: [...signed, ...forPayload] };
}

/** A bag that has lost its declaration is a damaged one, and its other files can still be checked. */
async function checkDeclaration(bag: Bag, findings: Findings): Promise<Declaration> {
  if (!bag.files.has(BAG_DECLARATION)) {
    if (manifestsOf(bag).length === 0)
      throw new Refusal(
        `${bag.path} is not a bag: it has no ${BAG_DECLARATION}. Name the archive's own folder or zip.`,
      );
    findings.add(BAG_DECLARATION, 'missing', 'is missing.');
  }
  if (![...bag.files.keys(), ...bag.folders].some((name) => isWithin(PAYLOAD, name)))
    findings.add(PAYLOAD, 'missing', 'is missing: a bag keeps its files in that folder.');
  const declaration = await readDeclaration(bag);
  if (!declaration) findings.add(BAG_DECLARATION, 'invalid', 'does not give a version and a known encoding.');
  return declaration ?? OUR_DECLARATION;
}

async function readManifests(
  bag: Bag,
  declaration: Declaration,
  findings: Findings,
): Promise<{ forPayload: Manifest[]; forTags: Manifest[] }> {
  const [forPayload, forTags]: [Manifest[], Manifest[]] = [[], []];
  const files = manifestsOf(bag);
  for (const { file, algorithm, isForPayload } of files) {
    if (algorithm)
      (isForPayload ? forPayload : forTags).push(await readManifest(bag, file, algorithm, declaration));
    else findings.warnings.push(`${file} was not checked: Sweatbox does not know its digest.`);
  }
  const unknown = files.find(({ isForPayload }) => isForPayload);
  if (forPayload.length === 0 && unknown)
    throw new Refusal(
      `${bag.path} has only ${unknown.file}, whose digest Sweatbox does not know. Use the tool that made it.`,
    );
  if (forPayload.length === 0)
    findings.add(OUR_MANIFEST, 'missing', 'is missing, and there is no other manifest.');
  return { forPayload, forTags };
}

/** BagIt allows any file beside the payload, and a repository may add its own. */
function noteStrays(bag: Bag, found: Found, findings: Findings): void {
  for (const { name } of bag.files.values())
    if (!isPayload(name) && !found.has(name) && !name.startsWith('tagmanifest-'))
      findings.warnings.push(`${name} is extra. It is outside the payload, and nothing vouches for it.`);
}

/** Where a file is already at fault, a wrong count is no news. */
function checkOxum(stated: string | undefined, actual: string, findings: Findings): void {
  if (stated !== undefined && stated !== actual && findings.problems.length === 0)
    findings.add(
      INFO_FILE,
      'invalid',
      `gives the payload's bytes and files as ${stated}, but they are ${actual}.`,
    );
}
