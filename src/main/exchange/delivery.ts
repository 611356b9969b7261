// A film as a folder that can be sent or moved: its takes as they were handed in, a movie, a timeline and the notes.
import { copyFile, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { describeStanding, isPassed } from '../../common/cut.ts';
import { type CutShot, type FilmCut, numbersShown, ownFrameAt } from '../../common/film.ts';
import { freeName, isLitter, withoutShot } from '../../common/names.ts';
import { countOpenNotes, notesOnTake } from '../../common/notes.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted, firstFew } from '../../common/words.ts';
import { type Exported, eachReported, type Work } from '../../common/work.ts';
import { inspectLot, viewLot } from '../catalog/index.ts';
import { filmSound, openShot, readCut } from '../film/index.ts';
import { copyClip, type Lot, storedName } from '../lots/index.ts';
import { type Clip, type Passage, writeSequence } from '../media/index.ts';
import { formatCsv, notesCsv } from '../report/index.ts';
import {
  exportFile,
  isReplaceable,
  moveIntoPlace,
  portablePath,
  realPathOf,
  replaceFolder,
  sha256OfFile,
  unlessMissing,
} from '../system/index.ts';
import { outsideMedia } from './destination.ts';
import { clipItem, external, formatTimeline, type OtioObject, timeline, timeRange } from './otio.ts';
import { clipOfShot, mediaOf, type ShotContents } from './shot-clips.ts';

export interface DeliveryRequest extends Pick<Lot, 'within'> {
  /** Write the shot, take and frame on each frame of the movie. */
  burnIn?: boolean;
  semicolons?: boolean;
}

type DeliveredShot = ReturnType<typeof rowOf>;

export interface Delivery extends Exported {
  frames: number;
  shots: DeliveredShot[];
  /** The names of the shots whose take is neither approved nor accepted, or that have none. */
  not_approved: string[];
}

type Packed = (ShotContents & { file: string | null }) | null;

/** As `sha256sum` writes them. They also show whether a folder is a delivery that nobody has added to. */
const CHECKSUMS = 'checksums.sha256';

/** An earlier delivery at `output` is replaced, unless it has been changed. */
export async function deliverFilm(
  folder: string,
  output: string,
  request: DeliveryRequest = {},
  work: Work = {},
): Promise<Delivery> {
  const cut = await readCut(folder, work);
  const lots = new Map(
    cut.shots.flatMap(({ lot }) => (lot ? [[lot.path, { path: lot.path, within: request.within }]] : [])),
  );
  if (lots.size === 0)
    throw new Refusal(`${folder} has no shot in its film, so there is nothing to deliver.`);
  // A slate in the place of a take that cannot be read would pass for the film as it is.
  if (cut.warnings.length > 0) throw new Refusal(`Nothing was delivered. ${cut.warnings.join(' ')}`);
  const path = outsideMedia(output, [...lots.values()]);
  await requireUntouched(path, work);
  const shots = await replaceFolder(path, async (draft) => {
    const shots = await writeCut(cut, draft, request, work);
    const listing = formatCsv(Object.keys(shots[0] ?? {}), shots, request.semicolons ?? false);
    await writeFile(join(draft, 'shots.csv'), listing);
    await writeFile(join(draft, 'notes.csv'), await notesCsv([...lots.values()], request));
    await exportFile(join(draft, CHECKSUMS), (await checksumsOf(draft, work)).join(''));
    await requireUntouched(path, work);
    return shots;
  });
  const not_approved = [...new Set(shots.filter(({ approved }) => !approved).map(({ shot }) => shot))];
  const caution = `${counted(not_approved.length, 'shot is', 'shots are')} included but not approved: ${firstFew(not_approved)}.`;
  return {
    path,
    frames: cut.frames,
    shots,
    not_approved,
    warnings: not_approved.length > 0 ? [caution] : [],
  };
}

async function writeCut(
  cut: FilmCut,
  draft: string,
  request: DeliveryRequest,
  work: Work,
): Promise<DeliveredShot[]> {
  const packed: Packed[] = [];
  const folders: string[] = [];
  for (const shot of eachReported(cut.shots, 'Copying the takes', work)) {
    folders.push(freeName(plainName(shot.id), folders));
    const folder = join(draft, 'shots', folders.at(-1) as string);
    packed.push(await packShot(shot, cut, folder, request, { signal: work.signal }));
  }
  const contentsOf = (index: number): Packed => packed[index] ?? null;
  const sound = await filmSound(cut, request.within, work);
  const passages = cut.shots.map((shot, index) => passageOf(shot, cut, contentsOf(index), request));
  await writeSequence({ ...cut, passages, sound }, join(draft, 'cut.mp4'), work);
  const clips = cut.shots.map((shot, index) => clipOfShot(shot, cut.fps, contentsOf(index)));
  const track = sound ? await packSound(sound, cut, draft) : undefined;
  await writeFile(
    join(draft, 'cut.otio'),
    formatTimeline(timeline(basename(cut.folder), cut.fps, clips, track), draft),
  );
  return cut.shots.flatMap((shot, index) =>
    shot.shown.kind === 'gap' ? [] : rowOf(shot, cut, contentsOf(index), draft),
  );
}

/** Footage is somebody's raw material, so only a movie of the part that the lot uses goes along. */
async function packShot(
  shot: CutShot,
  { fps }: FilmCut,
  folder: string,
  { within }: DeliveryRequest,
  work: Work,
): Promise<Packed> {
  const { take, clip } = shot.shown;
  if (!shot.lot || !clip) return null;
  const inspection = await inspectLot(shot.lot.path, { within });
  const picture = await openShot(inspection.lot, take, work);
  if (!picture) return null;
  const name = basename(folder);
  const stem = join(folder, `${name}_${withoutShot(plainName(take ?? 'footage'), name)}`);
  const copy = take === undefined ? null : await copyTake(picture.clip, folder, stem, work);
  const media = await mediaOf(
    shot,
    fps,
    { ...picture, clip: copy?.clip ?? picture.clip },
    () => `${stem}_preview.mp4`,
    work,
  );
  const notes = take === undefined ? [] : notesOnTake(await viewLot(inspection), take);
  return { picture, media, notes, file: copy?.path ?? null };
}

/** A single file is named for its shot and take, since an editor's bin shows no folders. */
async function copyTake(
  clip: Clip,
  folder: string,
  stem: string,
  work: Work,
): Promise<{ clip: Clip; path: string }> {
  const isSingle = clip.media.files.length === 1;
  const into = isSingle ? folder : stem;
  await copyClip(clip, into, work);
  const copies = clip.media.files.map((file) => join(into, storedName(clip, file)));
  const path = isSingle ? stem + extname(copies[0] as string) : stem;
  if (isSingle) await moveIntoPlace(copies[0] as string, path);
  return { clip: { ...clip, media: { ...clip.media, files: isSingle ? [path] : copies } }, path };
}

async function packSound(sound: string, { frames, fps }: FilmCut, draft: string): Promise<OtioObject> {
  const path = join(draft, 'cut.wav');
  await copyFile(sound, path);
  const { reference, range } = external(path, frames, fps);
  return clipItem('Sound', null, reference, { source_range: timeRange(range, fps) });
}

function passageOf(shot: CutShot, { fps }: FilmCut, packed: Packed, { burnIn }: DeliveryRequest): Passage {
  const { name, shown, start, lot } = shot;
  const frames = Array.from({ length: shot.frames }, (_, frame) => ownFrameAt(shot, fps, start + frame));
  if (shown.kind === 'gap') return { picture: null, frames };
  const label = [name, shown.take ?? shown.kind, lot && describeStanding(lot.cut)]
    .filter(Boolean)
    .join('  ·  ');
  return {
    picture: packed?.picture ?? null,
    frames,
    title: packed ? undefined : name,
    caption: burnIn ? (own) => [label, String(own + (shown.clip?.first_number ?? 1))] : undefined,
  };
}

// biome-ignore lint/nursery/useExplicitReturnType: the row's type is taken from it.
function rowOf(shot: CutShot, { fps }: FilmCut, packed: Packed, draft: string) {
  const { name, shown, start, frames, lot } = shot;
  const [first = null, last = null] = shown.clip ? numbersShown(shot, fps) : [];
  return {
    shot: name,
    take: shown.take ?? null,
    shows: shown.kind,
    approved: lot !== null && isPassed(lot.cut),
    state: lot ? describeStanding(lot.cut) : 'No lot yet',
    remark: lot?.cut.remark ?? null,
    open_notes: countOpenNotes(packed?.notes ?? []),
    film_frame: start + 1,
    frames,
    first_frame: first,
    last_frame: last,
    file: packed?.file ? portablePath(draft, packed.file) : null,
  };
}

/** Reads the same as a path and as a URL, since editors take a timeline's references for either. */
function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{M}\p{N}-]+/gu, '_');
}

