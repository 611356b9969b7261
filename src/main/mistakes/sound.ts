// A soundtrack that is replaced or removed goes to the bin.

import { posix } from 'node:path';
import type { BinItem } from '../../common/bin.ts';
import type { StoredSound } from '../../common/formats/soundtrack.ts';
import { SOUNDTRACK_FILE } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { filmAsLot } from '../film/index.ts';
import {
  type Lot,
  lockLot,
  type Removed,
  readSoundtrack,
  type SoundChange,
  setSoundtrack,
} from '../lots/index.ts';
import { messageOrThrow } from '../system/index.ts';
import { binItemOf, putBack, setAside } from './aside.ts';

export async function replaceSoundtrack(
  lot: Lot,
  change: SoundChange,
  work?: Work,
): Promise<{ soundtrack: StoredSound; removed: BinItem | null; warnings: string[] }> {
  let removed: BinItem | null = null;
  const { track, warnings } = await setSoundtrack(lot, change, work, async (locked) => {
    removed = (await setSoundAside(locked)) ?? removed;
  });
  return { soundtrack: track, removed, warnings };
}

export function binSoundtrack(lot: Lot): Promise<BinItem | null> {
  return lockLot(lot, setSoundAside);
}

export async function setFilmSound(
  folder: string,
  change: SoundChange,
  work?: Work,
): ReturnType<typeof replaceSoundtrack> {
  return replaceSoundtrack(await requireFilm(folder), change, work);
}

export async function removeFilmSound(folder: string): Promise<BinItem | null> {
  return binSoundtrack(await requireFilm(folder));
}

async function requireFilm(folder: string): Promise<Lot> {
  const film = await filmAsLot(folder);
  if (film) return film;
  throw new Refusal(
    `${folder} is one lot. Give it a soundtrack of its own, or name the folder that holds the film's lots.`,
  );
}

/** What had taken its place is set aside in turn. */
export function restoreSoundtrack(given: Lot, removed: Removed): Promise<BinItem | null> {
  return lockLot(given, async (lot) => {
    const displaced = await setSoundAside(lot);
    await putBack(lot, removed);
    return displaced;
  });
}

async function setSoundAside(lot: Lot): Promise<BinItem | null> {
  // A record that cannot be read is put aside too, or it could never be got rid of.
  const track = await readSoundtrack(lot).catch(messageOrThrow);
  if (track === null) return null;
  const [name, folders] = typeof track === 'string' ? ['', []] : [track.name, [posix.dirname(track.file)]];
  const removal = { what: 'soundtrack' as const, name, is_kept: false, paths: [...folders, SOUNDTRACK_FILE] };
  return binItemOf(lot.path, await setAside(lot, removal));
}
