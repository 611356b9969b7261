import { Refusal } from '../../../common/refusal.ts';
import { clamp } from '../../../common/statistics.ts';
import { contains, type Direction, firstPass, heldKey, type Range, type Repeat, wrap } from './course.ts';
import type { Display, Feed, FeedEvents, Need, PanelPicture, ScreenMoment } from './feed.ts';
import { playPasses } from './play.ts';
import { Store } from './Store.ts';

export const SPEEDS = [0.25, 0.5, 1, 2];
/** Reading ahead waits for a lull, so that it does not hold up the next seek. */
const LULL_MS = 200;
const NEIGHBOURS = [1, -1, 2, -2, 3, -3, 4, 5, 6, 7, 8];
const EXACT_NEIGHBOURS = 7;
/** Seeks that follow each other sooner are a scrub, which would start a decoder for each original in vain. */
const SCRUB_MS = 100;
/** The first picture comes sooner if its proxy has the machine to itself, unless the proxy is slow to come. */
const HEAD_START_MS = 500;
const LOST = 'The pictures could not be loaded. The connection was lost, or this browser cannot play them.';

export interface Settings {
  /** 0 while paused. */
  direction: Direction | 0;
  speed: number;
  repeat: Repeat;
  /** The loop's in and out points, where they are set. */
  loop: Range | undefined;
  /** For keys-only playback: the keys of each panel that has any, in order. */
  heldKeys: Map<string, number[]> | undefined;
  /** More pictures to have at hand while paused on a frame. */
  alongside: ((frame: number) => Need[]) | undefined;
  muted: boolean;
}

/** A frame going on screen. */
export interface Presentation {
  frame: number;
  realTime: boolean;
  dropped: number;
}

export interface PlaybackState extends Settings {
  /** The playhead. The picture follows as soon as it is decoded. */
  frame: number;
  presented: Presentation | undefined;
  /** Since play was last pressed. */
  dropped: number;
  /** Whether playback has stopped for pictures that are still being made. */
  isWaiting: boolean;
  /** Counts the pictures that have come while paused, any of which may be better than one on screen. */
  arrivals: number;
  /** Why there are no pictures. */
  failure: string | undefined;
}

/** The playhead and all that moves it. It outlives any one feed. */
export class Playback extends Store<PlaybackState> {
  #feed: Feed | undefined;
  #display: Display | undefined;
  #playing = new AbortController();
  /** Frames sought and not yet shown, oldest first. */
  #sought: number[] = [];
  #lull = 0;
  #exactDue = 0;
  #soughtAt = -Infinity;

  constructor(autoPlay: boolean) {
    super({
      direction: autoPlay ? 1 : 0,
      speed: 1,
      repeat: 'loop',
      loop: undefined,
      heldKeys: undefined,
      alongside: undefined,
      muted: false,
      frame: 0,
      presented: undefined,
      dropped: 0,
      isWaiting: false,
      arrivals: 0,
      failure: undefined,
    });
  }

