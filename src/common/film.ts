// A film's cut: its shots end to end. The player, the commands and a delivery all count frames by this file.
import type { CutTake, TakeStanding } from './cut.ts';
import type { Trim } from './formats/film.ts';
import { DEFAULT_RATE, framesPerSecond, type Rate } from './rate.ts';
import { Refusal } from './refusal.ts';
import { highest } from './statistics.ts';
import type { PanelStream } from './streams.ts';
import type { Rect } from './strip.ts';
import { counted } from './words.ts';

/** A take or footage, as far as a cut needs to know it. */
export interface ShotClip {
  fps: Rate;
  width: number;
  height: number;
  /** Its own frames that may be shown, from 0. The end is not included. Only footage starts later than 0. */
  start: number;
  end: number;
  /** Its own number for frame 0. */
  first_number: number;
  /** Where a trim runs past its end, it repeats. Otherwise its last frame holds. */
  cycle: boolean;
  /** Tells it from an earlier take of the same name, or from footage that it replaced. */
  version: string;
}

export interface ShotTake {
  name: string;
  standing: TakeStanding;
  clip: ShotClip;
}

/** A slate stands in for a shot with no pictures. A gap is the editor's, and black. */
export type Shown =
  | { kind: 'take'; take: string; clip: ShotClip }
  | { kind: 'footage'; take?: undefined; clip: ShotClip }
  | { kind: 'slate' | 'gap'; take?: undefined; clip?: undefined };

export interface ShotLot {
  key: string;
  path: string;
  title: string;
  cut: CutTake;
  /** Null where it has no take, or the newest is in an open round. */
  newest: string | null;
  open_notes: number;
  synthetic: boolean;
}

export interface FilmShot {
  /** Its name, followed by "#2" and so on where a lot is used again. */
  id: string;
  /** The way to its lot from the film's folder, such as "sh010". Empty for a gap. */
  name: string;
  /** Null for a gap, and for an editor's clip that has no lot yet. */
  lot: ShotLot | null;
  shown: Shown;
  trim: Trim | null;
  /** All that could be shown, oldest first. */
  takes: ShotTake[];
}

export interface CutShot extends FilmShot {
  /** In the film's frames, from 0. */
  start: number;
  frames: number;
}

export interface FilmCut {
  folder: string;
  fps: Rate;
  width: number;
  height: number;
  frames: number;
  shots: CutShot[];
  /** The film's own track, which plays in place of the shots'. It starts `offset` seconds late. */
  sound: { name: string; sha256: string; offset: number } | null;
  /** The names of the folder's lots that are not in the film. */
  left_out: string[];
  warnings: string[];
}

const MAX_TRIM_FRAMES = 100_000;
const SLATE_SECONDS = 2;
const SLATE_SIZE = { width: 1280, height: 720 };
/** Decides a tie between two frames for the earlier, whatever floating point makes of it. */
const TIE = 1e-6;

/** The shot with another of its takes, if it has one of that name. */
export function withTake<Shot extends FilmShot>(shot: Shot, name: string | null | undefined): Shot {
  const take = shot.takes.find((each) => each.name === name);
  return take ? { ...shot, shown: { kind: 'take', take: take.name, clip: take.clip } } : shot;
}

/** Puts shots end to end. */
export function placeShots(shots: FilmShot[], fps: Rate): CutShot[] {
  let end = 0;
  return shots.map((shot) => {
    const frames = Math.max(1, Math.round(secondsOf(shot) * framesPerSecond(fps) + TIE));
    end += frames;
    return { ...shot, start: end - frames, frames };
  });
}

function secondsOf({ trim, shown: { clip } }: FilmShot): number {
  if (trim) return trim.frames / framesPerSecond(trim.fps);
  return clip ? (clip.end - clip.start) / framesPerSecond(clip.fps) : SLATE_SECONDS;
}

export function lengthOfCut(shots: CutShot[]): number {
  const last = shots.at(-1);
  return last ? last.start + last.frames : 0;
}

