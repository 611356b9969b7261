// Masks that were followed from a click. They can be made again: each set is kept under its hash, and a record
// names the one in use.

import schema from '../../../../schemas/followed.schema.json' with { type: 'json' };
import type { Followed } from '../../../common/formats/followed.ts';
import { Refusal } from '../../../common/refusal.ts';
import { checker, formatJson, MAX_JSON_BYTES, parseJson, readSmallFile, sha256 } from '../../system/index.ts';
import type { Matte } from '../../vision/index.ts';
import { addFile, lockLot, lotFile, readRecord, removeFile, saveFile } from '../files.ts';
import type { Lot } from '../lot.ts';
import { readSourceRecord } from '../public/source-record.ts';
import { notAsRecorded } from '../stored-media.ts';
import { stateReference } from './changes.ts';

export const FOLLOWED_FILE = 'source/subject.json';

const SIDE = { type: 'integer', minimum: 1, maximum: 4096 };
const checkFollowed = checker<Followed>(schema);
const checkMatte = checker<Matte>({
  type: 'object',
  required: ['width', 'height', 'silhouettes'],
  properties: {
    width: SIDE,
    height: SIDE,
    silhouettes: { type: 'array', items: { type: 'array', items: { ...SIDE, minimum: 0 } } },
  },
});

export const followedMasksFile = ({ sha256 }: Followed): string => `source/subject/${sha256}.json`;

export async function readFollowed(lot: Lot): Promise<Followed | null> {
  return (await readRecord(lot, FOLLOWED_FILE, checkFollowed))?.record ?? null;
}

export async function openFollowed(lot: Lot, followed: Followed): Promise<Matte> {
  const path = await lotFile(lot, followedMasksFile(followed));
  const bytes = await readSmallFile(path);
  if (sha256(bytes) !== followed.sha256) throw notAsRecorded(path);
  return parseJson(bytes, path, checkMatte);
}

/** `base` is what a correction was made to. The footage becomes matched, unless someone has said that it is loose. */
export async function saveFollowed(
  lot: Lot,
  { width, height, silhouettes }: Matte,
  facts: Omit<Followed, 'format_version' | 'sha256'>,
  base: Followed | null,
): Promise<Followed> {
  const rows = silhouettes.map((runs) => JSON.stringify(Array.from(runs)));
  const text = `{"width":${width},"height":${height},"silhouettes":[\n${rows.join(',\n')}\n]}\n`;
  if (text.length > MAX_JSON_BYTES)
    throw new Refusal(
      `The masks come to over ${MAX_JSON_BYTES / 2 ** 20} MB. Trim the footage, and try again.`,
    );
  const followed: Followed = { format_version: 1, sha256: sha256(text), ...facts };
  await lockLot(lot, async (lot) => {
    if (base && (await readFollowed(lot))?.sha256 !== base.sha256)
      throw new Refusal(
        'The masks were changed while this correction was followed. Look at them, and make it again.',
      );
    await addFile(lot, followedMasksFile(followed), text);
    await saveFile(lot, FOLLOWED_FILE, formatJson(followed));
  });
  const record = await readSourceRecord(lot);
  if (lot.canEdit && record && (!record.reference || record.reference_assumed))
    await stateReference(lot, 'matched');
  return followed;
}

/** Masks that are given as files take the place of those that were followed before. */
export function dropFollowed(lot: Lot): Promise<void> {
  return removeFile(lot, FOLLOWED_FILE);
}
