// Where each picture goes in the strip.
import type { Panel } from '../../../common/strip.ts';
import { MIN_HEIGHT, type Size } from '../clip.ts';
import type { Look } from '../ffmpeg/filters.ts';
import type { StripInput } from './input.ts';

export interface PanelBox<Role extends string = string> {
  panel: Panel<Role>;
  look: Look;
  /** The picture's left edge: its panel's, unless a blind panel is wider than it. */
  x: number;
}

export interface Layout<Role extends string = string> extends Size {
  boxes: PanelBox<Role>[];
}

const DEFAULT_HEIGHT = 540;
/** The widest picture that phones decode. */
export const PHONE_WIDTH = 4096;

/** H.264 needs even sizes, so an odd picture has a white line beside it, outside its panel. */
export function layOut<Role extends string>(
  inputs: StripInput<Role>[],
  height: number,
  blind: boolean,
): Layout<Role> {
  const widthOf = ({ clip, crop }: StripInput): number => {
    const shape = crop ?? clip;
    return Math.max(2, Math.round((shape.width * height) / shape.height));
  };
  const widestTake = Math.max(...inputs.filter(({ isSource }) => !isSource).map(widthOf));
  let left = 0;
  const boxes = inputs.map((input) => {
    const { role, crop, flip, hiddenPlanes, isSource } = input;
    const width = widthOf(input);
    const panel = { role, x: left, y: 0, width: blind && !isSource ? widestTake : width, height };
    left += even(panel.width);
    const look = { width, height, crop, flip: flip || undefined, hiddenPlanes };
    return { panel, look, x: panel.x + 2 * Math.floor((panel.width - width) / 4) };
  });
  return { width: left, height: even(height), boxes };
}

/** The default height, or less where the strip would be too wide, by default for a phone. */
export function fittingHeight(inputs: StripInput[], blind: boolean, widest: number = PHONE_WIDTH): number {
  let height = DEFAULT_HEIGHT;
  while (height > MIN_HEIGHT && layOut(inputs, height, blind).width > widest) height -= 2;
  return height;
}

function even(length: number): number {
  return length + (length % 2);
}