/** The place in `shots` of the one that holds a frame of the film, or of the nearest. */
export function shotIndexAt(shots: CutShot[], frame: number): number {
  let [low, high] = [0, shots.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((shots[middle] as CutShot).start <= frame) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** How far into its take a shot starts. For footage, that is from where the lot has trimmed it. */
export function secondsSkipped({ trim }: FilmShot): number {
  return trim ? trim.start / framesPerSecond(trim.fps) : 0;
}

/**
 * The shot's own frame, from 0, that is on screen at a frame of the film: the one that it has reached by that
 * frame's middle. A shot opens on the very frame that it was trimmed to. A slate's are the film's, from 0.
 */
export function ownFrameAt(shot: CutShot, fps: Rate, frame: number): number {
  const { clip } = shot.shown;
  const into = frame - shot.start;
  if (!clip) return into;
  const own = framesPerSecond(clip.fps);
  const played = into === 0 ? 2 * TIE : ((into + 0.5) * own) / framesPerSecond(fps);
  const reached = Math.floor(secondsSkipped(shot) * own + played - TIE);
  const length = clip.end - clip.start;
  return clip.start + (clip.cycle ? reached % length : Math.min(reached, length - 1));
}

/** The first frame of the film on which a shot shows its frame `own`, or a later one. Null if it is trimmed away. */
export function filmFrameOf(shot: CutShot, fps: Rate, own: number): number | null {
  let before = ownFrameAt(shot, fps, shot.start);
  for (let frame = shot.start; frame < shot.start + shot.frames; frame++) {
    const now = ownFrameAt(shot, fps, frame);
    if (now === own || (before < own && own < now)) return frame;
    before = now;
  }
  return null;
}

/** The commonest rate and size among the takes or, with none, the footage. A tie goes to the greater. */
export function commonFormat(shots: FilmShot[]): Pick<FilmCut, 'fps' | 'width' | 'height'> {
  const clipsOf = (kind: Shown['kind']): ShotClip[] =>
    shots.flatMap(({ shown }) => (shown.kind === kind && shown.clip) || []);
  const clips = clipsOf('take').length > 0 ? clipsOf('take') : clipsOf('footage');
  const moving = clips.filter(({ start, end }) => end - start > 1);
  const { fps = DEFAULT_RATE } = commonest(moving, ({ fps }) => framesPerSecond(fps)) ?? {};
  const { width, height } =
    commonest(clips, ({ width, height }) => width * height + width / (width + 1)) ?? SLATE_SIZE;
  return { fps, width, height };
}

/** An item of the commonest `measure`, and of those the greatest. */
export function commonest<Item>(items: Item[], measure: (item: Item) => number): Item | undefined {
  const groups = [...Map.groupBy(items, measure)].sort(([a], [b]) => b - a);
  return highest(groups, ([, alike]) => alike.length)?.[1][0];
}

/** The numbers of the first and last frames that a shot shows, as its take counts them. */
export function numbersShown(shot: CutShot, fps: Rate): [first: number, last: number] {
  const numberAt = (frame: number): number =>
    (shot.shown.clip?.first_number ?? 1) + ownFrameAt(shot, fps, frame);
  return [numberAt(shot.start), numberAt(shot.start + shot.frames - 1)];
}

/** The trim that shows those numbers. It may run past the take's end. */
export function trimToNumbers(
  { id, shown: { clip } }: FilmShot,
  fps: Rate,
  first: number,
  last: number,
): Trim {
  const earliest = clip ? clip.first_number + clip.start : 1;
  const latest = clip ? clip.first_number + clip.end - 1 : Infinity;
  if (first >= earliest && first <= Math.min(last, latest) && last - first < MAX_TRIM_FRAMES)
    return { start: first - earliest, frames: last - first + 1, fps: clip?.fps ?? fps };
  const has = clip ? `has frames ${earliest} to ${latest}` : 'counts its frames from 1';
  throw new Refusal(
    `"${id}" ${has}, and cannot run from ${first} to ${last}. Start on one of those, and end no earlier and within ${counted(MAX_TRIM_FRAMES, 'frame')}.`,
  );
}

/** What was understood of an editor's timeline. */
export interface Conformed {
  fps: Rate;
  clips: ConformedClip[];
  /** The lots that its clips call for and the folder lacks, and those that have just been made. */
  missing: string[];
  made: string[];
  /** The folder's lots that no clip calls for. */
  left_out: string[];
  warnings: string[];
}

export interface ConformedClip {
  /** Both are null for a gap. */
  clip: string | null;
  lot: string | null;
  /** How its lot was found: by the clip's name, or by part of it. With several or none, `lot` names a new one. */
  match: 'name' | 'part' | 'several' | 'none' | 'gap';
  trim: Trim;
}

export const MATCH_WORDS: Record<ConformedClip['match'], string> = {
  name: 'Matched by name',
  part: 'Matched by part of its name',
  several: 'Several lots fit',
  none: 'No lot yet',
  gap: 'Black',
};

/** How far into its take a shot ends. */
export function secondsReached(shot: CutShot, fps: Rate): number {
  return secondsSkipped(shot) + shot.frames / framesPerSecond(fps);
}

/** Where a picture lies when it is fitted whole into the film's frame, in shares of that frame. */
export function insetOf(picture: Pick<Rect, 'width' | 'height'>, film: Pick<Rect, 'width' | 'height'>): Rect {
  const scale = Math.min(film.width / picture.width, film.height / picture.height);
  const [width, height] = [(scale * picture.width) / film.width, (scale * picture.height) / film.height];
  return { x: (1 - width) / 2, y: (1 - height) / 2, width, height };
}

/** What the player needs in order to play one shot of a film. */
export interface ShotStream {
  /** Its `shown` goes by the take's own frames. Null for a slate or a gap. */
  pictures: (PanelStream & { crop: Rect }) | null;
  sound: ShotSound | null;
  /** Why either is missing, where it should not be. One bad file must not stop the film. */
  failure?: string;
}

/** The samples of a WAV at `SAMPLE_RATE`. */
export interface ShotSound {
  url: string;
  firstByte: number;
  samples: number;
  /** It starts with the film. Otherwise it starts with the shot's take. */
  isFilms: boolean;
}
