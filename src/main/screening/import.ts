// Putting shots into a screening: from a hand-in, or from lots that are there already.
import { realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { HandedShot } from '../../common/formats/requests.ts';
import type { ScreenedShot } from '../../common/formats/screening.ts';
import { freeName, nameFromFile } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { requireNewestTake } from '../catalog/index.ts';
import {
  addTake,
  adoptTake,
  createLot,
  type Lot,
  lotAt,
  shownParent,
  takeNames,
  takesOldestFirst,
} from '../lots/index.ts';
import { isInside, portablePath } from '../system/index.ts';
import { type Attempt, attemptEach, requireAll } from './attempts.ts';
import { checkShots, type OpenedMedia, type SoundShot } from './hand-in/check.ts';
import {
  changing,
  findScreening,
  MAX_SHOTS,
  type Screening,
  type ScreeningAddress,
  saveScreening,
} from './record.ts';

interface Import {
  /** The folder that the shots' paths start from. */
  from: string;
  shots: HandedShot[];
}

interface StoredShot {
  lot: Lot;
  after: string;
  /** The old take, where the hand-in gave one. */
  before?: string;
}

/** Every file is read first and the record is written last, so a bad file or a cancel leaves no screening. */
export async function importShots(
  address: ScreeningAddress,
  { from, shots }: Import,
  work: Work = {},
): Promise<Screening> {
  await refuseLotAsFolder(address);
  const sound = requireAll(await checkShots(from, shots, address.folder, work), 'Nothing was imported.');
  const isOpened = (await findScreening(address))?.record.opened_at;
  if (isOpened && sound.some(({ take }) => !take.known)) throw alreadyOpened(address);
  const store = async (shot: SoundShot, inner: Work): Promise<ScreenedShot> => ({
    ...(await describeShot(address, await storeShot(shot, inner), inner)),
    title: shot.handed.shot.trim(),
  });
  return addShots(address, await attemptEach(sound, 'Making the lots', store, work));
}

/** Screens each lot's newest take, against its parent. */
export async function screenLots(
  address: ScreeningAddress,
  lots: Lot[],
  work: Work = {},
): Promise<Screening> {
  await refuseLotAsFolder(address);
  const describe = async (lot: Lot, inner: Work): Promise<ScreenedShot> =>
    describeShot(address, { lot, after: await requireNewestTake(lot) }, inner);
  return addShots(address, await attemptEach(lots, 'Reading the lots', describe, work));
}

/** A shot takes the place of any from the same lot, so a late or a mended hand-in can follow the first. */
function addShots(address: ScreeningAddress, attempts: Attempt<unknown, ScreenedShot>[]): Promise<Screening> {
  const added = requireAll(attempts, 'No shot was added to the screening.');
  return changing(address, async () => {
    const existing = await findScreening(address);
    const record: Screening['record'] = existing?.record ?? {
      format_version: 1,
      created_at: new Date().toISOString(),
      shots: [],
    };
    const isThere = (shot: ScreenedShot): boolean =>
      record.shots.some(({ round: _, ...theirs }) => isDeepStrictEqual(theirs, shot));
    if (existing && added.every(isThere)) return existing;
    if (record.opened_at) throw alreadyOpened(address);
    const shots = [...new Map([...record.shots, ...added].map((shot) => [shot.lot, shot])).values()];
    if (shots.length === 0 || shots.length > MAX_SHOTS) {
      throw new Refusal(`A screening has from 1 to ${MAX_SHOTS} shots, not ${shots.length}.`);
    }
    const screening = { ...address, record: { ...record, shots } };
    await saveScreening(screening);
    return screening;
  });
}

async function describeShot(
  address: ScreeningAddress,
  { lot, ...takes }: StoredShot,
  work: Work,
): Promise<ScreenedShot> {
  const folder = await realpath(address.folder);
  if (!isInside(folder, lot.path)) {
    throw new Refusal(
      `${lot.path} is not in ${folder}. Put the screening in the folder that holds its lots.`,
    );
  }
  const { record: after } = await adoptTake(lot, takes.after, work);
  const old = takes.before ?? (await shownParent(lot, after));
  const before = old === null ? null : (await adoptTake(lot, old, work)).record;
  return {
    lot: portablePath(folder, lot.path),
    title: lot.item.title.replace(byline(after.author), ''),
    after: after.name,
    before: before?.name ?? null,
    author: after.author,
    old_author: before?.author ?? null,
  };
}

async function refuseLotAsFolder({ folder }: ScreeningAddress): Promise<void> {
  if (!(await lotAt(folder))) return;
  throw new Refusal(`${basename(folder)} is a lot. Put the screening in the folder that holds it.`);
}

function alreadyOpened({ name }: ScreeningAddress): Refusal {
  return new Refusal(
    `"${name}" has been opened, so its shots are fixed. Give the new screening another name, or cancel this one.`,
  );
}

/** It ends a lot's title, since a class has many shots of one name. */
function byline(author: string): string {
  return `, by ${author}`;
}

async function storeShot(shot: SoundShot, work: Work): Promise<StoredShot> {
  const { handed, fps } = shot;
  const author = handed.author.trim();
  const title = handed.shot.trim() + byline(author);
  const { lot } = await createLot(shot.lot, { source: shot.source?.path, fps, title }, work);
  const keep = async ({ path, known }: OpenedMedia, given?: string): Promise<string> => {
    if (known) return known;
    const name = freeName(nameFromFile(basename(path)) || 'take', await takeNames(lot));
    const parent = given ?? (await takesOldestFirst(lot)).at(-1)?.name;
    return (await addTake(lot, { name, media: path, author, fps, parent }, work)).take.name;
  };
  const before = shot.old ? await keep(shot.old) : undefined;
  return { lot, before, after: await keep(shot.take, before) };
}
