// Holding a bag's files to its manifests.
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { BAG_DECLARATION } from '../../system/bags.ts';
import {
  isTagManifest,
  type Manifest,
  OUR_ALGORITHM,
  OUR_MANIFEST,
  OUR_TAG_MANIFEST,
} from '../bag/manifest.ts';
import { INFO_FILE, isPayload } from '../bag/names.ts';
import type { Bag } from '../bag/open.ts';
import { SIGNING_FILES } from '../bag/signature.ts';
import type { Declaration } from '../bag/tag-files.ts';
import type { Found } from '../files/read-files.ts';
import type { Findings } from './findings.ts';

const ALWAYS_LISTED = [BAG_DECLARATION, INFO_FILE, OUR_MANIFEST, ...Object.values(SIGNING_FILES)];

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

export interface Manifests {
  forPayload: Manifest[];
  forTags: Manifest[];
  /** Sweatbox's own, if its signature holds. */
  signed: Manifest[];
}

/** The manifests are checked before they are believed: one that is cut short would call sound files extra. */
export function compareAll(
  bag: Bag,
  { forPayload, forTags, signed }: Manifests,
  { version }: Declaration,
  found: Found,
  findings: Findings,
): void {
  for (const manifest of [...signed, ...forTags]) compareListed(bag, manifest, found, findings);
  const damaged = forPayload.filter(({ file }) => findings.has(file));
  const sound = forPayload.filter((manifest) => !damaged.includes(manifest));
  const believed = sound.length + signed.length > 0 ? sound : damaged;
  if (believed === damaged)
    for (const { file } of damaged)
      findings.warnings.push(`${file} is itself damaged, so the files that it faults may be sound.`);
  for (const manifest of believed) compareListed(bag, manifest, found, findings);
  findExtras(bag, believed, Number(version) >= 1, findings);
  findExtras(bag, signed, true, findings);
}

function compareListed(
  bag: Bag,
  { file, algorithm, entries, badLines }: Manifest,
  found: Found,
  findings: Findings,
): void {
  // Nothing vouches for a tag manifest.
  const changed = isTagManifest(file)
    ? `does not match ${file}: one of the two has changed.`
    : 'has changed since it was archived.';
  for (const [key, { name, digest }] of entries) {
    const present = bag.files.get(key);
    const digests = present && found.get(present.name);
    if (!present) findings.add(name, 'missing', 'is missing.');
    else if (!digests) findings.add(name, 'changed', 'is too damaged to be read.');
    else if (digests[algorithm] !== digest) findings.add(name, 'changed', changed);
  }
  if (badLines.length > 0) {
    const cause = `has ${counted(badLines.length, 'line')} with no file or a repeated one, from line ${badLines[0]}.`;
    findings.add(file, 'invalid', cause);
  }
}

/** Before BagIt 1.0, a file needed to be in only one of the manifests. */
function findExtras(bag: Bag, manifests: Manifest[], needsAll: boolean, findings: Findings): void {
  for (const [key, { name }] of bag.files) {
    const lacking = isPayload(key) ? manifests.filter(({ entries }) => !entries.has(key)) : [];
    if (lacking[0] && (needsAll || lacking.length === manifests.length))
      findings.add(name, 'extra', `is extra: ${lacking[0].file} does not list it.`);
  }
}

/** For a bag of ours. BagIt allows any file beside the payload, and a repository may add its own. */
export function checkUnlisted(bag: Bag, found: Found, findings: Findings): void {
  for (const { name } of bag.files.values()) {
    if (isPayload(name) || isTagManifest(name) || found.has(name) || findings.has(name)) continue;
    if (!ALWAYS_LISTED.includes(name))
      findings.warnings.push(`${name} is extra. It is outside the payload, and nothing vouches for it.`);
    else if (!bag.files.has(OUR_TAG_MANIFEST)) findings.add(OUR_TAG_MANIFEST, 'missing', 'is missing.');
    else findings.add(OUR_TAG_MANIFEST, 'changed', `has changed: it no longer lists ${name}.`);
  }
}
