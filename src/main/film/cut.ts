// A folder's cut, from its film.json and the catalogue's summaries. No picture is opened but a public lot's.
import { realpath } from 'node:fs/promises';
import {
  commonFormat,
  type FilmCut,
  type FilmShot,
  lengthOfCut,
  placeShots,
  type ShotClip,
  type Shown,
} from '../../common/film.ts';
import type { LotSummary } from '../../common/lot.ts';
import type { Work } from '../../common/work.ts';
import { listLots } from '../catalog/index.ts';
import { type Lot, openFootage, openLot, openWithKeys, readAlignment, sourcePicture } from '../lots/index.ts';
import { type Picture, usedFrames } from '../media/index.ts';
import { messageOrThrow } from '../system/index.ts';
import { filmFolder, idsOf, readFilmRecord, readFilmTrack, shotName, withEveryLot } from './record.ts';

export async function readCut(folder: string, work?: Work): Promise<FilmCut> {
  await filmFolder(folder);
  return cutOf(folder, await listLots(folder, work), work);
}

/** The same, for whoever has the folder's lots at hand. */
export async function cutOf(given: string, lots: LotSummary[], work?: Work): Promise<FilmCut> {
  const folder = await filmFolder(given);
  const within = await realpath(given);
  const record = await readFilmRecord(folder);
  const byName = new Map(lots.map((lot) => [shotName(folder, lot.path), lot]));
  const { shots: listed, left_out } = withEveryLot(record, [...byName.keys()]);
  const entries = listed.filter(({ lot }) => lot === null || !left_out?.includes(lot));
  const ids = idsOf(entries);
  const warnings: string[] = [];
  const shots: FilmShot[] = [];
  for (const [index, { lot: name, trim = null, was_removed }] of entries.entries()) {
    const lot = name === null ? undefined : byName.get(name);
    const entry = { id: ids[index] as string, name: name ?? '', trim };
    if (lot) shots.push({ ...entry, ...(await contentsOf(lot, within, warnings, work)) });
    // A name that fits no lot may be misspelt, so it must be seen. A removed lot leaves a hole only to keep an edit's timing.
    else if (trim || !was_removed)
      shots.push({ ...entry, lot: null, shown: { kind: name ? 'slate' : 'gap' }, takes: [] });
  }
  const track = await readFilmTrack(folder).catch((error: unknown) => {
    warnings.push(messageOrThrow(error));
    return null;
  });
  const format = commonFormat(shots);
  const fps = record.fps ?? format.fps;
  const placed = placeShots(shots, fps);
  const used = new Set(shots.map(({ name }) => name));
  return {
    folder,
    ...format,
    fps,
    frames: lengthOfCut(placed),
    shots: placed,
    sound: track && { name: track.name, sha256: track.sha256, offset: track.offset },
    left_out: [...byName.keys()].filter((name) => !used.has(name)),
    warnings: [...new Set(warnings)],
  };
}

/** A take or, with none named, the footage as the lot frames it. Null where there is no footage. */
export async function openShot(lot: Lot, take: string | undefined, work?: Work): Promise<Picture | null> {
  if (take !== undefined) return openWithKeys(lot, take, work);
  const footage = await openFootage(lot, work);
  return footage && sourcePicture(footage.clip, (await readAlignment(lot)).source);
}

async function contentsOf(
  summary: LotSummary,
  within: string,
  warnings: string[],
  work?: Work,
): Promise<Pick<FilmShot, 'lot' | 'shown' | 'takes'>> {
  const { key, path, title, cut, newest, open_notes, synthetic, clips, cover } = summary;
  const measure = async (name?: string): Promise<ShotClip | null> => {
    try {
      const picture = await openShot({ ...(await openLot(path)), within }, name, work);
      return picture && shotClipOf(picture);
    } catch (error) {
      warnings.push(`"${title}" cannot be shown. ${messageOrThrow(error)}`);
      return null;
    }
  };
  const takes: FilmShot['takes'] = [];
  for (const take of clips.takes) {
    const clip = take.clip ?? (await measure(take.name));
    if (clip) takes.push({ ...take, clip });
  }
  const chosen = takes.find(({ name }) => name === cut.take);
  const footage = chosen || !cover.has_footage ? null : (clips.footage ?? (await measure()));
  const standIn: Shown = footage ? { kind: 'footage', clip: footage } : { kind: 'slate' };
  const shown: Shown = chosen ? { kind: 'take', take: chosen.name, clip: chosen.clip } : standIn;
  return { lot: { key, path, title, cut, newest: newest.take, open_notes, synthetic }, shown, takes };
}

export function shotClipOf(picture: Picture): ShotClip {
  const { clip, crop, cycle = false } = picture;
  const { width, height } = crop ?? clip;
  const used = usedFrames({ ...picture, role: 'shot' });
  return {
    fps: clip.fps,
    width,
    height,
    ...used,
    first_number: clip.firstNumber,
    cycle,
    version: clip.digest,
  };
}
