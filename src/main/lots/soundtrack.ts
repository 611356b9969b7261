// The sound that is heard under a lot's takes. It is kept in its original bytes, and a round keeps a copy of its own.

import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import soundtrackSchema from '../../../schemas/soundtrack.schema.json' with { type: 'json' };
import type { SoundtrackRecord, StoredSound } from '../../common/formats/soundtrack.ts';
import { SOUNDTRACK_FILE } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { hashFiles, readSound, type SoundSource } from '../media/index.ts';
import {
  checker,
  formatJson,
  moveIntoPlace,
  refuseWriteInBag,
  sha256OfFile,
  syncFolder,
  unlessMissing,
  unlessRefused,
  withDraft,
} from '../system/index.ts';
import { keepBytesInGit, lockLot, lotFile, readRecord, removeFile, saveFile } from './files.ts';
import type { Lot } from './lot.ts';
import { copyDurably, notAsRecorded } from './stored-media.ts';

export interface Soundtrack extends StoredSound {
  /** Relative to the lot. */
  file: string;
  path: string;
}

export interface SoundChange {
  /** The path of a sound, or of a movie with sound. Without it, only the offset changes. */
  media?: string;
  /** In seconds. It stays as it was unless given. */
  offset?: number;
}

/** Takes the soundtrack that a lot has out of the way. The caller holds the lot's lock. */
type Retire = (lot: Lot) => Promise<unknown>;

const OWN = 'soundtrack';
const OF_ROUNDS = 'rounds/sounds';
const MAX_OFFSET = 86_400;

const checkRecord = checker<SoundtrackRecord>(soundtrackSchema);

export async function readSoundtrack(lot: Lot): Promise<Soundtrack | null> {
  const stored = await readRecord(lot, SOUNDTRACK_FILE, checkRecord);
  return stored && locate(lot, OWN, stored.record.track);
}

/** The sound is read whole before anything is written. */
export async function setSoundtrack(
  given: Lot,
  { media, offset }: SoundChange,
  work: Work = {},
  retire: Retire = removeSoundtrack,
): Promise<{ track: StoredSound; warnings: string[] }> {
  refuseWriteInBag(join(given.path, SOUNDTRACK_FILE));
  if (offset !== undefined && !(Math.abs(offset) <= MAX_OFFSET))
    throw new Refusal('A soundtrack can be moved by a day at most. Give a smaller offset.');
  const sound = media === undefined ? null : await readSound(media, work);
  return lockLot(given, async (lot) => {
    const old = await (sound ? unlessRefused(readSoundtrack(lot)) : readSoundtrack(lot));
    const isKept = old !== null && (!sound || (sound.sha256 === old.sha256 && (await isWhole(old, work))));
    const from = isKept ? old : sound;
    if (!from) throw new Refusal(`${lot.path} has no soundtrack to move. Give it a sound file first.`);
    const { sha256, seconds } = from;
    const track = { name: storableName(from.name), sha256, seconds, offset: offset ?? old?.offset ?? 0 };
    if (!isKept) {
      // The new one is stored first, so that a full disk costs nothing. Only a damaged copy of it is in its way.
      if (old?.sha256 === sha256) await retire(lot);
      await store(lot, await locate(lot, OWN, track), from.path, work);
      await retire(lot);
    }
    await saveFile(lot, SOUNDTRACK_FILE, formatJson({ format_version: 1, track }));
    const isUnheard = track.offset + seconds <= 0;
    const unheard = `With this offset, ${track.name} is over before the first frame, so none of it is heard.`;
    return { track, warnings: [...(sound?.warnings ?? []), ...(isUnheard ? [unheard] : [])] };
  });
}

export async function removeSoundtrack(lot: Lot): Promise<void> {
  refuseWriteInBag(join(lot.path, SOUNDTRACK_FILE));
  const old = await unlessRefused(readSoundtrack(lot));
  await removeFile(lot, SOUNDTRACK_FILE);
  if (old) await rm(dirname(old.path), { recursive: true, force: true });
}

/** What to play, once it is known to be as it was recorded. `delay` is in seconds, on top of its offset. */
export async function soundtrackSource(
  track: Soundtrack,
  delay: number = 0,
  work: Work = {},
): Promise<SoundSource> {
  const { name, path, sha256, seconds, offset } = track;
  if (!(await isWhole(track, work))) throw notAsRecorded(path);
  return {
    name,
    path,
    digest: sha256,
    track: 0,
    startsAt: null,
    start: 0,
    end: seconds,
    delay: offset + delay,
    repeats: false,
  };
}

/** Copies it to where rounds keep theirs, so that replacing it changes nothing that critics hear or heard. */
export async function pinSoundtrack(
  lot: Lot,
  track: Soundtrack,
  delay: number,
  work: Work = {},
): Promise<StoredSound> {
  const { name, sha256, seconds } = track;
  const pinned = { name, sha256, seconds, offset: (await soundtrackSource(track, delay, work)).delay };
  await store(lot, await pinnedSoundtrack(lot, pinned), track.path, work);
  return pinned;
}

export function pinnedSoundtrack(lot: Lot, pinned: StoredSound): Promise<Soundtrack> {
  return locate(lot, OF_ROUNDS, pinned);
}

async function locate(lot: Lot, folder: string, sound: StoredSound): Promise<Soundtrack> {
  const file = `${folder}/${sound.sha256.slice(0, 16)}/${sound.name}`;
  return { ...sound, file, path: await lotFile(lot, file) };
}

async function store(
  lot: Lot,
  { file, path, sha256 }: Soundtrack,
  from: string,
  { signal }: Work,
): Promise<void> {
  if (existsSync(path)) return;
  await withDraft(path, async (draft) => {
    await copyDurably(from, draft);
    if ((await sha256OfFile(draft, signal)) !== sha256)
      throw new Refusal(`${from} changed while it was being copied. Let its export finish, then try again.`);
    await moveIntoPlace(draft, path);
  });
  await syncFolder(dirname(path));
  await keepBytesInGit(lot, posix.dirname(file));
}

async function isWhole({ path, sha256 }: Soundtrack, work: Work): Promise<boolean> {
  return (await unlessMissing(hashFiles([path], work)))?.[0] === sha256;
}

/** A name that every system can hold, and that is not hidden. */
function storableName(name: string): string {
  return name.normalize().replaceAll(/^\.|[<>:"\\|?*\p{Cc}]/gu, '_');
}
