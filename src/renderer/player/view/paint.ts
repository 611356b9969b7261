import type { Exposure, Panel } from '../../../common/strip.ts';
import { neighbourKey } from '../engine/course.ts';
import type { Framing, Onion, View } from './view.ts';
import { place, type ScreenSize } from './zoom.ts';

export interface FramePictures {
  of: (role: string) => ImageBitmap | undefined;
  ghosts: (role: string) => { picture: ImageBitmap; colour: string }[];
}

/** From this close, the user is looking at pixels and should see them square. */
const CRISP_FROM = 4;
const GHOST_STRENGTH = 0.7;
/** Grey, then black below 30% and white above 70%. Safari's canvas has blends but no filters. */
const INK_ALONE = [
  ['saturation', 'black'],
  ['color-burn', '#b3b3b3'],
  ['color-dodge', '#6d6d6d'],
];

interface Ghost {
  frame: number;
  colour: string;
}

/** Red for the past and blue for what comes, which stay apart for colour-blind eyes too. */
export const GHOST_COLOURS = { before: '#ff5a3c', after: '#1e90ff' };

/** Fills a canvas with a scene. If a picture is not at hand, leaves the canvas as it is and returns false. */
export function paint(
  canvas: HTMLCanvasElement,
  size: ScreenSize,
  scene: Framing,
  view: View,
  pictures: FramePictures,
): boolean {
  const { panel, over } = scene;
  const under = pictures.of(panel.role);
  const above = pictures.of((over?.panel ?? panel).role);
  const context = canvas.getContext('2d');
  if (!context || !under || !above) return false;
  const { width, height } = size;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

  context.clearRect(0, 0, width, height);
  // Safari before 17.2 has no reset().
  context.save();
  compose(context, scene, view, [under, above], over ? [] : pictures.ghosts(panel.role));
  context.restore();
  return true;
}

function compose(
  context: CanvasRenderingContext2D,
  { panel, over }: Framing,
  view: View,
  [under, above]: [ImageBitmap, ImageBitmap],
  ghosts: ReturnType<FramePictures['ghosts']>,
): void {
  const { width, height } = context.canvas;
  if (over?.blend === 'overlay') {
    const paper = place(panel, context.canvas, view.zoom);
    context.fillStyle = 'white';
    context.fillRect(
      view.mirrored ? width - paper.x - paper.width : paper.x,
      paper.y,
      paper.width,
      paper.height,
    );
    context.globalAlpha = view.footage;
  }
  drawPanel(context, under, panel, view);
  for (const { picture, colour } of ghosts) drawGhost(context, picture, colour, panel, view);
  if (!over) return;

  context.globalAlpha = 1;
  if (over.blend === 'wipe') {
    const edge = Math.round(view.wipe * width);
    context.clearRect(edge, 0, width, height);
    context.beginPath();
    context.rect(edge, 0, width, height);
    context.clip();
  } else {
    // Drawings stand on white, which multiplies away like tracing paper.
    context.globalCompositeOperation = over.blend === 'overlay' ? 'multiply' : 'difference';
  }
  drawPanel(context, above, over.panel, view);
}

/** Ink takes the colour and paper turns white, even tan paper, so that only the lines show through. */
function drawGhost(
  context: CanvasRenderingContext2D,
  picture: ImageBitmap,
  colour: string,
  panel: Panel,
  view: View,
): void {
  const { width, height } = context.canvas;
  const sheet = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!sheet) return;
  sheet.fillStyle = 'white';
  sheet.fillRect(0, 0, width, height);
  drawPanel(sheet, picture, panel, view);
  for (const [blend, fill] of [...INK_ALONE, ['screen', colour]]) {
    Object.assign(sheet, { globalCompositeOperation: blend, fillStyle: fill });
    sheet.fillRect(0, 0, width, height);
  }
  // Where the screen is bare, multiplying would paint the white sheet in.
  sheet.globalCompositeOperation = 'destination-in';
  sheet.drawImage(context.canvas, 0, 0);
  Object.assign(context, { globalCompositeOperation: 'multiply', globalAlpha: GHOST_STRENGTH });
  context.drawImage(sheet.canvas, 0, 0);
}

function drawPanel(context: CanvasRenderingContext2D, picture: ImageBitmap, panel: Panel, view: View): void {
  const { x, y, width, height } = place(panel, context.canvas, view.zoom);
  const magnification = width / panel.width;
  context.save();
  if (view.mirrored) context.setTransform(-1, 0, 0, 1, context.canvas.width, 0);
  context.imageSmoothingEnabled = magnification < CRISP_FROM;
  // The quick filter skips pixels below half size, which breaks up thin lines.
  context.imageSmoothingQuality = magnification < 0.5 ? 'medium' : 'low';
  const target = [x, y, width, height].map(Math.round) as [number, number, number, number];
  context.drawImage(picture, panel.x, panel.y, panel.width, panel.height, ...target);
  context.restore();
}

/** The drawings, or keys, on either side of the drawing that is on a frame. */
export function ghostsOf(exposure: Exposure | undefined, onion: Onion | undefined, frame: number): Ghost[] {
  if (!exposure || !onion) return [];
  const start = exposure.changes.findLast((change) => change <= frame) ?? frame;
  const end = neighbourKey(exposure.changes, frame, 1) ?? exposure.ownFrames.length;
  const marks = onion === 'keys' ? exposure.keys : exposure.changes;
  return [
    { frame: neighbourKey(marks, start, -1), colour: GHOST_COLOURS.before },
    { frame: neighbourKey(marks, end - 1, 1), colour: GHOST_COLOURS.after },
  ].filter((ghost): ghost is Ghost => ghost.frame !== undefined);
}
