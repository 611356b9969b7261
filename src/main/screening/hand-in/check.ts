// Whether each shot can go into its lot, found out before anything is made.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { HandedShot } from '../../../common/formats/requests.ts';
import type { Take } from '../../../common/formats/take.ts';
import { slug, squashed, suggestFolderName } from '../../../common/names.ts';
import { parseRate, type Rate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { HandIn } from '../../../common/review/index.ts';
import type { Work } from '../../../common/work.ts';
import { contentIdentity, describeClip, lotAt, readSource, takesOldestFirst } from '../../lots/index.ts';
import { type Clip, openClip } from '../../media/index.ts';
import { namesInFolder } from '../../system/index.ts';
import { type Attempt, attemptEach } from '../attempts.ts';

export interface OpenedMedia {
  path: string;
  clip: Clip;
  /** The name under which the lot holds these pictures already. */
  known: string | undefined;
}

/** A shot whose media has been read and found sound. */
export interface SoundShot {
  handed: HandedShot;
  lot: string;
  fps: Rate | undefined;
  take: OpenedMedia;
  old: OpenedMedia | null;
  source: OpenedMedia | null;
  notes: string[];
}

/** The hand-in with what is wrong, or worth knowing, about each shot if its lot went in `lots`. */
export async function checkHandIn(handIn: HandIn, lots: string, work: Work = {}): Promise<HandIn> {
  const checked = await checkShots(handIn.folder, handIn.shots, lots, work);
  const shots = checked.map(({ item, result, problem }) => ({
    ...item,
    notes: [...item.notes, ...(result?.notes ?? [])],
    ...(problem && { problem }),
  }));
  return { ...handIn, shots };
}

export async function checkShots<Shot extends HandedShot>(
  from: string,
  shots: Shot[],
  lots: string,
  work: Work,
): Promise<Attempt<Shot, SoundShot>[]> {
  const present = new Map((await namesInFolder(lots)).map((name) => [keyOf(name), name]));
  const byLot = Map.groupBy(shots, (shot) => keyOf(lotName(shot)));
  const check = async (shot: Shot, inner: Work): Promise<SoundShot> => {
    const name = lotName(shot);
    if (!shot.take) throw new Refusal(`"${shot.shot}" by ${shot.author} has no take. Give its file.`);
    if (!slug(shot.author)) throw new Refusal(`${shot.take} has no author. Say who made it.`);
    if (!slug(shot.shot)) throw new Refusal(`${shot.take} has no shot's name. Give it one.`);
    if (byLot.get(keyOf(name))?.length !== 1) {
      throw new Refusal(`${shot.take}: ${shot.author} has two shots named "${shot.shot}". Rename one.`);
    }
    return openShot(from, shot, join(lots, present.get(keyOf(name)) ?? name), inner);
  };
  return attemptEach(shots, 'Reading the shots', check, work);
}

async function openShot(from: string, handed: HandedShot, lot: string, work: Work): Promise<SoundShot> {
  const fps = handed.fps ? parseRate(handed.fps) : undefined;
  const existing = await lotAt(lot);
  if (!existing && existsSync(lot)) throw new Refusal(`${lot} is in the way of a new lot. Rename the shot.`);
  const takes = existing ? await takesOldestFirst(existing) : [];
  const open = async (file: string): Promise<OpenedMedia> => {
    const path = resolve(from, file);
    const clip = await openClip(path, { fps }, work);
    const isSame = ({ media, timing }: Take): boolean =>
      !timing && media.fps === clip.fps && contentIdentity(media) === contentIdentity(describeClip(clip));
    return { path, clip, known: takes.findLast(isSame)?.name };
  };
  const take = await open(handed.take);
  const old = handed.old ? await open(handed.old) : null;
  const source = handed.source ? await open(handed.source) : null;
  if (old?.clip.digest === take.clip.digest) {
    throw new Refusal(`${handed.old} and ${handed.take} are the same pictures. Leave the old take out.`);
  }
  const footage = existing && (await readSource(existing))?.record.footage;
  if (source && footage && !isDeepStrictEqual(footage, describeClip(source.clip))) {
    throw new Refusal(
      `${handed.source} is not the source that ${lot} has. Leave it out, or rename the shot for a new lot.`,
    );
  }
  const notes = [...describeFit(take, takes.at(-1)), ...take.clip.warnings];
  return { handed, lot, fps, take, old, source, notes };
}

function describeFit({ known }: OpenedMedia, newest: Take | undefined): string[] {
  if (known) return [`Its lot has this very take already, as "${known}".`];
  return newest ? [`It joins its lot, where the newest take is "${newest.name}".`] : [];
}

function lotName({ author, shot }: HandedShot): string {
  return suggestFolderName(`${[...slug(author)].slice(0, 30).join('')}_${slug(shot)}`);
}

/** Next week's spelling may differ in case, spacing and accents. */
function keyOf(name: string): string {
  return name.split('_').map(squashed).join('_');
}
