// A lot's footage: storing it with its masks, and reading it back.

import { basename, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import footageSchema from '../../../../schemas/footage.schema.json' with { type: 'json' };
import type { Footage } from '../../../common/formats/footage.ts';
import type { Reference, SourceRecord } from '../../../common/formats/source.ts';
import type { StoredMedia } from '../../../common/formats/take.ts';
import { framesPerSecond, type Rate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, openClip } from '../../media/index.ts';
import { checker, createFolderWhole, formatJson, writeOnce } from '../../system/index.ts';
import { addFile, type Hashed, lotFile, readRecord } from '../files.ts';
import type { Lot } from '../lot.ts';
import { readOffers } from '../public/families.ts';
import { RECORD_FILE, readSourceRecord } from '../public/source-record.ts';
import { contentIdentity, copyClip, describeClip, openStored } from '../stored-media.ts';

export const FOOTAGE_FILE = 'source/footage.json';
export const FOOTAGE_FOLDER = 'source/footage';
/** The ledger cites footage.json by its hash, so masks that come later go here, with a record of their own. */
export const ADDED_FOLDER = 'source/added';

export interface StoredMasks {
  folder: string;
  media: StoredMedia;
}

export interface Source extends Hashed<Footage> {
  identity: string;
  reference: Reference;
  masks: StoredMasks | null;
}

/** Footage that has been read and found sound, but is not in a lot yet. */
interface OpenedSource {
  footage: Clip;
  masks: Clip | null;
  title: string;
  /** Left out where nobody has said. */
  reference?: Reference;
  /** The reference is only the default. */
  isAssumed?: boolean;
}

const checkFootage = checker<Footage>(footageSchema);

export async function readSource(lot: Lot): Promise<Source | null> {
  const footage = await readRecord(lot, FOOTAGE_FILE, checkFootage);
  if (!footage) return null;
  const about = await readSourceRecord(lot);
  const masks = await storedMasks(lot, footage.record);
  return {
    ...footage,
    identity: about?.clip_id ?? contentIdentity(footage.record.footage),
    reference: about?.reference ?? (masks ? 'matched' : 'loose'),
    masks,
  };
}

async function storedMasks(lot: Lot, { masks }: Footage): Promise<StoredMasks | null> {
  const added = (await readRecord(lot, `${ADDED_FOLDER}/footage.json`, checkFootage))?.record.masks;
  return added
    ? { folder: `${ADDED_FOLDER}/masks`, media: added }
    : masks
      ? { folder: 'source/masks', media: masks }
      : null;
}

export async function hasFootage(lot: Lot): Promise<boolean> {
  return Boolean((await readSource(lot)) ?? (await readOffers(lot)).footage);
}

/** The lot's footage, whether it is stored or, in a public lot, lies where their scripts left it. */
export async function openFootage(
  lot: Lot,
  work?: Work,
): Promise<{ clip: Clip; reference: Reference } | null> {
  const source = await readSource(lot);
  if (source) {
    return {
      clip: await openStored(lot, FOOTAGE_FOLDER, source.record.footage, work),
      reference: source.reference,
    };
  }
  const offered = await (await readOffers(lot)).footage?.();
  return offered ? { clip: await openClip(offered.path, offered, work), reference: 'loose' } : null;
}

export async function openSource(path: string, fps: Rate | undefined, work: Work): Promise<OpenedSource> {
  return { footage: await openClip(path, { fps }, work), masks: null, title: basename(resolve(path)) };
}

/** Gives a lot the footage and masks that it lacks. The same again changes nothing; others are refused. */
export async function storeSource(lot: Lot, source: OpenedSource, work: Work): Promise<void> {
  const footage = describeClip(source.footage);
  const existing = await readSource(lot);
  if (!existing) {
    await createFolderWhole(await lotFile(lot, 'source'), async (draft) => {
      await copyClip(source.footage, join(draft, 'footage'), work);
      await recordWithMasks(draft, footage, source.masks, work);
      await writeOnce(join(draft, '.gitattributes'), '* -text\n', 0o644);
    });
  } else if (!isDeepStrictEqual(footage, existing.record.footage)) {
    throw new Refusal(
      `${lot.path} already has other footage, or another rate. To change it, replace the footage under About.`,
      { inTerminal: 'Or use "sweatbox lot replace".' },
    );
  } else if (source.masks) {
    await offerMasks(lot, existing, source.masks, work);
  }
  if (await readSourceRecord(lot)) return;
  const record: SourceRecord = {
    format_version: 1,
    clip_id: contentIdentity(footage),
    source_title: source.title,
    start_seconds: 0,
    end_seconds: source.footage.frames / framesPerSecond(source.footage.fps),
    reference: source.reference,
    reference_assumed: source.isAssumed || undefined,
    rights: { reported: null, status: 'not stated' },
  };
  await addFile(lot, RECORD_FILE, formatJson(record), 0o644);
}

/** They take the place of any that came with the footage. */
export async function addMasks(lot: Lot, source: Source, masks: Clip, work: Work): Promise<void> {
  const fill = (draft: string): Promise<void> => recordWithMasks(draft, source.record.footage, masks, work);
  await createFolderWhole(await lotFile(lot, ADDED_FOLDER), fill);
}

/** Gives masks to footage that has none. The same again changes nothing; others are refused. */
export async function offerMasks(lot: Lot, source: Source, masks: Clip, work: Work): Promise<void> {
  if (!source.masks) return addMasks(lot, source, masks, work);
  if (contentIdentity(describeClip(masks)) === contentIdentity(source.masks.media)) return;
  throw new Refusal(`${lot.path} already has other masks. To change them, replace them under About.`, {
    inTerminal: 'Or use "sweatbox lot replace".',
  });
}

async function recordWithMasks(
  folder: string,
  footage: StoredMedia,
  masks: Clip | null,
  work: Work,
): Promise<void> {
  if (masks) await copyClip(masks, join(folder, 'masks'), work);
  const record: Footage = { format_version: 1, footage, ...(masks && { masks: describeClip(masks) }) };
  await writeOnce(join(folder, 'footage.json'), formatJson(record));
}
