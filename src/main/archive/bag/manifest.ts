// A manifest: one line for each file, with its digest and its name.
import { getHashes } from 'node:crypto';
import { FETCH_FILE, nameKey, safeName } from './names.ts';
import type { Bag } from './open.ts';
import { type Declaration, readLines } from './tag-files.ts';

/** A lot cites its files by this digest too, so one pass serves both. */
export const OUR_ALGORITHM = 'sha256';
export const OUR_MANIFEST = `manifest-${OUR_ALGORITHM}.txt`;
export const OUR_TAG_MANIFEST = `tag${OUR_MANIFEST}`;

const MANIFEST_NAME = /^(tag)?manifest-([\w-]+)\.txt$/;
const OPENSSL_NAMES: Record<string, string> = { blake2b: 'blake2b512', blake2s: 'blake2s256' };

export interface Listed {
  name: string;
  digest: string;
}

export interface Manifest {
  file: string;
  algorithm: string;
  /** By `nameKey` their names. */
  entries: Map<string, Listed>;
  /** The numbers of lines that list no file, or list one again. */
  badLines: number[];
}

interface ManifestFile {
  file: string;
  isForPayload: boolean;
  /** Null for a digest that cannot be computed here. */
  algorithm: string | null;
}

export function manifestsOf(bag: Bag): ManifestFile[] {
  return [...bag.files.keys()].flatMap((file) => {
    const [, tag, given] = MANIFEST_NAME.exec(file) ?? [];
    if (!given) return [];
    const wanted = plain(OPENSSL_NAMES[given] ?? given);
    const names = getHashes().filter((name) => plain(name) === wanted);
    // Under its alias "sha-256", SHA-256 would count as a second digest, and each file be hashed twice.
    return { file, isForPayload: !tag, algorithm: names.includes(wanted) ? wanted : (names[0] ?? null) };
  });
}

export function isTagManifest(file: string): boolean {
  return file.startsWith('tagmanifest-');
}

export function formatManifest(files: Listed[]): string {
  return files
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, digest }) => `${digest}  ${name.replace(/[%\r\n]/g, encodeURIComponent)}\n`)
    .join('');
}

export async function readManifest(
  bag: Bag,
  file: string,
  algorithm: string,
  { version, encoding }: Declaration,
): Promise<Manifest> {
  const manifest: Manifest = { file, algorithm, entries: new Map(), badLines: [] };
  const where = `${file} in ${bag.path}`;
  for (const [index, line] of (await readLines(bag, file, encoding)).entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    // md5sum marks a binary file with a star. A disk fills what it has lost with zeros.
    const [, hex, written] = /^([0-9a-f]+)[ \t]+\*?([^\0]+)$/i.exec(line) ?? [];
    const listed = hex && written && { name: meant(written, bag, version, where), digest: hex.toLowerCase() };
    const earlier = listed && manifest.entries.get(nameKey(listed.name));
    const isBad = !listed || (earlier && (earlier.digest !== listed.digest || Number(version) >= 1));
    if (isBad) manifest.badLines.push(index + 1);
    else manifest.entries.set(nameKey(listed.name), listed);
  }
  return manifest;
}

/** The keys of the files that the bag leaves to be downloaded. */
export async function readFetchList(bag: Bag, { version, encoding }: Declaration): Promise<Set<string>> {
  const names = (await readLines(bag, FETCH_FILE, encoding)).flatMap(
    (line) => /^\S+[ \t]+\S+[ \t]+(.+)$/s.exec(line)?.[1] ?? [],
  );
  return new Set(names.map((name) => nameKey(meant(name, bag, version, `${FETCH_FILE} in ${bag.path}`))));
}

/** BagIt 1.0 writes "%" as "%25". Earlier versions do not, and nor do some tools that claim 1.0. */
function meant(written: string, bag: Bag, version: string, where: string): string {
  const name = safeName(written, where);
  if (!/%|\s$/.test(name)) return name;
  const strict = name.replace(/%(25|0A|0D)/gi, decodeURIComponent);
  const lax = name.replace(/%(0A|0D)/gi, decodeURIComponent);
  const readings = Number(version) >= 1 ? [strict, lax, name] : [lax, strict, name];
  // An editor may have left spaces at the end of the line.
  return (
    [...readings, strict.trimEnd()].find((each) => bag.files.has(nameKey(each))) ?? (readings[0] as string)
  );
}

/** "SHA3_256" and "sha3-256" are one digest. */
function plain(algorithm: string): string {
  return algorithm.toLowerCase().replace(/[-_]/g, '');
}