async function checksumsOf(folder: string, { signal }: Work): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => !entry.isDirectory());
  const names = files.map(({ parentPath, name }) => portablePath(folder, join(parentPath, name)));
  const lines: string[] = [];
  for (const name of names.filter((name) => name !== CHECKSUMS && !isLitter(name)).sort())
    lines.push(`${await sha256OfFile(join(folder, name), signal)}  ${name}\n`);
  return lines;
}

async function requireUntouched(folder: string, work: Work): Promise<void> {
  const found = realPathOf(folder) ? await unlessMissing(readdir(folder)) : [];
  if (!found) throw new Refusal(`${folder} is a file. Name a new folder.`);
  if (found.every(isLitter)) return;
  const list = join(folder, CHECKSUMS);
  if (!found.includes(CHECKSUMS) || !(await isReplaceable(list)))
    throw new Refusal(`${folder} already holds other files. Name a new folder.`);
  const delivered = new Set((await readFile(list, 'utf8')).split(/(?<=\n)/));
  const changed = (await checksumsOf(folder, work)).filter((line) => !delivered.has(line));
  if (changed.length === 0) return;
  const names = firstFew(changed.map((line) => line.slice(66, -1)));
  throw new Refusal(
    `${folder} has changed since it was delivered (${names}), so it was left as it is. Name a new folder.`,
  );
}
