// Holding a bag's files to its manifests.
import { counted } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import type { Bag } from './bag.ts';
import type { Findings } from './findings.ts';
import { type Manifest, OUR_ALGORITHM, readFetchList } from './manifest.ts';
import { FETCH_FILE, INFO_FILE, isPayload } from './names.ts';
import type { Found } from './read-files.ts';
import { SIGNED_MANIFEST } from './signature.ts';
import type { Declaration } from './tag-files.ts';

/** Reads each listed file once, for all of its digests. */
export function hashListed(bag: Bag, manifests: Manifest[], work: Work): Promise<Found> {
  const holdsLots = bag.files.keys().some((key) => key.endsWith('/item.json'));
  const reads = [...bag.files].flatMap(([key, { name, size }]) => {
    const algorithms = new Set(
      manifests.flatMap(({ entries, algorithm }) => (entries.has(key) ? algorithm : [])),
    );
    if (algorithms.size === 0) return [];
    return { name, size, algorithms: [...(holdsLots ? algorithms.add(OUR_ALGORITHM) : algorithms)] };
  });
  return bag.read(reads, 'Checking files', work);
}

export function compareListed(
  bag: Bag,
  { file, algorithm, entries, badLines }: Manifest,
  found: Found,
  findings: Findings,
): void {
  const since = file === SIGNED_MANIFEST ? 'the archive was signed' : 'it was archived';
  for (const [key, { name, digest }] of entries) {
    const present = bag.files.get(key);
    const digests = present && found.get(present.name);
    if (!present) findings.add(name, 'missing', 'is missing.');
    else if (!digests) findings.add(name, 'changed', 'is too damaged to be read.');
    else if (digests[algorithm] !== digest) findings.add(name, 'changed', `has changed since ${since}.`);
  }
  if (badLines.length > 0) {
    const cause = `has ${counted(badLines.length, 'line')} with no file or a repeated one, from line ${badLines[0]}.`;
    findings.add(file, 'invalid', cause);
  }
}

/** Before BagIt 1.0, a file needed to be in only one of the manifests. */
export function findExtras(bag: Bag, manifests: Manifest[], needsAll: boolean, findings: Findings): void {
  for (const [key, { name }] of bag.files) {
    const lacking = isPayload(key) ? manifests.filter(({ entries }) => !entries.has(key)) : [];
    if (lacking[0] && (needsAll || lacking.length === manifests.length))
      findings.add(name, 'extra', `is extra: ${lacking[0].file} does not list it.`);
  }
}

export async function checkFetchList(bag: Bag, declaration: Declaration, findings: Findings): Promise<void> {
  const cause = `is missing. ${FETCH_FILE} says where to get it, but Sweatbox downloads nothing.`;
  for (const name of await readFetchList(bag, declaration))
    if (!bag.files.has(name)) findings.add(name, 'missing', cause);
}

/** BagIt allows any file beside the payload, and a repository may add its own. */
export function noteStrays(bag: Bag, found: Found, findings: Findings): void {
  for (const { name } of bag.files.values())
    if (!isPayload(name) && !found.has(name) && !name.startsWith('tagmanifest-'))
      findings.warnings.push(`${name} is extra. It is outside the payload, and nothing vouches for it.`);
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
