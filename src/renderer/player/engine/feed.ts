// Where the player's pictures come from. The studio has a stream for each take; a critic has one strip.
import type { Rect, StripLayout } from '../../../common/strip.ts';
import type { PassRun } from './play.ts';

/** A panel's picture at one frame of the timeline. */
export interface Need {
  role: string;
  frame: number;
}

/** The pictures that go on screen together. */
export type ScreenMoment = Need[];

/** It is only lent: paint it at once, and do not keep it. */
export interface PanelPicture {
  bitmap: ImageBitmap;
  /** The part of the bitmap that the panel shows. */
  rect: Rect;
  /** Where it lies in a panel of another shape, in shares of that. The rest is black. */
  inset?: Rect;
  flip: boolean;
  hasAlpha: boolean;
  /** Whether it is smaller than the original, or compressed. */
  isProxy: boolean;
  /** The original's own values where it has transparency, which a bitmap rounds. */
  straight?: ImageData;
}

/** How the panels are being drawn, which decides what is worth fetching. */
export interface Display {
  /** Each panel's height at the present zoom, in the screen's own pixels. */
  heights: Record<string, number>;
  /** Whether anything but white is to be seen through transparency. */
  keepsAlpha: boolean;
  isZoomed: boolean;
}

export interface FeedEvents {
  onArrive: () => void;
  onError: (reason?: unknown) => void;
}

export interface Feed {
  readonly layout: StripLayout;
  /** While paused, the best that is at hand. While playing, always what is streamed, so that sharpness does not flicker. */
  get(need: Need, isPaused: boolean): PanelPicture | undefined;
  /** Fetches proxies, in this order, in place of those wanted before. */
  want(moments: ScreenMoment[], isPaused: boolean): void;
  /** The same for the pictures without loss. */
  wantExact(moments: ScreenMoment[]): void;
  setDisplay(display: Display): void;
  /** Resolves with the time at which the exposure of the pass's last frame ends. */
  play(run: PassRun): Promise<number>;
  /** Plays the sound under one frame. */
  sound(frame: number): void;
  halt(): void;
  close(): void;
}

/** Is lent one of a list of pictures, and told its place in the list. */
export type StillListener = (picture: PanelPicture, index: number) => void;
