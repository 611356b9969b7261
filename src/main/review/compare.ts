// The short way in: two pieces of media become a lot with an open blind round.
import { basename, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isSameFolderName, nameFromFile, suggestFolderName } from '../../common/names.ts';
import type { Rate } from '../../common/rate.ts';
import type { RoundStatus } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import { addTake, contentIdentity, createLot, describeClip, findTake, type Lot } from '../lots/index.ts';
import { type Clip, openClip } from '../media/index.ts';
import { sha256 } from '../system/index.ts';
import { nothingToJudge, openRound } from './open.ts';

export interface Comparison {
  /** Paths of the old take, the new take and the footage. */
  before: string;
  after: string;
  source?: string;
  /** The folder that the lot goes in, and the lot's own name or path from there. */
  folder: string;
  lot?: string;
  author?: string;
  fps?: Rate;
  critics?: number;
}

interface Compared {
  lot: Lot;
  round: RoundStatus;
}

export async function compare(request: Comparison, work?: Work): Promise<Compared> {
  const { source, author, fps, critics } = request;
  // Everything is read before anything is made, so that bad media leaves nothing behind.
  const clips: Clip[] = [];
  for (const path of [request.before, request.after, ...(source === undefined ? [] : [source])]) {
    clips.push(await openClip(path, { fps }, work));
  }
  const [oldClip, newClip] = clips as [Clip, Clip];
  const [oldContent, newContent] = [oldClip, newClip].map(
    (clip) => contentIdentity(describeClip(clip)) + clip.fps + clip.starts,
  );
  if (oldContent === newContent) throw nothingToJudge(request.before, request.after);
  const [oldName, newName] = takeNames(request.before, request.after);
  const title = `${oldName} and ${newName}`;
  const fingerprint = sha256(
    clips.map((clip) => contentIdentity(describeClip(clip)) + clip.fps).join(),
  ).slice(0, 6);
  const path = resolve(
    request.folder,
    request.lot ?? `${suggestFolderName(newName.slice(0, 60))}-${fingerprint}`,
  );
  const { lot } = await createLot(path, { source, fps, title: request.lot ? undefined : title }, work);

  const add = async (name: string, media: string, clip: Clip, parent?: string): Promise<string> => {
    // Yesterday's new take is today's old one, and keeps the parent and author that it has.
    const known = (await findTake(lot, name))?.record;
    if (known && isDeepStrictEqual(known.media, describeClip(clip))) return known.name;
    return (await addTake(lot, { name, media, parent, author, fps }, work)).take.name;
  };
  const before = await add(oldName, request.before, oldClip);
  const after = await add(newName, request.after, newClip, before);
  return { lot, round: await openRound(lot, { before, after, critics }, work) };
}

function takeNames(before: string, after: string): [string, string] {
  const [oldName = '', newName = ''] = [before, after].map((path) => nameFromFile(basename(resolve(path))));
  return oldName && newName && !isSameFolderName(oldName, newName) ? [oldName, newName] : ['old', 'new'];
}
