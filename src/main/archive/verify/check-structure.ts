// What every bag must have, which is a declaration, a payload folder and a manifest, and what it says of itself.
import { Refusal } from '../../../common/refusal.ts';
import { BAG_DECLARATION, PAYLOAD } from '../../system/bags.ts';
import { type Manifest, manifestsOf, OUR_MANIFEST, readFetchList, readManifest } from '../bag/manifest.ts';
import { FETCH_FILE, INFO_FILE, isWithin } from '../bag/names.ts';
import type { Bag } from '../bag/open.ts';
import { type Declaration, OUR_DECLARATION, readDeclaration, readTagBytes } from '../bag/tag-files.ts';
import type { Findings } from './findings.ts';

/** A bag that has lost its declaration is a damaged one, and its other files can still be checked. */
export async function checkDeclaration(bag: Bag, findings: Findings): Promise<Declaration> {
  if (!bag.files.has(BAG_DECLARATION)) findings.add(BAG_DECLARATION, 'missing', 'is missing.');
  if (![...bag.files.keys(), ...bag.folders].some((name) => isWithin(PAYLOAD, name)))
    findings.add(PAYLOAD, 'missing', 'is missing: a bag keeps its files in that folder.');
  const declaration = await readDeclaration(bag);
  if (!declaration) findings.add(BAG_DECLARATION, 'invalid', 'does not give a version and a known encoding.');
  return declaration ?? OUR_DECLARATION;
}

/** RFC 8493, sections 2.1.1 and 2.2.2. It comes after the digests, so that it hides no change to the file. */
export async function checkSpelling(bag: Bag, { version }: Declaration, findings: Findings): Promise<void> {
  const text = String((await readTagBytes(bag, BAG_DECLARATION)) ?? '');
  if (/^(\ufeff|\ufffd{2})/.test(text))
    findings.addHarmless(BAG_DECLARATION, 'starts with a byte-order mark');
  if (Number(version) >= 1 && /^[^:\r\n]*[ \t]:/m.test(text))
    findings.addHarmless(BAG_DECLARATION, 'has a space before a colon');
}

export async function checkManifests(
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

export async function checkFetchList(bag: Bag, declaration: Declaration, findings: Findings): Promise<void> {
  const cause = `is missing. ${FETCH_FILE} says where to get it, but Sweatbox downloads nothing.`;
  for (const name of await readFetchList(bag, declaration))
    if (!bag.files.has(name)) findings.add(name, 'missing', cause);
}

/** Where a file is already at fault, a wrong count is no news. */
export function checkOxum(stated: string | undefined, actual: string, findings: Findings): void {
  if (stated !== undefined && stated !== actual && findings.problems.length === 0)
    findings.add(
      INFO_FILE,
      'invalid',
      `gives the payload's bytes and files as ${stated}, but they are ${actual}.`,
    );
}
