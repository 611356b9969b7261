// Exposure, single channels and what lies behind transparency. Safari's canvas has no filters, so they work on pixels.
import type { Rect } from '../../../common/strip.ts';
import type { PanelPicture } from '../engine/feed.ts';
import { type Adjustments, CHANNELS } from './view.ts';
import type { ScreenPoint } from './zoom.ts';

export const MOST_STOPS = 6;
export const STOP_STEP = 0.5;

const FLAT = { white: '#fff', grey: '#808080', black: '#000' };
const CHECK = { side: 8, light: '#ccc', dark: '#999' };

/** Changes RGBA pixels with straight alpha. A single channel is shown as grey; alpha, once it is laid over black. */
export function adjust(pixels: Uint8ClampedArray, { stops, channel }: Adjustments): void {
  if (channel === 'alpha') {
    for (let at = 0; at < pixels.length; at += 4) pixels[at] = pixels[at + 1] = pixels[at + 2] = 255;
    return;
  }
  const curve = Uint8ClampedArray.from({ length: 256 }, (_, value) => exposed(value, stops));
  const only = CHANNELS.indexOf(channel) - 1;
  const [red, green, blue] = only < 0 ? [0, 1, 2] : [only, only, only];
  for (let at = 0; at < pixels.length; at += 4) {
    const r = curve[pixels[at + red] as number] as number;
    const g = curve[pixels[at + green] as number] as number;
    pixels[at + 2] = curve[pixels[at + blue] as number] as number;
    pixels[at + 1] = g;
    pixels[at] = r;
  }
}

/** Exposure multiplies light, so the sRGB curve is undone first and applied again after. */
function exposed(value: number, stops: number): number {
  const signal = value / 255;
  const light = 2 ** stops * (signal <= 0.04045 ? signal / 12.92 : ((signal + 0.055) / 1.055) ** 2.4);
  return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
}

/** Fills in behind whatever is already there. */
export function fillBackdrop(context: CanvasRenderingContext2D, area: Rect, adjustments: Adjustments): void {
  const backdrop = adjustments.channel === 'alpha' ? 'black' : adjustments.backdrop;
  context.save();
  context.globalCompositeOperation = 'destination-over';
  context.fillStyle = backdrop === 'checkerboard' ? checkerboard(context) : FLAT[backdrop];
  context.fillRect(area.x, area.y, area.width, area.height);
  context.restore();
}

function checkerboard(context: CanvasRenderingContext2D): CanvasPattern {
  const side = Math.round(CHECK.side * devicePixelRatio);
  const tile = newContext(2 * side);
  tile.fillStyle = CHECK.light;
  tile.fillRect(0, 0, 2 * side, 2 * side);
  tile.fillStyle = CHECK.dark;
  for (const corner of [0, side]) tile.fillRect(corner, corner, side, side);
  return context.createPattern(tile.canvas, 'repeat') as CanvasPattern;
}

export interface Sample extends ScreenPoint {
  /** Red, green and blue, then alpha if the picture has any. */
  values: number[];
}

/** The pixel at a point of a panel, given in shares of its size, and where that is in the original. */
export function sampleAt({ bitmap, rect, flip, straight }: PanelPicture, at: ScreenPoint): Sample {
  const across = Math.floor(at.x * rect.width);
  const x = rect.x + (flip ? rect.width - 1 - across : across);
  const y = rect.y + Math.floor(at.y * rect.height);
  if (straight) {
    const start = 4 * (y * straight.width + x);
    return { x, y, values: [...straight.data.subarray(start, start + 4)] };
  }
  const dot = newContext(1);
  dot.drawImage(bitmap, -x, -y);
  return { x, y, values: [...dot.getImageData(0, 0, 1, 1).data.subarray(0, 3)] };
}

export function newContext(side: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  return canvas.getContext('2d') as CanvasRenderingContext2D;
}
