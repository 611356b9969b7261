// A take's drawings: the animal in graphite over a layout in blue pencil.

import type { Canvas, SKRSContext2D } from '@napi-rs/canvas';
import { distance, type Point, plus } from '../../common/geometry.ts';
import type { FigureLayer } from './figure.ts';
import { contour } from './lines.ts';
import type { Landscape } from './scenery.ts';
import { chance, type LimbJoint, outlinePath, ribbon, type Shape, silhouette } from './shapes.ts';
import { blankCanvas, type StagedFrame } from './stage.ts';

export const SKETCH_PAPER = '#fff';
export const GRAPHITE = '#34323a';
/** These are all too pale to be traced as ink, which leaves the animal's lines alone to be measured. */
const HATCHING = '#b2b0b6';
export const NEAR_BLUE = '#86bde8';
const FAR_BLUE = '#cfe4f5';

interface Lead {
  colour: string;
  width: number;
  wander: number;
}

const FIRST_TRY: Lead = { colour: HATCHING, width: 0.9, wander: 2.2 };
const CLEAN_LINE: Lead = { colour: GRAPHITE, width: 2.3, wander: 0.45 };
const DETAIL: Lead = { colour: GRAPHITE, width: 1.1, wander: 0.25 };

export function paintDoodle(landscape: Landscape, { figure, pan }: StagedFrame, seed: number): Canvas {
  const context = blankCanvas(SKETCH_PAPER);
  context.lineCap = 'round';
  for (const { speed, shapes } of landscape.distance) layOut(context, shapes, pan * speed, FAR_BLUE);
  layOut(context, landscape.ground, pan, FAR_BLUE);
  layOut(context, landscape.marks, pan, NEAR_BLUE);
  context.resetTransform();
  for (const layer of figure) drawLayer(context, layer, seed);
  return context.canvas;
}

function layOut(context: SKRSContext2D, shapes: Shape[], pan: number, colour: string): void {
  context.setTransform(1, 0, 0, 1, pan, 0);
  Object.assign(context, { fillStyle: SKETCH_PAPER, strokeStyle: colour, lineWidth: 1.4, lineJoin: 'round' });
  for (const { outline } of shapes) {
    const path = outlinePath(outline);
    context.fill(path);
    context.stroke(path);
  }
}

function drawLayer(context: SKRSContext2D, { shapes, marks }: FigureLayer, seed: number): void {
  for (const shape of shapes) shade(context, shape);
  context.save();
  context.clip(silhouette(shapes));
  for (const mark of marks) {
    shade(context, mark);
    if (mark.pencil !== 'solid') for (const line of contour([mark])) pencil(context, line, DETAIL, seed);
  }
  context.restore();
  for (const line of contour(shapes)) {
    pencil(context, line, FIRST_TRY, -seed - 1);
    pencil(context, line, CLEAN_LINE, seed);
  }
}

function shade(context: SKRSContext2D, { outline, pencil }: Shape): void {
  const path = outlinePath(outline);
  context.fillStyle = { solid: GRAPHITE, hatched: '#eeedf0', plain: SKETCH_PAPER }[pencil ?? 'plain'];
  context.fill(path);
  if (pencil !== 'hatched') return;
  const [left, top, right, bottom] = path.getBounds();
  context.save();
  context.clip(path);
  context.beginPath();
  for (let x = left; x < right + bottom - top; x += 5) {
    context.moveTo(x, top);
    context.lineTo(x - (bottom - top), bottom);
  }
  Object.assign(context, { strokeStyle: HATCHING, lineWidth: 1 });
  context.stroke();
  context.restore();
}

/** A line that swells, wanders and tapers, a little differently for each seed. */
function pencil(context: SKRSContext2D, line: Point[], { colour, width, wander }: Lead, seed: number): void {
  const phase = 40 * chance(seed, line.length);
  let along = 0;
  const joints = line.map((point, index): LimbJoint => {
    along += distance(line[index - 1] ?? point, point);
    const drift: Point = [wander * Math.sin(along / 13 + phase), wander * Math.sin(along / 17 + 2 * phase)];
    const isEnd = index === 0 || index === line.length - 1;
    const pressure = isEnd ? 0.5 : 1 + 0.2 * Math.sin(along / 19) + 0.1 * Math.sin(along / 4 + phase);
    return [plus(point, drift), (width * pressure) / 2];
  });
  context.fillStyle = colour;
  context.fill(outlinePath(ribbon(joints)));
}
