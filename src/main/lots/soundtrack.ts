// The sound that is heard under a lot's takes.
import soundtrackSchema from '../../../schemas/soundtrack.schema.json' with { type: 'json' };
import type { SoundtrackRecord, StoredSound } from '../../common/formats/soundtrack.ts';
import { checker } from '../system/index.ts';
import { lotFile, readRecord } from './files.ts';
import type { Lot } from './lot.ts';

export interface Soundtrack extends StoredSound {
  /** Relative to the lot. */
  file: string;
  path: string;
}

const SOUNDTRACK_FILE = 'soundtrack.json';

const checkRecord = checker<SoundtrackRecord>(soundtrackSchema);

export async function readSoundtrack(lot: Lot): Promise<Soundtrack | null> {
  const stored = await readRecord(lot, SOUNDTRACK_FILE, checkRecord);
  return stored && locateSound(lot, stored.record.track);
}

async function locateSound(lot: Lot, sound: StoredSound): Promise<Soundtrack> {
  const file = `soundtrack/${sound.sha256.slice(0, 16)}/${sound.name}`;
  return { ...sound, file, path: await lotFile(lot, file) };
}
