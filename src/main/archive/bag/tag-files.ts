// The text files at the top of a bag (RFC 8493, section 2).
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import schema from '../../../../schemas/bag-contents.schema.json' with { type: 'json' };
import type { BagContents } from '../../../common/formats/bag-contents.ts';
import { Refusal } from '../../../common/refusal.ts';
import { BAG_DECLARATION, checker, parseJson, sha256 } from '../../system/index.ts';
import type { Manifest } from './manifest.ts';
import { OWN_FOLDER, safeName } from './names.ts';
import type { Bag } from './open.ts';

const MAX_TAG_FILE_BYTES = 256e6;

export interface Declaration {
  version: string;
  encoding: string;
}

export const OUR_DECLARATION: Declaration = { version: '1.0', encoding: 'UTF-8' };

export const CONTENTS_FILE = `${OWN_FOLDER}/contents.json`;

const checkContents = checker<BagContents>(schema);

export async function readTagBytes(bag: Bag, name: string): Promise<Buffer | null> {
  const file = bag.files.get(name);
  if (!file) return null;
  if (file.size <= MAX_TAG_FILE_BYTES) return readFile(join(bag.folder, file.name));
  throw new Refusal(
    `${name} in ${bag.path} is past the limit of ${MAX_TAG_FILE_BYTES / 1e6} MB for a tag file.`,
  );
}

/** None where the file is not there. */
export async function readLines(bag: Bag, name: string, encoding: string): Promise<string[]> {
  const bytes = await readTagBytes(bag, name);
  if (!bytes) return [];
  // Java writes "UTF-16" big-endian, which TextDecoder takes for the other order.
  const isBigEndian = bytes[0] === 0xfe && bytes[1] === 0xff;
  return new TextDecoder(isBigEndian ? 'utf-16be' : encoding).decode(bytes).split(/\r\n|\r|\n/);
}

/** By label in lower case. */
export async function readTags(bag: Bag, name: string, encoding: string): Promise<Map<string, string>> {
  const tags = (await readLines(bag, name, encoding)).flatMap((line) => {
    const [, label, value = ''] = /^([^\s:][^:]*):(.*)$/s.exec(line) ?? [];
    return label ? [[label.trim().toLowerCase(), value.trim()] as const] : [];
  });
  return new Map(tags);
}

export function formatTags(tags: [label: string, value: string][]): string {
  return tags.map(([label, value]) => `${label}: ${value.replace(/[\s\p{Cc}]+/gu, ' ')}\n`).join('');
}

export function formatDeclaration({ version, encoding }: Declaration): string {
  return formatTags([
    ['BagIt-Version', version],
    ['Tag-File-Character-Encoding', encoding],
  ]);
}

/** Null where it is missing or makes no sense. */
export async function readDeclaration(bag: Bag): Promise<Declaration | null> {
  const tags = await readTags(bag, BAG_DECLARATION, 'utf-8');
  const [version = '', encoding = ''] = [tags.get('bagit-version'), tags.get('tag-file-character-encoding')];
  if (!/^\d+\.\d+$/.test(version) || !isKnownEncoding(encoding)) return null;
  if (Number(version) < 2) return { version, encoding };
  throw new Refusal(`${bag.path} is a BagIt ${version} bag. Sweatbox reads versions up to 1.0.`);
}

function isKnownEncoding(encoding: string): boolean {
  try {
    return Boolean(new TextDecoder(encoding));
  } catch {
    return false;
  }
}

/** Null unless it is what was signed. */
export async function readContents(bag: Bag, signed: Manifest): Promise<BagContents | null> {
  const bytes = await readTagBytes(bag, CONTENTS_FILE);
  if (!bytes || sha256(bytes) !== signed.entries.get(CONTENTS_FILE)?.digest) return null;
  const where = `${CONTENTS_FILE} in ${bag.path}`;
  const contents = parseJson(bytes, where, checkContents);
  for (const name of [...contents.lots.map(({ path }) => path), ...contents.empty_folders])
    safeName(name, where);
  return contents;
}
