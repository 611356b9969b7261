// Marks as PNGs: over their frame, or alone on transparency.
import type { Canvas, SKRSContext2D } from '@napi-rs/canvas';
import { distance, minus, type Point, plus, type Stroke, scaled } from '../../../common/geometry.ts';
import { Refusal } from '../../../common/refusal.ts';
import {
  type Figure,
  type MarkPlace,
  moveFigure,
  PEN_COLOURS,
  PIN_COLOUR,
} from '../../../common/review/critic-marks.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { openFootage } from '../../lots/source/source.ts';
import { openTake, requireShelved } from '../../lots/takes/shelf.ts';
import { type Clip, posterOf } from '../../media/index.ts';

/** As shares of the picture's longer side. */
const LINE_WIDTH = 1 / 200;
const PIN_RADIUS = 1 / 45;
/** Canvases differ on whether a line of no length leaves a dot. */
const DOT = 0.01;

/** The mark over the frame on which it starts. */
export async function paintMark(
  lot: Lot,
  place: MarkPlace,
  height: number = 360,
  work: Work = {},
): Promise<Buffer> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const frame = await loadImage(await posterOf(await clipUnder(lot, place, work), place.frame, height, work));
  const canvas = createCanvas(frame.width, frame.height);
  canvas.getContext('2d').drawImage(frame, 0, 0);
  return withFigure(canvas, place);
}

/** The mark alone, at the size of the take or footage, to lay over it in a drawing program. */
export async function paintOverlay(lot: Lot, place: MarkPlace, work: Work = {}): Promise<Buffer> {
  const { createCanvas } = await import('@napi-rs/canvas');
  const { width, height } = await clipUnder(lot, place, work);
  return withFigure(createCanvas(width, height), place);
}

async function clipUnder(lot: Lot, { take }: MarkPlace, work: Work): Promise<Clip> {
  const opened =
    take === null ? await openFootage(lot, work) : await openTake(lot, await requireShelved(lot, take), work);
  if (opened) return opened.clip;
  throw new Refusal(`${lot.path} has lost its footage. Restore it from a copy of the lot.`);
}

function withFigure(canvas: Canvas, figure: Figure): Promise<Buffer> {
  const { width, height } = canvas;
  const { at, to, sketch = [] } = moveFigure(figure, ([x, y]) => [x * width, y * height]);
  const side = Math.max(width, height);
  const pen = canvas.getContext('2d');
  Object.assign(pen, { lineCap: 'round', lineJoin: 'round', lineWidth: Math.max(2, side * LINE_WIDTH) });
  for (const { colour, points } of sketch) {
    pen.beginPath();
    trace(pen, points as Stroke);
    pen.strokeStyle = PEN_COLOURS[colour];
    pen.stroke();
  }
  if (at) paintPin(pen, at, to, side * PIN_RADIUS);
  return canvas.encode('png');
}

/** It has a white edge, so that it shows on footage as it does on paper. */
function paintPin(pen: SKRSContext2D, at: Point, to: Point | undefined, radius: number): void {
  pen.beginPath();
  pen.arc(...at, radius, 0, 2 * Math.PI);
  if (to) {
    const [x, y] = scaled(minus(at, to), (radius * 0.6) / (distance(at, to) || 1));
    trace(pen, [at, to]);
    trace(pen, [plus(to, [2 * x - y, 2 * y + x]), to, plus(to, [2 * x + y, 2 * y - x])]);
  }
  const { lineWidth } = pen;
  Object.assign(pen, { strokeStyle: 'white', lineWidth: 2 * lineWidth }).stroke();
  Object.assign(pen, { strokeStyle: PIN_COLOUR, lineWidth }).stroke();
}

export function trace(pen: SKRSContext2D, stroke: Stroke): void {
  const [x, y] = stroke[0] as Point;
  pen.moveTo(x - DOT, y);
  for (const point of stroke) pen.lineTo(...point);
}
