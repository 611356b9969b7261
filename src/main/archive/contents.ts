import { join } from 'node:path';
import schema from '../../../schemas/bag-contents.schema.json' with { type: 'json' };
import type { BagContents } from '../../common/formats/bag-contents.ts';
import { readJson } from '../system/json.ts';
import { checker } from '../system/schema.ts';
import type { Bag } from './bag.ts';
import { OWN_FOLDER, safeName } from './names.ts';

export const CONTENTS_FILE = `${OWN_FOLDER}/contents.json`;

const checkContents = checker<BagContents>(schema);

export async function readContents(bag: Bag): Promise<BagContents> {
  const contents = await readJson(join(bag.folder, CONTENTS_FILE), checkContents);
  for (const name of [...contents.lots.map(({ path }) => path), ...contents.empty_folders])
    safeName(name, `${CONTENTS_FILE} in ${bag.path}`);
  return contents;
}
