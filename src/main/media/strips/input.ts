import { Refusal } from '../../../common/refusal.ts';
import type { Rect } from '../../../common/strip.ts';
import type { Clip, Span } from '../clip.ts';

/** One panel of a strip. Frames here are the clip's own, counted from 0. */
export interface StripInput<Role extends string = string> {
  role: Role;
  /** What warnings call it. It is never written into the strip. */
  name: string;
  clip: Clip;
  /** A source follows the takes' rate. */
  isSource?: boolean;
  /** Repeat to fill the strip, instead of holding the last frame. */
  cycle?: boolean;
  /** Frames by which it starts late; if negative, its first frames fall before the strip. */
  offset?: number;
  trim?: Span;
  /** In the clip's pixels, before any flip. */
  crop?: Rect;
  flip?: boolean;
  /** The clip's own keys, unless given. */
  keys?: number[];
  /** The ids of a vector shot's planes that are not to be painted. */
  hiddenPlanes?: string[];
}

export type Picture = Omit<StripInput<string>, 'role'>;

export function usedFrames({ clip, trim }: StripInput): Span {
  return trim ?? { start: 0, end: clip.frames };
}

export function checkInput(input: StripInput): void {
  const { name, clip, crop, cycle, offset = 0 } = input;
  const { start, end } = usedFrames(input);
  if (!(start >= 0 && start < end && end <= clip.frames)) {
    throw new Refusal(
      `${name} cannot be trimmed to ${start}:${end}. Give a start before the end, within 0:${clip.frames}.`,
    );
  }
  if (!cycle && offset <= start - end) {
    throw new Refusal(`A slide of ${offset} frames leaves nothing of ${name} to show. Slide it less.`);
  }
  if (!crop) return;
  const { x, y, width, height } = crop;
  if (!(Math.min(x, y, width - 2, height - 2) >= 0 && x + width <= clip.width && y + height <= clip.height)) {
    throw new Refusal(
      `${name} cannot be cropped to ${width}×${height} at ${x},${y}. ` +
        `Keep the crop within its ${clip.width}×${clip.height}, and at least 2 pixels each way.`,
    );
  }
}
