import { Refusal } from './refusal.ts';

const MAX_NAME_LENGTH = 80;
/** What some file system forbids, and `@` and `#`, which have a meaning in the ledger. */
const FORBIDDEN = /[\\/:*?"<>|@#\p{Cc}]/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** How many folders below an exposure sheet its cels may be. */
export const CEL_FOLDERS_DEEP = 3;

/** A take's or a lot's name, which becomes a folder on whatever disk the lot travels to. */
export function parseFolderName(text: string): string {
  const name = text.trim().normalize();
  if (name !== '' && name === suggestFolderName(name)) return name;
  throw new Refusal(
    `"${text}" cannot be a name. Use 1 to ${MAX_NAME_LENGTH} characters, with none of \\ / : * ? " < > | @ #, ` +
      'no dot at either end, and nothing that Windows reserves, such as "con".',
  );
}

/** The nearest usable name, or "" when nothing is left. */
export function suggestFolderName(text: string): string {
  const short = [...text.normalize().replace(FORBIDDEN, '-')].slice(0, MAX_NAME_LENGTH).join('');
  const name = short.replace(/^[.\s]+|[.\s]+$/g, '');
  return WINDOWS_DEVICE.test(name) ? suggestFolderName(`_${name}`) : name;
}

/** "walk v2" for "walk v2.mp4". */
export function nameFromFile(fileName: string): string {
  return suggestFolderName(fileName.replace(/\.[a-z][a-z0-9]{1,3}$/i, ''));
}

/** The name itself if no take has it. Otherwise "walk v3" for "walk v2", and "walk-2" for "walk". */
export function freeName(name: string, taken: string[]): string {
  if (!taken.some((other) => isSameFolderName(other, name))) return name;
  const [, stem = `${name}-`, digits = '1'] = /^(.*?)(\d{1,9})$/.exec(name) ?? [];
  return freeName(stem + String(Number(digits) + 1).padStart(digits.length, '0'), taken);
}

/** Equal on a disk that ignores letter case. */
export function isSameFolderName(a: string, b: string): boolean {
  return a.trim().normalize().toLowerCase() === b.trim().normalize().toLowerCase();
}

/** Equal for two spellings of one person's name that differ in case, spacing or invisible characters. */
export function personKey(name: string): string {
  return name
    .normalize('NFKC')
    .toUpperCase()
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]|(?<=i)\u0307/gu, '');
}

/** "cafe-walk-2" for "Café walk (2)". Other scripts keep their letters. */
export function slug(text: string): string {
  const plain = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return (
    plain
      .toLowerCase()
      .normalize()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join('-');
}

/** Equal for "Walk cycle", "walk_cycle" and "WalkCycle". */
export function squashed(text: string): string {
  return slug(text).replaceAll('-', '');
}

/** What a folder of lots keeps beside them. */
export const SCREENING_SUFFIX = '.screening.json';
export const IMPROVEMENTS = 'improvements';
export const FILM_FILE = 'film.json';
export const SOUNDTRACK_FILE = 'soundtrack.json';

/** `name` has forward slashes. */
export function isFolderRecord(name: string): boolean {
  const parts = name.split('/');
  return (
    name.endsWith(SCREENING_SUFFIX) ||
    [FILM_FILE, SOUNDTRACK_FILE].includes(parts.pop() ?? '') ||
    parts.includes(IMPROVEMENTS)
  );
}

export function isSheetName(name: string): boolean {
  return /\.xdts$/i.test(name);
}

const LITTER = /(^|\/)(\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|(__MACOSX|@eaDir)\/.*)$/i;

/** What a Mac, Windows or a file server writes into any folder that it is shown. */
export function isLitter(name: string): boolean {
  return LITTER.test(name);
}

/** Beside the shot "sh010", its take "sh010_v2" is "v2". */
export function withoutShot(take: string, shot: string): string {
  return (take.startsWith(shot) && /^[\s._-]+(.+)/.exec(take.slice(shot.length))?.[1]) || take;
}
