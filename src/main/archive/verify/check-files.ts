// Holding a bag to what every bag must have, and its files to its manifests.

import type { BagProblem } from '../../../common/archive.ts';
import { isLitter } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { BAG_DECLARATION, PAYLOAD } from '../../system/index.ts';
import {
  isTagManifest,
  type Manifest,
  manifestsOf,
  OUR_ALGORITHM,
  OUR_MANIFEST,
  OUR_TAG_MANIFEST,
  readFetchList,
  readManifest,
} from '../bag/manifest.ts';
import { FETCH_FILE, INFO_FILE, isPayload, isWithin, nameKey } from '../bag/names.ts';
import type { Bag } from '../bag/open.ts';
import { SIGNING_FILES } from '../bag/signature.ts';
import { type Declaration, OUR_DECLARATION, readDeclaration, readTagBytes } from '../bag/tag-files.ts';
import type { ReadFiles } from '../files/read-files.ts';

const ALWAYS_LISTED = [BAG_DECLARATION, INFO_FILE, OUR_MANIFEST, ...Object.values(SIGNING_FILES)];

/** Reads each listed file once, for all of its digests. */
export function hashListed(bag: Bag, manifests: Manifest[], work: Work): Promise<ReadFiles> {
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

interface Manifests {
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
  found: ReadFiles,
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
  found: ReadFiles,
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
export function checkUnlisted(bag: Bag, found: ReadFiles, findings: Findings): void {
  for (const { name } of bag.files.values()) {
    if (isPayload(name) || isTagManifest(name) || found.has(name) || findings.has(name)) continue;
    if (!ALWAYS_LISTED.includes(name))
      findings.warnings.push(`${name} is extra. It is outside the payload, and nothing vouches for it.`);
    else if (!bag.files.has(OUR_TAG_MANIFEST)) findings.add(OUR_TAG_MANIFEST, 'missing', 'is missing.');
    else findings.add(OUR_TAG_MANIFEST, 'changed', `has changed: it no longer lists ${name}.`);
  }
}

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

/** Gathers one problem for each file of a bag, however many checks it fails. */
export class Findings {
  readonly warnings: string[] = [];
  readonly #problems = new Map<string, BagProblem>();

  get problems(): BagProblem[] {
    return [...this.#problems.values()];
  }

  has(file: string): boolean {
    return this.#problems.has(nameKey(file));
  }

  /** `cause` follows the file's name. */
  add(file: string, kind: BagProblem['kind'], cause: string): void {
    const comfort = isLitter(file) ? " It is only a file browser's own, and restoring leaves it out." : '';
    if (!this.has(file))
      this.#problems.set(nameKey(file), { file, kind, message: `${file} ${cause}${comfort}` });
  }

  addHarmless(file: string, cause: string): void {
    const message = `${file} ${cause}, which BagIt forbids. The bag can still be restored.`;
    if (!this.has(file))
      this.#problems.set(nameKey(file), { file, kind: 'invalid', message, is_harmless: true });
  }

  /** A lot's own account of a fault says more than a digest can, so it is added to what is known. */
  explain(file: string, message: string): void {
    const known = this.#problems.get(nameKey(file));
    if (!known) this.#problems.set(nameKey(file), { file, kind: 'invalid', message });
    else if (file.endsWith('.jsonl')) known.message += ` ${message}`;
  }
}
