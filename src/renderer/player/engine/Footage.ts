import { framesPerSecond } from '../../../common/rate.ts';
import { clamp } from '../../../common/statistics.ts';
import type { StripLayout } from '../../../common/strip.ts';
import { StripVideo } from './StripVideo.ts';

/** Enough for every panel's key, its onion skins and the frames just ahead. */
const FEWEST_CACHED = 16;
/** Five seconds at 24 fps. Past this, a longer shot takes no more memory. */
const MOST_CACHED = 128;
const BYTES_PER_PIXEL = 4;
const SHORTEST_SOUND_MS = 80;

interface FootageEvents {
  onArrive: () => void;
  onError: () => void;
}

/** One strip's frames: a cache, a reel that seeks to fill it, and a reel that runs at speed, with sound. */
export class Footage {
  readonly strip: StripLayout;
  readonly cache: FrameCache;
  readonly runner: StripVideo;
  readonly #seeker: StripVideo;
  readonly #onArrive: () => void;
  #wanted: number[] = [];
  #seeking = false;
  #soundTimer = 0;

  constructor(src: string, strip: StripLayout, cacheBytes: number, { onArrive, onError }: FootageEvents) {
    const width = Math.max(...strip.panels.map((panel) => panel.x + panel.width));
    const height = Math.max(...strip.panels.map((panel) => panel.y + panel.height));
    const affordable = Math.floor(cacheBytes / (width * height * BYTES_PER_PIXEL));
    this.strip = strip;
    this.cache = new FrameCache(clamp(affordable, FEWEST_CACHED, MOST_CACHED));
    this.#onArrive = onArrive;
    this.#seeker = new StripVideo(src, strip);
    this.runner = new StripVideo(src, strip);
    for (const { video } of [this.#seeker, this.runner]) video.addEventListener('error', onError);
  }

  /** Fetches these frames, in this order, in place of those wanted before. */
  want(frames: number[]): void {
    // Wanting more than the cache holds would evict the first to fetch the last, for ever.
    this.#wanted = [...new Set(frames)].slice(0, this.cache.capacity / 2);
    for (const frame of this.#wanted) this.cache.get(frame);
    if (!this.#seeking) void this.#fetchWanted();
  }

  /** Plays the sound under one frame, for long enough to make it out. */
  sound(frame: number): void {
    const { video } = this.runner;
    const fps = framesPerSecond(this.strip.fps);
    this.halt();
    Object.assign(video, { muted: false, playbackRate: 1, currentTime: frame / fps });
    video.play().then(
      () => {
        this.#soundTimer = setTimeout(() => video.pause(), Math.max(SHORTEST_SOUND_MS, 1000 / fps));
      },
      () => {
        // The next step cut this one short.
      },
    );
  }

  halt(): void {
    clearTimeout(this.#soundTimer);
    this.runner.stop();
  }

  close(): void {
    this.#wanted = [];
    this.#seeker.close();
    this.runner.close();
    this.cache.clear();
  }

  async #fetchWanted(): Promise<void> {
    const frame = this.#wanted.find((wanted) => !this.cache.has(wanted));
    if (frame === undefined) return;
    this.#seeking = true;
    this.cache.put(frame, await this.#seeker.seek(frame));
    this.#onArrive();
    this.#seeking = false;
    void this.#fetchWanted();
  }
}

/** Decoded frames. When it is full, the one that was used longest ago makes room. */
export class FrameCache {
  readonly capacity: number;
  readonly #pictures = new Map<number, ImageBitmap>();

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  has(frame: number): boolean {
    return this.#pictures.has(frame);
  }

  /** Counts as a use. The picture is only lent: a later `put` may close it. */
  get(frame: number): ImageBitmap | undefined {
    const picture = this.#pictures.get(frame);
    if (!picture) return undefined;
    this.#pictures.delete(frame);
    this.#pictures.set(frame, picture);
    return picture;
  }

  put(frame: number, picture: ImageBitmap): void {
    this.#evict(frame);
    this.#pictures.set(frame, picture);
    const [oldest = frame] = this.#pictures.keys();
    if (this.#pictures.size > this.capacity) this.#evict(oldest);
  }

  clear(): void {
    for (const frame of this.#pictures.keys()) this.#evict(frame);
  }

  #evict(frame: number): void {
    this.#pictures.get(frame)?.close();
    this.#pictures.delete(frame);
  }
}

/** Lends each frame's picture in turn, from a decoder of its own. Returns a function that stops it. */
export function fetchStills(
  src: string,
  strip: StripLayout,
  frames: number[],
  use: (picture: ImageBitmap, index: number) => void,
  onError?: () => void,
): () => void {
  const reel = new StripVideo(src, strip);
  reel.video.onerror = onError ?? null;
  void (async () => {
    for (const [index, frame] of frames.entries()) {
      const picture = await reel.seek(frame);
      use(picture, index);
      picture.close();
    }
    reel.close();
  })();
  return () => reel.close();
}
