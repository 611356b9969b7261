// A critic's pictures: one blind strip in a <video>, which any browser plays over any link.
import { framesPerSecond } from '../../../common/rate.ts';
import { clamp } from '../../../common/statistics.ts';
import type { Rect, StripLayout } from '../../../common/strip.ts';
import { frameOf, type Pass, upcoming } from './course.ts';
import type { Display, Feed, FeedEvents, Need, PanelPicture, ScreenMoment, StillListener } from './feed.ts';
import { BYTES_PER_PIXEL, MEBIBYTE, PictureCache } from './PictureCache.ts';
import { fetchParts } from './parts.ts';
import { nextRefresh, type PassRun, playByClock, until } from './play.ts';
import { Sound } from './Sound.ts';
import { type FrameListener, StripVideo } from './StripVideo.ts';

type UrlOf = ((frame: number) => string) | undefined;

/** A critic may be on a phone. */
const CACHE_BYTES = 128 * MEBIBYTE;
const FEWEST_CACHED = 16;
/** Five seconds at 24 fps. Past this, a longer shot takes no more memory. */
const MOST_CACHED = 128;
/** Seeks can fill a few gaps in the cache while it plays, but cannot keep up with more. */
const MOST_MISSING_SHARE = 0.2;

/** One video seeks, to fill a cache. Another runs at speed, with the sound. */
export class StripFeed implements Feed {
  readonly layout: StripLayout;
  /** Every frame is one size, so this one's budget is in frames. */
  readonly #cache: PictureCache<number, { bitmap: ImageBitmap }>;
  readonly #seeker: StripVideo;
  readonly #runner: StripVideo;
  readonly #sound: Sound;
  readonly #closeUp: CloseUp;
  readonly #onArrive: () => void;
  #wanted: number[] = [];
  #isSeeking = false;
  #pausedOn: number | undefined;
  #isZoomed = false;

