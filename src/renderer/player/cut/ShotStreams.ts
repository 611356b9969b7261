// A cut's shots are opened only as the playhead nears them, so that a long film starts as soon as a short one.

import type { ShotStream } from '../../../common/film.ts';
import { type CutShot, ownFrameAt } from '../../../common/film.ts';
import { type Programme, streamKey } from './programme.ts';

export type OpenShot = (shot: CutShot, programme: Programme, signal: AbortSignal) => Promise<ShotStream>;

export interface WantedShot {
  programme: Programme;
  shot: CutShot;
}

export class ShotStreams {
  readonly #open: OpenShot;
  readonly #onOpen: () => void;
  readonly #byKey = new Map<string, ShotStream>();
  readonly #byShot = new WeakMap<CutShot, ShotStream>();
  #opening: { key: string; stopping: AbortController } | undefined;

  constructor(open: OpenShot, onOpen: () => void) {
    this.#open = open;
    this.#onOpen = onOpen;
  }

  get({ programme, shot }: WantedShot): ShotStream | undefined {
    const known = this.#byShot.get(shot);
    if (known) return known;
    const whole = this.#byKey.get(streamKey(programme, shot));
    if (whole) this.#byShot.set(shot, trimmed(whole, { programme, shot }));
    return this.#byShot.get(shot);
  }

  /** Opens the first that is not open. One at a time, since a browser has only six connections. */
  want(shots: WantedShot[]): void {
    const next = shots.find((each) => !this.get(each));
    const key = next && streamKey(next.programme, next.shot);
    if (key === this.#opening?.key) return;
    this.#opening?.stopping.abort();
    this.#opening = undefined;
    if (!next || !key) return;
    const stopping = new AbortController();
    this.#opening = { key, stopping };
    void this.#open(next.shot, next.programme, stopping.signal)
      .catch((error: Error) => ({ pictures: null, sound: null, failure: error.message }))
      .then((opened) => {
        if (stopping.signal.aborted) return;
        this.#byKey.set(key, opened);
        this.#opening = undefined;
        this.#onOpen();
      });
  }
}

/** No picture is fetched that the trim leaves out. */
function trimmed(whole: ShotStream, { programme: { fps }, shot }: WantedShot): ShotStream {
  const { pictures } = whole;
  if (!pictures || shot.shown.clip?.cycle) return whole;
  const [start = 0, last = 0] = [shot.start, shot.start + shot.frames - 1].map(
    (frame) => pictures.shown[ownFrameAt(shot, fps, frame)],
  );
  return { ...whole, pictures: { ...pictures, pictures: { start, end: last + 1 } } };
}
