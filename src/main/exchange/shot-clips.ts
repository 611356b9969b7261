// A shot of a cut as a clip in an editor's timeline, with its notes as markers.
import { basename } from 'node:path';
import { CUT_WORDS, isPassed, type TakeStanding } from '../../common/cut.ts';
import { type CutShot, ownFrameAt } from '../../common/film.ts';
import { describeAnswer, noteWords, type ShownNote, signedBy } from '../../common/notes.ts';
import { framesPerSecond, type Rate } from '../../common/rate.ts';
import type { Work } from '../../common/work.ts';
import { buildStrip, MAX_HEIGHT, MIN_HEIGHT, type Picture, saveStrip } from '../media/index.ts';
import {
  clipItem,
  external,
  inPlace,
  item,
  named,
  type OtioObject,
  type Playable,
  rationalTime,
  timeRange,
} from './otio.ts';

export interface ShotMedia extends Playable {
  /** It plays from a movie that was made for the timeline, and not from the take's own files. */
  rendered: boolean;
}

export interface ShotContents {
  picture: Picture;
  media: ShotMedia;
  notes: ShownNote[];
}

/** A length in seconds is a whole number of frames to within this. */
const EXACT = 1e-6;

export function standingOfShot({ shown, takes }: CutShot): TakeStanding | undefined {
  return takes.find(({ name }) => name === shown.take)?.standing;
}

/**
 * A take's own files, where an editor would play them as the cut does. Otherwise a movie with the holds played out,
 * which is written to `pathFor` its hash, and runs on for as long as the shot outlasts the take.
 */
export async function mediaOf(
  shot: CutShot,
  fps: Rate,
  picture: Picture,
  pathFor: (hash: string) => string,
  work: Work,
): Promise<ShotMedia> {
  const { clip } = picture;
  const length = (shot.shown.clip?.end ?? 0) - (shot.shown.clip?.start ?? 0);
  const needed = skipped(shot, fps) + Math.round(ownLength(shot, fps, clip.fps));
  const own = shot.shown.kind === 'take' && needed <= length && (await inPlace(clip, work.signal));
  if (own) return { ...own, rendered: false };
  const height = Math.min(Math.max((picture.crop ?? clip).height, MIN_HEIGHT), MAX_HEIGHT);
  const frames = needed > length ? needed : undefined;
  const inputs = [{ ...picture, role: 'take' }];
  const strip = await buildStrip({ inputs, height, frames, soundFrom: 'take' }, work);
  const path = pathFor(basename(strip.path).slice(0, 8));
  await saveStrip(strip, path, {}, work);
  return { ...external(path, strip.frames, strip.fps), rendered: true };
}

/** With no contents it is a gap, or a clip whose media is yet to come. */
export function clipOfShot(shot: CutShot, fps: Rate, contents: ShotContents | null): OtioObject {
  const { name, shown, frames } = shot;
  if (!contents) {
    const source_range = timeRange({ start: 0, end: frames }, fps);
    if (shown.kind === 'gap') return item('Gap.1', '', null, { source_range });
    const missing = named('MissingReference.1', name, null, { available_range: null });
    return clipItem(name, { lot: name }, missing, { source_range });
  }
  const { picture, media, notes } = contents;
  const { clip, cycle = false } = picture;
  // A take that is faster than a strip can be is rendered with fewer frames.
  const ratio = framesPerSecond(media.fps) / framesPerSecond(clip.fps);
  const inMedia = (own: number): number =>
    Math.min(media.range.start + Math.round(own * ratio), media.range.end - 1);
  const length = ownLength(shot, fps, media.fps);
  const source_range = {
    OTIO_SCHEMA: 'TimeRange.1',
    start_time: rationalTime(inMedia(skipped(shot, fps)), media.fps),
    // Each clip keeps its own rate, unless that would put the next cut between two frames of the film.
    duration:
      Math.abs(length - Math.round(length)) < EXACT
        ? rationalTime(Math.round(length), media.fps)
        : rationalTime(frames, fps),
  };
  const standing = standingOfShot(shot);
  const { take = null } = shown;
  const selected = standing !== undefined && isPassed(standing);
  const caveat = standing && !selected ? ` (${CUT_WORDS[standing.state].toLowerCase()})` : '';
  const ours = {
    lot: name,
    take,
    ...standing,
    selected,
    fps: clip.fps,
    frames: clip.frames,
    keys: clip.keys,
    cycle,
  };
  const opening = { first: skipped(shot, fps), last: skipped(shot, fps) };
  // A critic's mark that crosses a cycle's join has two spans.
  const markers = notes.flatMap((note) =>
    ((!note.is_carried && note.spans) || [note.span ?? opening]).map(({ first, last }) =>
      markerOf(note, timeRange({ start: inMedia(first), end: inMedia(last) + 1 }, media.fps)),
    ),
  );
  return clipItem(`${name}: ${take ?? 'footage'}${caveat}`, ours, media.reference, { source_range, markers });
}

function skipped(shot: CutShot, fps: Rate): number {
  return ownFrameAt(shot, fps, shot.start) - (shot.shown.clip?.start ?? 0);
}

function ownLength({ frames }: CutShot, fps: Rate, own: Rate): number {
  return (frames * framesPerSecond(own)) / framesPerSecond(fps);
}

/** An editor may show only a marker's name, so the words are in that too. */
function markerOf(note: ShownNote, marked_range: OtioObject): OtioObject {
  const { id, kind, take, state, round, verdict, span, at, to, sketch, text, replies } = note;
  return named(
    'Marker.2',
    `${signedBy(note)}: ${noteWords(note).replace(/\s+/g, ' ')}`,
    { id, kind, take, state, round, verdict, frame: span?.first, last_frame: span?.last, at, to, sketch },
    {
      color: state !== 'open' ? 'GREEN' : sketch.length > 0 ? 'BLUE' : 'RED',
      marked_range,
      comment: [text, ...replies.map(describeAnswer)].join('\n'),
    },
  );
}
