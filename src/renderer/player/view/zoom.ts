import { clamp } from '../../../common/statistics.ts';
import type { Rect } from '../../../common/strip.ts';

export interface ScreenSize {
  width: number;
  height: number;
}

export interface ScreenPoint {
  x: number;
  y: number;
}

/** `x` and `y` name the point of the picture at the middle of the screen, from 0 to 1, so panels can share it. */
export interface Zoom extends ScreenPoint {
  /** 1 fits the picture to its screen. */
  scale: number;
  /** Asks for one pixel of the picture to each of the screen's. The stage keeps `scale` at that. */
  isActualSize?: boolean;
}

export const FIT: Zoom = { scale: 1, x: 0.5, y: 0.5 };
const CLOSEST = 128;

/** Where a picture lands on a screen. */
export function pictureRect(picture: ScreenSize, screen: ScreenSize, { scale, x, y }: Zoom): Rect {
  const factor = scale * Math.min(screen.width / picture.width, screen.height / picture.height);
  const width = picture.width * factor;
  const height = picture.height * factor;
  return { x: screen.width / 2 - x * width, y: screen.height / 2 - y * height, width, height };
}

/** Moves the picture by a share of its own size, though never so far as to leave the fitted area bare. */
export function panned(zoom: Zoom, by: ScreenPoint): Zoom {
  const margin = 0.5 / Math.max(1, zoom.scale);
  return {
    ...zoom,
    x: clamp(zoom.x - by.x, margin, 1 - margin),
    y: clamp(zoom.y - by.y, margin, 1 - margin),
  };
}

/** The scale at which a picture has one pixel to each of a screen's. */
export function actualScale(picture: ScreenSize, screen: ScreenSize): number {
  return Math.max(picture.width / screen.width, picture.height / screen.height);
}

/** Zooms so that the point `about` of the picture stays where it is. */
export function zoomed(zoom: Zoom, factor: number, about: ScreenPoint = zoom): Zoom {
  const scale = clamp(zoom.scale * factor, Math.min(1, zoom.scale), CLOSEST);
  const pull = zoom.scale / scale - 1;
  return panned(
    { x: zoom.x, y: zoom.y, scale },
    { x: (about.x - zoom.x) * pull, y: (about.y - zoom.y) * pull },
  );
}
