// What a cut's player is given to play, and where the playhead goes when that changes under it.
import { type CutShot, type FilmCut, secondsReached, shotIndexAt } from '../../../common/film.ts';

export interface Programme extends Pick<FilmCut, 'fps' | 'width' | 'height' | 'sound'> {
  /** At least one. */
  shots: CutShot[];
  /** Where only some shots are played, the frame of the whole film on which each starts, by its id. */
  filmStarts?: Map<string, number>;
}

export function shotAt({ shots }: Programme, frame: number): CutShot {
  return shots[shotIndexAt(shots, frame)] as CutShot;
}

/** The same for as long as the server would open the same pictures and sound for a shot. */
export function streamKey({ fps, sound }: Programme, shot: CutShot): string {
  return JSON.stringify([shot.lot?.key, shot.shown, secondsReached(shot, fps), sound]);
}

/** Whether one would look and sound as the other does. */
export function playsAlike(a: Programme, b: Programme): boolean {
  const played = ({ shots, filmStarts, ...format }: Programme): string =>
    JSON.stringify([
      format,
      shots.map(({ id, lot, shown, trim, frames }) => [
        id,
        lot?.key,
        shown,
        trim,
        frames,
        filmStarts?.get(id),
      ]),
    ]);
  return played(a) === played(b);
}

/** As far into the same shot or, if that has gone, the start of the one that is now in its place. */
export function carriedFrame(from: Programme, to: Programme, frame: number): number {
  const index = shotIndexAt(from.shots, frame);
  const { id, start } = from.shots[index] as CutShot;
  const same = to.shots.find((shot) => shot.id === id);
  if (same) return same.start + Math.min(frame - start, same.frames - 1);
  return (to.shots[index] ?? (to.shots.at(-1) as CutShot)).start;
}
