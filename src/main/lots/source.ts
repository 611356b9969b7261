import { basename, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import footageSchema from '../../../schemas/footage.schema.json' with { type: 'json' };
import type { Footage } from '../../common/formats/footage.ts';
import type { Reference, SourceRecord } from '../../common/formats/source.ts';
import { framesPerSecond, type Rate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { type Clip, openClip } from '../media/index.ts';
import { createFolderWhole, writeOnce } from '../system/durable.ts';
import { formatJson } from '../system/json.ts';
import { checker } from '../system/schema.ts';
import { type Hashed, type Lot, lotFile, readRecord } from './lot.ts';
import { readOffers } from './public/families.ts';
import { RECORD_FILE, readSourceRecord } from './public/source-record.ts';
import { contentIdentity, copyClip, describeClip, openStored } from './stored-media.ts';

export const FOOTAGE_FILE = 'source/footage.json';
export const FOOTAGE_FOLDER = 'source/footage';
export const MASKS_FOLDER = 'source/masks';

export interface Source extends Hashed<Footage> {
  identity: string;
  reference: Reference;
}

export interface NewSource {
  source: string;
  masks?: string;
  fps?: Rate;
  loose?: boolean;
}

/** Footage that has been read and found sound, but is not in a lot yet. */
export interface OpenedSource {
  footage: Clip;
  masks: Clip | null;
  title: string;
  reference: Reference;
}

const checkFootage = checker<Footage>(footageSchema);

export async function readSource(lot: Lot): Promise<Source | null> {
  const footage = await readRecord(lot, FOOTAGE_FILE, checkFootage);
  if (!footage) return null;
  const about = await readSourceRecord(lot);
  return {
    ...footage,
    identity: about?.clip_id ?? contentIdentity(footage.record.footage),
    reference: about?.reference ?? (footage.record.masks ? 'matched' : 'loose'),
  };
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

export async function openSource(request: NewSource, work: Work): Promise<OpenedSource> {
  const footage = await openClip(request.source, { fps: request.fps }, work);
  const masks =
    request.masks === undefined ? null : await openClip(request.masks, { fps: footage.fps }, work);
  if (masks && masks.frames !== footage.frames) {
    throw new Refusal(
      `${request.masks} has ${counted(masks.frames, 'mask')}, but ${request.source} has ` +
        `${counted(footage.frames, 'frame')}. Give one mask for each frame.`,
    );
  }
  const reference = masks && !request.loose ? 'matched' : 'loose';
  return { footage, masks, title: basename(resolve(request.source)), reference };
}

/** Gives a lot its footage. The same footage again changes nothing; other footage is refused. */
export async function storeSource(lot: Lot, source: OpenedSource, work: Work): Promise<void> {
  const footage: Footage = {
    format_version: 1,
    footage: describeClip(source.footage),
    ...(source.masks && { masks: describeClip(source.masks) }),
  };
  const existing = await readSource(lot);
  if (!existing) {
    await createFolderWhole(await lotFile(lot, 'source'), async (draft) => {
      await copyClip(source.footage, join(draft, 'footage'), work);
      if (source.masks) await copyClip(source.masks, join(draft, 'masks'), work);
      await writeOnce(join(draft, 'footage.json'), formatJson(footage));
      await writeOnce(join(draft, '.gitattributes'), '* -text\n', 0o644);
    });
  } else if (
    !isDeepStrictEqual({ masks: existing.record.masks, ...footage }, { masks: undefined, ...existing.record })
  ) {
    throw new Refusal(
      `${lot.path} already has other footage, masks or another rate. A lot keeps its source: make a new lot.`,
    );
  }
  if (await readSourceRecord(lot)) return;
  const record: SourceRecord = {
    format_version: 1,
    clip_id: contentIdentity(footage.footage),
    source_title: source.title,
    start_seconds: 0,
    end_seconds: source.footage.frames / framesPerSecond(source.footage.fps),
    reference: source.reference,
    rights: { reported: null, status: 'not stated' },
  };
  await writeOnce(await lotFile(lot, RECORD_FILE), formatJson(record), 0o644);
}