  get whole(): Range {
    return { first: 0, last: (this.#feed?.layout.frames ?? 1) - 1 };
  }

  get range(): Range {
    return this.state.loop ?? this.whole;
  }

  load(open: (events: FeedEvents) => Feed): void {
    this.#feed = open({ onArrive: () => this.#arrived(), onError: (reason) => this.#fail(reason) });
    if (this.#display) this.#feed.setDisplay(this.#display);
    const { frame, loop } = this.state;
    const { last } = this.whole;
    this.#sought = [];
    this.set({ frame: Math.min(frame, last), presented: undefined, failure: undefined });
    this.change({ loop: loop && loop.last <= last ? loop : undefined });
  }

  unload(): void {
    this.#halt();
    this.#feed?.close();
    this.#feed = undefined;
  }

  setDisplay(display: Display): void {
    if (JSON.stringify(display) === JSON.stringify(this.#display)) return;
    this.#display = display;
    this.#feed?.setDisplay(display);
  }

  /** What a panel is to show now. */
  pictureFor(role: string): PanelPicture | undefined {
    const { presented } = this.state;
    return presented && this.pictureAt({ role, frame: this.frameFor(role, presented.frame) });
  }

  pictureAt(need: Need): PanelPicture | undefined {
    return this.#hasPanel(need) ? this.#feed?.get(need, this.state.direction === 0) : undefined;
  }

  /** Changes settings and carries on from the playhead, playing or paused. */
  change(settings: Partial<Settings>): void {
    this.#halt();
    const starting = this.state.direction === 0 && Boolean(settings.direction);
    this.set({ ...settings, isWaiting: false, ...(starting && { dropped: 0 }) });
    const { direction, frame } = this.state;
    const feed = this.#feed;
    if (!feed) return;
    if (direction !== 0 && !document.hidden) return void this.#play(feed, direction);
    this.#sought.push(frame);
    const moments = [this.#momentAt(frame)];
    feed.want(moments, direction === 0);
    const isScrub = performance.now() - this.#soughtAt < SCRUB_MS;
    const wait = isScrub ? SCRUB_MS : this.state.presented ? 0 : HEAD_START_MS;
    if (direction === 0 && wait > 0) this.#exactDue = setTimeout(() => feed.wantExact(moments), wait);
    else if (direction === 0) feed.wantExact(moments);
    this.#showSought();
  }

  /** Pauses on a frame. */
  seek(target: number): void {
    // With nothing loaded, the frame is kept for the next feed.
    const frame = clamp(target, 0, this.#feed ? this.whole.last : Infinity);
    if (frame === this.state.frame && this.state.direction === 0) return;
    this.set({ frame });
    this.change({ direction: 0 });
    this.#soughtAt = performance.now();
    if (this.#audible) this.#feed?.sound(frame);
  }

  /** Steps round the loop, so that a cycle can be flipped across its join. */
  step(direction: Direction): void {
    const { frame } = this.state;
    this.seek(wrap(frame + direction, contains(this.range, frame) ? this.range : this.whole));
  }

  get #audible(): boolean {
    return this.#feed?.layout.hasSound === true && !this.state.muted;
  }

  /** The frame whose picture a panel shows at a frame. They differ while keys are held. */
  frameFor(role: string, frame: number): number {
    const keys = this.state.heldKeys?.get(role);
    return keys ? heldKey(keys, frame) : frame;
  }

  #momentAt(frame: number): ScreenMoment {
    const { direction, alongside } = this.state;
    const shown =
      this.#feed?.layout.panels.map(({ role }) => ({ role, frame: this.frameFor(role, frame) })) ?? [];
    return direction === 0 && alongside
      ? [...shown, ...alongside(frame).filter((need) => this.#hasPanel(need))]
      : shown;
  }

  /** While other takes are being chosen, the page is a step ahead of the feed, or behind it. */
  #hasPanel({ role }: Need): boolean {
    return this.#feed?.layout.panels.some((panel) => panel.role === role) === true;
  }

  #arrived(): void {
    this.#showSought();
    if (this.state.direction === 0) this.set({ arrivals: this.state.arrivals + 1 });
  }

  /** A scrub that outruns the decoder still shows the latest frame it can. */
  #showSought(): void {
    const latest = this.#sought.findLastIndex((frame) =>
      this.#momentAt(frame).every((need) => this.pictureAt(need)),
    );
    const frame = this.#sought.splice(0, latest + 1).at(-1);
    if (frame === undefined) return;
    this.set({ presented: { frame, realTime: false, dropped: 0 } });
    if (this.#sought.length > 0 || this.state.direction !== 0) return;
    const around = [0, ...NEIGHBOURS].map((offset) => this.#momentAt(wrap(frame + offset, this.whole)));
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => {
      clearTimeout(this.#exactDue);
      this.#feed?.want(around, true);
      this.#feed?.wantExact(around.slice(0, 1 + EXACT_NEIGHBOURS));
    }, LULL_MS);
  }

  async #play(feed: Feed, direction: Direction): Promise<void> {
    const { speed, repeat, heldKeys } = this.state;
    const { signal } = this.#playing;
    this.#sought = [];
    feed.wantExact([]);
    try {
      await playPasses(firstPass(this.state.frame, direction, this.range), {
        feed,
        range: this.range,
        repeat,
        speed,
        audible: this.#audible,
        signal,
        momentAt: (frame) => this.#momentAt(frame),
        onWait: (isWaiting) => {
          if (isWaiting !== this.state.isWaiting) this.set({ isWaiting });
        },
        present: (frame, { direction }, dropped) => {
          const presented = { frame, realTime: direction === 1 && speed === 1 && !heldKeys, dropped };
          this.set({ frame, direction, presented, dropped: this.state.dropped + dropped });
        },
      });
      this.set({ frame: this.state.direction === 1 ? this.range.last : this.range.first });
      this.change({ direction: 0 });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof DOMException && error.name === 'NotAllowedError')) return this.#fail(error);
      // Browsers withhold sound until the page is touched, and a phone that is saving power withholds play.
      this.change(this.#audible ? { muted: true } : { direction: 0 });
    }
  }

  #halt(): void {
    this.#playing.abort();
    this.#playing = new AbortController();
    clearTimeout(this.#lull);
    clearTimeout(this.#exactDue);
    this.#feed?.halt();
  }

  #fail(reason: unknown): void {
    this.#halt();
    this.set({ failure: reason instanceof Refusal ? reason.message : LOST });
  }
}
