// The takes that this user has watched in dailies. It is theirs alone, so it is kept out of the film's folder.
import seenSchema from '../../../schemas/seen.schema.json' with { type: 'json' };
import type { SeenTakes } from '../../common/formats/seen.ts';
import {
  checker,
  formatJson,
  oneAtATime,
  readJson,
  replaceFile,
  unlessMissing,
  unlessRefused,
} from '../system/index.ts';
import { filmFolder, ownFilmFile } from './record.ts';

const checkSeen = checker<SeenTakes>(seenSchema);
const seenPath = async (folder: string): Promise<string> =>
  ownFilmFile(await filmFolder(folder), 'seen.json');

/** The last take that was watched of each shot, by the shot's name. */
export async function readSeen(folder: string): Promise<SeenTakes> {
  // At worst, a damaged file shows some takes again.
  return (await unlessRefused(unlessMissing(readJson(await seenPath(folder), checkSeen)))) ?? {};
}

export async function markSeen(folder: string, takes: SeenTakes): Promise<void> {
  const path = await seenPath(folder);
  await oneAtATime(path, async () =>
    replaceFile(path, formatJson({ ...(await readSeen(folder)), ...takes })),
  );
}