  constructor(src: string, closeUpUrl: UrlOf, layout: StripLayout, events: FeedEvents) {
    const width = Math.max(...layout.panels.map((panel) => panel.x + panel.width));
    const height = Math.max(...layout.panels.map((panel) => panel.y + panel.height));
    const affordable = Math.floor(CACHE_BYTES / (width * height * BYTES_PER_PIXEL));
    this.layout = layout;
    this.#cache = new PictureCache(clamp(affordable, FEWEST_CACHED, MOST_CACHED));
    this.#onArrive = events.onArrive;
    this.#seeker = new StripVideo(src, layout);
    this.#runner = new StripVideo(src, layout);
    this.#sound = new Sound(this.#runner.video, framesPerSecond(layout.fps));
    this.#closeUp = new CloseUp(closeUpUrl, events.onArrive);
    for (const { video } of [this.#seeker, this.#runner]) video.addEventListener('error', events.onError);
  }

  get({ role, frame }: Need, isPaused: boolean): PanelPicture | undefined {
    const index = this.layout.panels.findIndex((panel) => panel.role === role);
    const close = isPaused ? this.#closeUp.get(frame, index) : undefined;
    if (close)
      return { ...cut(close, { x: 0, y: 0, width: close.width, height: close.height }), isProxy: false };
    const whole = this.#cache.get(frame);
    return whole && cut(whole.bitmap, this.layout.panels[index] as Rect);
  }

  want(moments: ScreenMoment[]): void {
    this.#wanted = [...new Set(moments.flat().map(({ frame }) => frame))].slice(0, this.#cache.budget / 2);
    this.#cache.keep(this.#wanted);
    if (!this.#isSeeking) void this.#fetchWanted();
  }

  wantExact([now]: ScreenMoment[]): void {
    this.#pausedOn = now?.[0]?.frame;
    this.#askForCloseUp();
  }

  setDisplay({ isZoomed }: Display): void {
    this.#isZoomed = isZoomed;
    this.#askForCloseUp();
  }

  play(run: PassRun): Promise<number> {
    const { pass, audible } = run;
    const runs = pass.direction === 1 && pass.length > 1 && (audible || !this.#isMostlyCached(pass));
    return runs ? this.#runVideo(run) : playByClock(run, this);
  }

  sound(frame: number): void {
    this.halt();
    this.#sound.playUnder(frame);
  }

  halt(): void {
    this.#sound.stop();
    this.#runner.stop();
  }

  close(): void {
    this.#wanted = [];
    this.#seeker.close();
    this.#runner.close();
    this.#closeUp.drop();
    this.#cache.clear();
  }

  /** A close-up is megabytes, which only a critic who has zoomed in has any use for. */
  #askForCloseUp(): void {
    if (this.#isZoomed && this.#pausedOn !== undefined) this.#closeUp.want(this.#pausedOn);
  }

  async #fetchWanted(): Promise<void> {
    const frame = this.#wanted.find((wanted) => !this.#cache.has(wanted));
    if (frame === undefined) return;
    this.#isSeeking = true;
    this.#put(frame, await this.#seeker.seek(frame));
    this.#onArrive();
    this.#isSeeking = false;
    void this.#fetchWanted();
  }

  #put(frame: number, bitmap: ImageBitmap): void {
    this.#cache.put(frame, { bitmap }, 1);
  }

  #isMostlyCached(pass: Pass): boolean {
    if (pass.length > this.#cache.budget) return false;
    const missing = upcoming(pass, 0, pass.length, undefined).filter((frame) => !this.#cache.has(frame));
    return missing.length <= Math.max(1, pass.length * MOST_MISSING_SHARE);
  }

  /** Lets the browser run the video: forward only, but at any length, and with its sound in sync. */
  async #runVideo({ pass, start, frameMs, speed, audible, signal, show }: PassRun): Promise<number> {
    const runner = this.#runner;
    Object.assign(runner.video, { muted: !audible, playbackRate: speed });
    this.want([]);
    this.#put(pass.from, await runner.seek(pass.from));
    await until(start, signal);
    show(0);

    await new Promise<void>((resolve, reject) => {
      let shown = 0;
      const onFrame: FrameListener = (frame, copy) => {
        const index = frame - pass.from;
        if (index <= shown) return;
        if (index < pass.length) {
          if (!this.#cache.has(frame)) this.#put(frame, copy());
          shown = index;
          show(index);
        }
        if (frame >= frameOf(pass, pass.length - 1)) resolve();
      };
      // The last frame may be among those that a slow machine drops.
      runner.video.onended = () => void nextRefresh().then(() => resolve());
      runner.play(onFrame).catch(reject);
    });
    signal.throwIfAborted();
    runner.stop();
    return performance.now() + frameMs;
  }
}

/** One frame's panels without loss. They go on screen all together or not at all, so that neither side looks better. */
class CloseUp {
  readonly #urlOf: UrlOf;
  readonly #onArrive: () => void;
  #frame: number | undefined;
  #panels: ImageBitmap[] = [];
  #fetching = new AbortController();

  constructor(urlOf: UrlOf, onArrive: () => void) {
    this.#urlOf = urlOf;
    this.#onArrive = onArrive;
  }

  get(frame: number, panel: number): ImageBitmap | undefined {
    return frame === this.#frame ? this.#panels[panel] : undefined;
  }

  want(frame: number): void {
    if (!this.#urlOf || frame === this.#frame) return;
    this.drop();
    this.#frame = frame;
    this.#fetch(this.#urlOf(frame), this.#fetching.signal).catch(() => {
      // The strip's own picture stays up, labelled as a proxy.
    });
  }

  drop(): void {
    this.#fetching.abort();
    this.#fetching = new AbortController();
    for (const bitmap of this.#panels.splice(0)) bitmap.close();
  }

  async #fetch(url: string, signal: AbortSignal): Promise<void> {
    const panels: ImageBitmap[] = [];
    for await (const part of fetchParts(url, signal)) panels.push(await createImageBitmap(new Blob([part])));
    signal.throwIfAborted();
    this.#panels = panels;
    this.#onArrive();
  }
}

function cut(bitmap: ImageBitmap, rect: Rect): PanelPicture {
  return { bitmap, rect, flip: false, hasAlpha: false, isProxy: true };
}

/** Lends each picture in turn, from a decoder of its own. Returns a function that stops it. */
export function stripStills(
  src: string,
  layout: StripLayout,
  needs: Need[],
  use: StillListener,
  onError?: () => void,
): () => void {
  const video = new StripVideo(src, layout);
  video.video.onerror = onError ?? null;
  void (async () => {
    for (const [index, { role, frame }] of needs.entries()) {
      const bitmap = await video.seek(frame);
      use(cut(bitmap, layout.panels.find((panel) => panel.role === role) as Rect), index);
      bitmap.close();
    }
    video.close();
  })();
  return () => video.close();
}
