import { Refusal } from '../../../common/refusal.ts';
import { PAYLOAD } from '../../system/index.ts';

export const INFO_FILE = 'bag-info.txt';
export const FETCH_FILE = 'fetch.txt';
/** Sweatbox's own tag files. */
export const OWN_FOLDER = 'sweatbox';

/** Whether a file of this name is found at the top of a bag, even of one that has lost the other. */
export function marksBag(name: string): boolean {
  return /^(bagit|(tag)?manifest-[\w-]+)\.txt$/.test(name);
}

export function inPayload(name: string): string {
  return `${PAYLOAD}/${name}`;
}

export function isPayload(name: string): boolean {
  return name.startsWith(`${PAYLOAD}/`);
}

/** A folder is within itself. */
export function isWithin(folder: string, name: string): boolean {
  return name === folder || name.startsWith(`${folder}/`);
}

/** A Mac may decompose the accents in a name, so names are compared by this. */
export function nameKey(name: string): string {
  return name.normalize();
}

export function byKey<File extends { name: string }>(files: File[], where: string): Map<string, File> {
  const found = new Map<string, File>();
  for (const file of files) {
    const key = nameKey(file.name);
    if (found.has(key)) {
      throw new Refusal(
        `${where} holds two files named "${key}", if the spelling of accents is set aside. Rename one.`,
      );
    }
    found.set(key, file);
  }
  return found;
}

/** A name that a manifest or a zip gives, without "./" or doubled slashes. Windows also splits at a backslash. */
export function safeName(name: string, where: string): string {
  if (/^([\\/]|~[^/]*\/|[a-z]:)|(^|[\\/])\.\.([\\/]|$)|\0/i.test(name)) {
    throw new Refusal(`${where} names "${name}", which leads outside the bag. Get a sound copy of it.`);
  }
  return name
    .split('/')
    .filter((part) => part !== '' && part !== '.')
    .join('/');
}
