import { clamp } from '../../../common/statistics.ts';
import type { StripLayout } from '../../../common/strip.ts';
import { contains, type Direction, firstPass, heldKey, type Range, type Repeat, wrap } from './course.ts';
import { Footage } from './Footage.ts';
import { project } from './project.ts';
import { Store } from './Store.ts';

export const SPEEDS = [0.25, 0.5, 1, 2];
/** Reading ahead waits for a lull, so that it does not hold up the next seek. */
const LULL_MS = 200;
const NEIGHBOURS = [1, -1, 2, -2, 3, -3, 4, 5, 6, 7, 8];

export interface Settings {
  /** 0 while paused. */
  direction: Direction | 0;
  speed: number;
  repeat: Repeat;
  /** The loop's in and out points, where they are set. */
  loop: Range | undefined;
  /** For keys-only playback: the keys of each panel that has any, in order. */
  heldKeys: Map<string, number[]> | undefined;
  /** More frames to have at hand while paused on one. */
  alongside: ((frame: number) => number[]) | undefined;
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
  failed: boolean;
}

/** The playhead and all that moves it. It outlives any one strip. */
export class Playback extends Store<PlaybackState> {
  #footage: Footage | undefined;
  #spell = new AbortController();
  /** Frames sought and not yet shown, oldest first. */
  #sought: number[] = [];
  #lull = 0;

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
      failed: false,
    });
  }

  get whole(): Range {
    return { first: 0, last: (this.#footage?.strip.frames ?? 1) - 1 };
  }

  get range(): Range {
    return this.state.loop ?? this.whole;
  }

  load(src: string, strip: StripLayout, cacheBytes: number): void {
    this.#footage = new Footage(src, strip, cacheBytes, {
      onArrive: () => this.#showSought(),
      onError: () => this.#fail(),
    });
    const { frame, loop } = this.state;
    const { last } = this.whole;
    this.set({ frame: Math.min(frame, last), presented: undefined, failed: false });
    this.change({ loop: loop && loop.last <= last ? loop : undefined });
  }

  unload(): void {
    this.#halt();
    this.#footage?.close();
    this.#footage = undefined;
  }

  /** The whole strip frame from which a panel is now to be cut. Paint it at once; do not keep it. */
  pictureFor(role: string): ImageBitmap | undefined {
    const { presented } = this.state;
    return presented && this.#footage?.cache.get(this.frameFor(role, presented.frame));
  }

  pictureAt(frame: number): ImageBitmap | undefined {
    return this.#footage?.cache.get(frame);
  }

  /** Changes settings and carries on from the playhead, playing or paused. */
  change(settings: Partial<Settings>): void {
    this.#halt();
    const starting = this.state.direction === 0 && Boolean(settings.direction);
    this.set(starting ? { ...settings, dropped: 0 } : settings);
    const { direction, frame } = this.state;
    if (!this.#footage) return;
    if (direction !== 0 && !document.hidden) return void this.#play(this.#footage, direction);
    this.#sought.push(frame);
    this.#footage.want(this.#needs(frame));
    this.#showSought();
  }

  /** Pauses on a frame. */
  seek(target: number): void {
    // With no strip loaded, the frame is kept for the next one.
    const frame = clamp(target, 0, this.#footage ? this.whole.last : Infinity);
    if (frame === this.state.frame && this.state.direction === 0) return;
    this.set({ frame });
    this.change({ direction: 0 });
    if (this.#audible) this.#footage?.sound(frame);
  }

  /** Steps round the loop, so that a cycle can be flipped across its join. */
  step(direction: Direction): void {
    const { frame } = this.state;
    this.seek(wrap(frame + direction, contains(this.range, frame) ? this.range : this.whole));
  }

  get #audible(): boolean {
    return this.#footage?.strip.hasSound === true && !this.state.muted;
  }

  /** The strip frame whose picture a panel shows at a frame. They differ while keys are held. */
  frameFor(role: string, frame: number): number {
    const keys = this.state.heldKeys?.get(role);
    return keys ? heldKey(keys, frame) : frame;
  }

  #needs(frame: number): number[] {
    const { direction, alongside } = this.state;
    const shown = this.#footage?.strip.panels.map(({ role }) => this.frameFor(role, frame)) ?? [];
    return direction === 0 && alongside ? [...shown, ...alongside(frame)] : shown;
  }

  /** A scrub that outruns the decoder still shows the latest frame it can. */
  #showSought(): void {
    const isAtHand = (frame: number): boolean => this.#footage?.cache.has(frame) === true;
    const latest = this.#sought.findLastIndex((frame) => this.#needs(frame).every(isAtHand));
    const frame = this.#sought.splice(0, latest + 1).at(-1);
    if (frame === undefined) return;
    this.set({ presented: { frame, realTime: false, dropped: 0 } });
    if (this.#sought.length > 0) return;
    const around = [0, ...NEIGHBOURS].flatMap((offset) => this.#needs(wrap(frame + offset, this.whole)));
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => this.#footage?.want(around), LULL_MS);
  }

  async #play(footage: Footage, direction: Direction): Promise<void> {
    const { speed, repeat, heldKeys } = this.state;
    const { signal } = this.#spell;
    this.#sought = [];
    try {
      await project(firstPass(this.state.frame, direction, this.range), {
        footage,
        range: this.range,
        repeat,
        speed,
        audible: this.#audible,
        signal,
        needs: (frame) => this.#needs(frame),
        present: (frame, { direction }, dropped) => {
          const presented = { frame, realTime: direction === 1 && speed === 1 && !heldKeys, dropped };
          this.set({ frame, direction, presented, dropped: this.state.dropped + dropped });
        },
      });
      this.set({ frame: this.state.direction === 1 ? this.range.last : this.range.first });
      this.change({ direction: 0 });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof DOMException && error.name === 'NotAllowedError')) return this.#fail();
      // Browsers withhold sound until the page is touched, and a phone that is saving power withholds play.
      this.change(this.#audible ? { muted: true } : { direction: 0 });
    }
  }

  #halt(): void {
    this.#spell.abort();
    this.#spell = new AbortController();
    clearTimeout(this.#lull);
    this.#footage?.halt();
  }

  #fail(): void {
    this.#halt();
    this.set({ failed: true });
  }
}
