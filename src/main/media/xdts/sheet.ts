// An exposure sheet, and XDTS's words for its parts.
import type { Rate } from '../../../common/rate.ts';

export interface SheetLayer {
  name: string;
  /** The name of the cel on each frame, or null where the layer is empty. */
  cels: (string | null)[];
  keys: number[];
}

export interface Sheet {
  name: string;
  frames: number;
  /** XDTS has no field for it, so Sweatbox ends a sheet's name with it. */
  fps: Rate | null;
  /** From the bottom up. */
  layers: SheetLayer[];
}

export const SIGNATURE = 'exchangeDigitalTimeSheet Save Data';
export const CEL_FIELD = 0;
export const EMPTY = 'SYMBOL_NULL_CELL';
export const KEY = 'OPTION_KEYFRAME';

export function celsOf({ cels }: SheetLayer): string[] {
  return [...new Set(cels)].filter((cel) => cel !== null);
}

/** The frames on which any layer changes, from frame 0. */
export function changesOf({ frames, layers }: Sheet): number[] {
  return Array.from({ length: frames }, (_, frame) => frame).filter((frame) =>
    layers.some(({ cels }) => cels[frame] !== cels[frame - 1]),
  );
}

export function keysOf({ layers }: Sheet): number[] {
  return [...new Set(layers.flatMap(({ keys }) => keys))].sort((a, b) => a - b);
}
