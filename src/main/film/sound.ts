// What is heard under a cut: one track for the whole film, or else each shot's own sound.
import { type FilmCut, secondsReached, secondsSkipped } from '../../common/film.ts';
import { framesPerSecond } from '../../common/rate.ts';
import { SAMPLE_RATE } from '../../common/streams.ts';
import { eachReported, type Work } from '../../common/work.ts';
import { type Lot, openLot, readSoundtrack, soundtrackSource } from '../lots/index.ts';
import {
  type CachedSound,
  cachedSound,
  joinSounds,
  type Picture,
  type SoundPart,
  soundOfPicture,
} from '../media/index.ts';
import { openShot } from './cut.ts';
import { readFilmTrack } from './record.ts';

/** The film's own track, from its first frame to the track's end. Null where it has none. */
export async function filmTrackSamples(folder: string, work: Work = {}): Promise<CachedSound | null> {
  const track = await readFilmTrack(folder);
  if (!track) return null;
  const seconds = Math.max(track.offset + track.seconds, 1);
  return cachedSound(await soundtrackSource(track, 0, work), seconds, work.signal);
}

/** A lot's soundtrack or else the movie's own sound, for `seconds` from the take's first frame. */
export async function shotSamples(
  lot: Lot,
  picture: Picture | null,
  seconds: number,
  work: Work = {},
): Promise<CachedSound | null> {
  const track = await readSoundtrack(lot);
  const own = picture?.clip.hasSound ? soundOfPicture({ ...picture, role: 'shot' }) : null;
  const source = track ? await soundtrackSource(track, 0, work) : own;
  return source && cachedSound(source, seconds, work.signal);
}

/** The path of a cached WAV that is as long as the film. Null where the film is silent. */
export async function filmSound(
  { folder, fps, frames, shots }: FilmCut,
  within: string | undefined,
  work: Work = {},
): Promise<string | null> {
  const sampleAt = (frame: number): number => Math.round((frame * SAMPLE_RATE) / framesPerSecond(fps));
  const track = await filmTrackSamples(folder, work);
  if (track) return joinSounds([{ sound: track, from: 0, length: sampleAt(frames) }], work.signal);
  const parts: SoundPart[] = [];
  const quietly = { signal: work.signal };
  for (const shot of eachReported(shots, 'Joining the sound', work)) {
    const lot = shot.lot && { ...(await openLot(shot.lot.path)), within };
    const picture = lot && shot.shown.clip ? await openShot(lot, shot.shown.take, quietly) : null;
    parts.push({
      sound: lot && (await shotSamples(lot, picture, secondsReached(shot, fps), quietly)),
      from: Math.round(secondsSkipped(shot) * SAMPLE_RATE),
      length: sampleAt(shot.start + shot.frames) - sampleAt(shot.start),
    });
  }
  return parts.some(({ sound }) => sound) ? joinSounds(parts, work.signal) : null;
}
