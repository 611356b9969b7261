// Masks that were followed from a click: the footage's subject or, where a take is named, its character. They can be
// made again: each set is kept under its hash, and a record names the one in use.

import schema from '../../../../schemas/followed.schema.json' with { type: 'json' };
import type { Followed } from '../../../common/formats/followed.ts';
import { Refusal } from '../../../common/refusal.ts';
import { checker, formatJson, MAX_JSON_BYTES, parseJson, readSmallFile, sha256 } from '../../system/index.ts';
import type { Matte } from '../../vision/index.ts';
import { addFile, lockLot, lotFile, readRecord, removeFile, saveFile, withoutSnapshot } from '../files.ts';
import type { Lot } from '../lot.ts';
import { readSourceRecord } from '../public/source-record.ts';
import { notAsRecorded } from '../stored-media.ts';
import { annotate, readAnnotations } from '../takes/annotations.ts';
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

export function followedMasksFile({ sha256 }: Followed, take?: string): string {
  return `${take === undefined ? 'source/subject' : 'marks/characters'}/${sha256}.json`;
}

export async function readFollowed(lot: Lot, take?: string): Promise<Followed | null> {
  if (take !== undefined) return (await readAnnotations(lot, take)).character ?? null;
  return (await readRecord(lot, FOLLOWED_FILE, checkFollowed))?.record ?? null;
}

export async function openFollowed(lot: Lot, followed: Followed, take?: string): Promise<Matte> {
  const path = await lotFile(lot, followedMasksFile(followed, take));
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
  take?: string,
): Promise<Followed> {
  const rows = silhouettes.map((runs) => JSON.stringify(Array.from(runs)));
  const text = `{"width":${width},"height":${height},"silhouettes":[\n${rows.join(',\n')}\n]}\n`;
  if (text.length > MAX_JSON_BYTES)
    throw new Refusal(`The masks come to over ${MAX_JSON_BYTES / 2 ** 20} MB. Follow fewer frames.`);
  const followed: Followed = { format_version: 1, sha256: sha256(text), ...facts };
  const keepMasks = async (lot: Lot): Promise<void> => {
    if (base && (await readFollowed(lot, take))?.sha256 !== base.sha256)
      throw new Refusal(
        'The masks were changed while this correction was followed. Look at them, and make it again.',
      );
    await addFile(lot, followedMasksFile(followed, take), text);
  };
  if (take !== undefined) {
    await annotate(lot, take, () => keepMasks(withoutSnapshot(lot)).then(() => ({ character: followed })));
    return followed;
  }
  await lockLot(lot, async (lot) => {
    await keepMasks(lot);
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

/** The take's character is then found without the clicks, if it can be. */
export async function forgetCharacter(lot: Lot, take: string): Promise<void> {
  await annotate(lot, take, () => ({ character: undefined }));
}
