// Vector takes: what makes one unsound, and its one painter, for the strip and for the screen.
import type { Drawing, Plane, Shot, Stroke } from './formats/shot.ts';
import { counted } from './words.ts';

/** The part of a Canvas 2D context that painting needs, in a browser or in Node. */
interface Pen {
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  lineCap: string;
  lineJoin: string;
  save(): void;
  restore(): void;
  translate(x: number, y: number): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  beginPath(): void;
  closePath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  fill(): void;
  stroke(): void;
}

export const PAPER = '#FBFAF6';
export const CAST_PLANE = 'char';
const NEAR_INK = '#14161B';
const FAR_INK = '#5D6573';
/** Planes at this depth and beyond are drawn thinner and paler. */
const FAR = 6;
const MASK_MARGIN = 3;
const NEVER_FILLED = ['grass', 'ground'];
/** A stroke hides what is behind it when its ends are nearer than this share of its extent. */
const CLOSED_GAP = 0.18;
/** Canvases differ on whether a line of no length leaves a dot, so a lone point is given this much. */
const DOT = 0.01;

/** Paints one frame in the shot's own pixels. Scale the context first to paint at another size. */
export function paintShot(pen: Pen, shot: Shot, frame: number): void {
  pen.save();
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, shot.W, shot.H);
  pen.lineCap = 'round';
  pen.lineJoin = 'round';
  for (const plane of shot.planes.toSorted((a, b) => b.z - a.z)) {
    if (plane.id === CAST_PLANE) paintCast(pen, shot, plane, frame);
    else paintScenery(pen, shot, plane, frame);
  }
  pen.restore();
}

function isNearlyClosed(stroke: Stroke): boolean {
  if (stroke.length < 4) return false;
  const [[x0 = 0, y0 = 0] = [], [x1 = 0, y1 = 0] = []] = [stroke[0], stroke.at(-1)];
  return Math.hypot(x1 - x0, y1 - y0) < CLOSED_GAP * Math.max(1, extent(stroke, 0), extent(stroke, 1));
}

/** The cast is already where the camera sees it. Its mask hides the scenery behind an open drawing. */
function paintCast(pen: Pen, shot: Shot, plane: Plane, frame: number): void {
  pen.strokeStyle = PAPER;
  pen.lineWidth = MASK_MARGIN;
  for (const polygon of shot.masks?.[frame] ?? []) {
    trace(pen, polygon);
    pen.closePath();
    pen.fill();
    pen.stroke();
  }
  paintDrawing(pen, shot.cast.frames[frame] ?? [], plane, true);
}

function paintScenery(pen: Pen, shot: Shot, plane: Plane, frame: number): void {
  const [x = 0, y = 0] = shot.camera?.[frame] ?? [];
  const parallax = shot.z_ref / plane.z;
  pen.save();
  pen.translate(x * parallax, y * parallax);
  for (const object of shot.objects ?? []) {
    if (object.plane !== plane.id) continue;
    const drawing = object.frames ? object.frames[frame] : object.strokes;
    paintDrawing(pen, drawing ?? [], plane, !NEVER_FILLED.includes(object.class ?? ''));
  }
  pen.restore();
}

function paintDrawing(pen: Pen, drawing: Drawing, plane: Plane, isOpaque: boolean): void {
  pen.strokeStyle = plane.z >= FAR ? FAR_INK : NEAR_INK;
  pen.lineWidth = lineWidth(plane);
  for (const stroke of drawing) {
    trace(pen, stroke);
    if (isOpaque && isNearlyClosed(stroke)) pen.fill();
    pen.stroke();
  }
}

function lineWidth({ id, z }: Plane): number {
  if (id === CAST_PLANE) return 1.6;
  if (id === 'fore') return 1.2;
  return z >= FAR ? 0.8 : 1.1;
}

function trace(pen: Pen, stroke: Stroke): void {
  pen.beginPath();
  stroke.forEach(([x = 0, y = 0], index) => {
    if (index === 0) pen.moveTo(x, y);
    else pen.lineTo(x, y);
    if (stroke.length === 1) pen.lineTo(x + DOT, y);
  });
}

function extent(stroke: Stroke, axis: 0 | 1): number {
  const values = stroke.map((point) => point[axis] ?? 0);
  return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
}

/** What a schema cannot check, and would otherwise be painted wrongly without a word. Null if all is well. */
export function shotFault({ cast, planes, camera, objects = [] }: Shot): string | null {
  const frames = cast.frames.length;
  const planeIds = new Set(planes.map(({ id }) => id));
  if (!planeIds.has(CAST_PLANE)) return `it has no plane "${CAST_PLANE}" for the cast to be drawn on`;
  const astray = objects.find(({ plane }) => !planeIds.has(plane));
  if (astray) return `an object is on the plane "${astray.plane}", which is not among its planes`;
  if (camera && camera.length < frames) {
    return `its camera has ${counted(camera.length, 'position')} for ${counted(frames, 'frame')}`;
  }
  const beyond = cast.keys?.find((key) => key >= frames);
  return beyond === undefined ? null : `frame ${beyond} is a key, but the last frame is ${frames - 1}`;
}
