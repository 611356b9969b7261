// Holding a bag's files to its manifests.
import { counted } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import type { Bag } from './bag.ts';
import type { Findings } from './findings.ts';
import { type Manifest, OUR_ALGORITHM } from './manifest.ts';
import { isPayload } from './names.ts';
import type { Found } from './read-files.ts';
import { SIGNED_MANIFEST } from './signature.ts';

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
