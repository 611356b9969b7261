// Marks as PNGs: over their frame, or alone on transparency.

import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Canvas, SKRSContext2D } from '@napi-rs/canvas';
import { distance, minus, type Point, plus, type Stroke, scaled } from '../../common/geometry.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  isSketch,
  type MarkFigure,
  type MarkPosition,
  type MarkView,
  moveFigure,
  PEN_COLOURS,
  PIN_COLOUR,
  sketchFileName,
} from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import { eachReported } from '../../common/work.ts';
import { type Lot, openTakeOrFootage } from '../lots/index.ts';
import { type Clip, posterOf } from '../media/index.ts';
import { exportFile } from '../system/index.ts';

/** As shares of the picture's longer side. */
const LINE_WIDTH = 1 / 200;
const PIN_RADIUS = 1 / 45;
/** Canvases differ on whether a line of no length leaves a dot. */
const DOT = 0.01;

/** The mark over the frame on which it starts. */
export async function paintMark(
  lot: Lot,
  place: MarkPosition,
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
export async function paintOverlay(lot: Lot, place: MarkPosition, work: Work = {}): Promise<Buffer> {
  const { createCanvas } = await import('@napi-rs/canvas');
  const { width, height } = await clipUnder(lot, place, work);
  return withFigure(createCanvas(width, height), place);
}

async function clipUnder(lot: Lot, { take }: MarkPosition, work: Work): Promise<Clip> {
  const clip = await openTakeOrFootage(lot, take, work);
  if (clip) return clip;
  throw new Refusal(`${lot.path} has lost its footage. Restore it from a copy of the lot.`);
}

function withFigure(canvas: Canvas, figure: MarkFigure): Promise<Buffer> {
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

/** Resolves to the path of each, by its mark's id. */
export async function saveSketches(
  lot: Lot,
  marks: MarkView[],
  folder: string,
  work: Work = {},
): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for await (const { id, name, png } of painted(lot, marks, work)) {
    await exportFile(join(folder, name), png);
    paths.set(id, join(folder, name));
  }
  return paths;
}

export async function zipSketches(lot: Lot, marks: MarkView[], work: Work = {}): Promise<Buffer> {
  const zip = new (await import('yazl')).ZipFile();
  for await (const { name, png } of painted(lot, marks, work)) zip.addBuffer(png, name, { compress: false });
  zip.end();
  return buffer(zip.outputStream);
}

async function* painted(
  lot: Lot,
  marks: MarkView[],
  work: Work,
): AsyncGenerator<{ id: string; name: string; png: Buffer }> {
  const sketches = marks.filter(isSketch);
  for (const mark of eachReported(sketches, 'Painting the sketches', work)) {
    yield { id: mark.id, name: sketchFileName(mark), png: await paintOverlay(lot, mark.place, work) };
  }
}
