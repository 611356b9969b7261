import type { Reference } from '../../../common/formats/source.ts';
import type { Grey } from '../../media/pictures/grey.ts';

/** One frame of a clip, small and grey. */
export interface Glimpse extends Grey {
  frame: number;
}

/** Some frames of a take and of its footage, in order and all of one height. Their number has a limit. */
export interface Glimpses {
  /** Null where nobody has said, and the lot has no masks. */
  reference: Reference | null;
  take: Glimpse[];
  /** For each of those, the footage's frame that plays with it, if any does. */
  opposite: (number | undefined)[];
  /** As it is trimmed, cropped and flipped, from somewhat before the take starts until after it ends. */
  footage: Glimpse[];
  /** The footage's rate, and its own number for its frame 0. */
  filmed: { fps: number; firstNumber: number };
  /** Pairs of those, a moment apart, from while the take plays. */
  moments: [Glimpse, Glimpse][];
}
