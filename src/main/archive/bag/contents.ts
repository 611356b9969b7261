import schema from '../../../../schemas/bag-contents.schema.json' with { type: 'json' };
import type { BagContents } from '../../../common/formats/bag-contents.ts';
import { sha256 } from '../../system/hash.ts';
import { parseJson } from '../../system/json.ts';
import { checker } from '../../system/schema.ts';
import type { Manifest } from './manifest.ts';
import { OWN_FOLDER, safeName } from './names.ts';
import type { Bag } from './open.ts';
import { readTagBytes } from './tag-files.ts';

export const CONTENTS_FILE = `${OWN_FOLDER}/contents.json`;

const checkContents = checker<BagContents>(schema);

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
