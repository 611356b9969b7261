// The "footage" and its masks.
import { type Canvas, createCanvas, Path2D, type SKRSContext2D } from '@napi-rs/canvas';
import type { Figure, FigureLayer } from './figure.ts';
import type { Landscape } from './scenery.ts';
import { outlinePath, type Shape, silhouette } from './shapes.ts';
import { blankCanvas, GROUND, HEIGHT, type StagedFrame, WIDTH } from './stage.ts';

/** Shade is soft, so it is worked out this many times smaller. */
const SHADE_SCALE = 4;

/** The word "synthetic" as pen strokes, since a machine may have no fonts. */
const LETTERING =
  'M5 1C0-2-2 3 2.5 3.5S5 9 0 6.2 M8 0l3 7M14 0l-4 10h-2 M17 0v7M17 3c0-4 5-4 5 0v4 ' +
  'M26-2v7q0 2 3 2M24.5 0h4.5 M32-3v10M32 3c0-4 5-4 5 0v4 M40 3.5h5.5C45.5-1 40-1 40 3.5S44 7 45 6.3 ' +
  'M49-2v7q0 2 3 2M47.5 0h4.5 M55 0v7M55-3v.2 M63 .8C57-3 56 10 63 6.2';

export function paintFootage(landscape: Landscape, { figure, pan }: StagedFrame): Canvas {
  const context = blankCanvas(landscape.sky[1]);
  paintSky(context, landscape);
  const planes = [...landscape.distance, { speed: 1, shapes: [...landscape.ground, ...landscape.marks] }];
  for (const { speed, shapes } of planes) {
    context.setTransform(1, 0, 0, 1, pan * speed, 0);
    fill(context, shapes);
  }
  context.resetTransform();
  const body = silhouette(figure.flatMap((layer) => layer.shapes));
  const sunSide = Math.sign(landscape.sun[0] - WIDTH / 2);
  castShadow(context, body, sunSide);
  for (const layer of figure) paintCoat(context, layer);
  model(context, body, sunSide);
  signSynthetic(context);
  return context.canvas;
}

export function paintMask(figure: Figure): Canvas {
  const context = blankCanvas('#000');
  context.fillStyle = '#fff';
  context.fill(silhouette(figure.flatMap((layer) => layer.shapes)));
  return context.canvas;
}

function fill(context: SKRSContext2D, shapes: Shape[]): void {
  for (const { outline, colour } of shapes) {
    context.fillStyle = colour;
    context.fill(outlinePath(outline));
  }
}

function paintSky(context: SKRSContext2D, { sky: [top, horizon], sun }: Landscape): void {
  const air = context.createLinearGradient(0, 0, 0, 215);
  air.addColorStop(0, top);
  air.addColorStop(1, horizon);
  context.fillStyle = air;
  context.fillRect(0, 0, WIDTH, 260);
  const glow = context.createRadialGradient(...sun, 19, ...sun, 110);
  glow.addColorStop(0, '#fffdf0');
  glow.addColorStop(0.03, '#fff6d899');
  glow.addColorStop(1, '#fff6d800');
  context.fillStyle = glow;
  context.fillRect(sun[0] - 110, sun[1] - 110, 220, 220);
}

/** The animal laid flat on the ground, so that its shadow meets each planted foot. */
function castShadow(context: SKRSContext2D, body: Path2D, sunSide: number): void {
  const lean = 0.22 * sunSide;
  context.save();
  context.setTransform(1, 0, lean, -0.1, -lean * GROUND, 1.1 * GROUND - 3);
  context.fillStyle = '#3a243038';
  context.fill(body);
  context.restore();
}

function paintCoat(context: SKRSContext2D, { shapes, marks }: FigureLayer): void {
  fill(context, shapes);
  context.save();
  context.clip(silhouette(shapes));
  fill(context, marks);
  context.restore();
}

/** Rounds the animal with the blurred shade of all that is not animal, nudged in from below. */
function model(context: SKRSContext2D, body: Path2D, sunSide: number): void {
  const shade = createCanvas(WIDTH / SHADE_SCALE, HEIGHT / SHADE_SCALE).getContext('2d');
  shade.fillStyle = '#5a282866';
  shade.fillRect(0, 0, WIDTH, HEIGHT);
  shade.globalCompositeOperation = 'destination-out';
  shade.fillStyle = '#000';
  shade.filter = 'blur(1.6px)';
  shade.scale(1 / SHADE_SCALE, 1 / SHADE_SCALE);
  shade.translate(3 * sunSide, -7);
  shade.fill(body);
  context.save();
  context.clip(body);
  context.drawImage(shade.canvas, 0, 0, WIDTH, HEIGHT);
  context.restore();
}

function signSynthetic(context: SKRSContext2D): void {
  context.translate(WIDTH - 80, HEIGHT - 21);
  context.fillStyle = '#00000059';
  context.beginPath();
  context.roundRect(-8, -7, 79, 20, 10);
  context.fill();
  Object.assign(context, { strokeStyle: '#fff', lineWidth: 1.2, lineCap: 'round', lineJoin: 'round' });
  context.stroke(new Path2D(LETTERING));
}
