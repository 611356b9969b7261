import { median } from '../../../common/statistics.ts';
import type { Exposure, Panel, Rect } from '../../../common/strip.ts';
import { neighbourKey } from '../engine/course.ts';
import type { PanelPicture } from '../engine/feed.ts';
import { adjust, fillBackdrop, newContext } from './adjust.ts';
import { type Onion, panelsIn, type ScreenScene, UNADJUSTED, type View } from './view.ts';
import { pictureRect, type ScreenSize } from './zoom.ts';

export interface FramePictures {
  of: (role: string) => PanelPicture | undefined;
  ghosts: (role: string) => { picture: PanelPicture; colour: string }[];
}

export const WHOLE_PANEL: Rect = { x: 0, y: 0, width: 1, height: 1 };
/** From this close, the user is looking at pixels and should see them square. */
const CRISP_FROM = 4;
const GHOST_STRENGTH = 0.7;
/** Of a ghost's greys, from 0 to 1: how far ink is below paper, and what counts as paper on any sheet. */
const INK_CONTRAST = 0.4;
const PAPER_FROM = { toned: 0.7, white: 0.97 };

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
  scene: ScreenScene,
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

/** Every picture that goes into a scene. */
export function picturesIn(scene: ScreenScene, pictures: FramePictures): (PanelPicture | undefined)[] {
  const ghosts = scene.over ? [] : pictures.ghosts(scene.panel.role).map(({ picture }) => picture);
  return [...panelsIn(scene).map(({ role }) => pictures.of(role)), ...ghosts];
}

function compose(
  context: CanvasRenderingContext2D,
  { panel, over }: ScreenScene,
  view: View,
  [under, above]: [PanelPicture, PanelPicture],
  ghosts: ReturnType<FramePictures['ghosts']>,
): void {
  const { width, height } = context.canvas;
  if (over?.blend === 'overlay') {
    const paper = pictureRect(panel, context.canvas, view.zoom);
    context.fillStyle = 'white';
    context.fillRect(
      view.mirrored ? width - paper.x - paper.width : paper.x,
      paper.y,
      paper.width,
      paper.height,
    );
    context.globalAlpha = view.footage;
  }
  // Onion skins and tracing paper are multiplied in, so they need white behind the drawing.
  const onPaper: View = { ...view, backdrop: 'white' };
  const isOnPaper = ghosts.length > 0 || over?.blend === 'overlay';
  drawPanel(context, under, panel, isOnPaper ? onPaper : view);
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
  drawPanel(context, above, over.panel, isOnPaper ? onPaper : view);
}

/** Ink takes the colour and paper turns white, even tan paper, so that only the lines show through. */
function drawGhost(
  context: CanvasRenderingContext2D,
  picture: PanelPicture,
  colour: string,
  panel: Panel,
  view: View,
): void {
  const { width, height } = context.canvas;
  const sheet = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!sheet) return;
  sheet.fillStyle = 'white';
  sheet.fillRect(0, 0, width, height);
  drawPanel(sheet, picture, panel, { ...view, ...UNADJUSTED });
  for (const [blend, fill] of [...inkAlone(paperOf(picture)), ['screen', colour]]) {
    Object.assign(sheet, { globalCompositeOperation: blend, fillStyle: fill });
    sheet.fillRect(0, 0, width, height);
  }
  // Where the screen is bare, multiplying would paint the white sheet in.
  sheet.globalCompositeOperation = 'destination-in';
  sheet.drawImage(context.canvas, 0, 0);
  Object.assign(context, { globalCompositeOperation: 'multiply', globalAlpha: GHOST_STRENGTH });
  context.drawImage(sheet.canvas, 0, 0);
}

/**
 * Blends that leave ink black and paper white, since Safari's canvas has no filters. Toned paper is uneven, so much
 * must go with it. On white, pale greys stay: a thin line that is shown small is no more than that.
 */
function inkAlone(paper: number): string[][] {
  const white = Math.max(PAPER_FROM.toned, PAPER_FROM.white - 3 * (1 - paper));
  const grey = (level: number): string => `hsl(0 0% ${100 * level}%)`;
  return [
    ['saturation', 'black'],
    ['color-dodge', grey(1 - white)],
    ['color-burn', grey(INK_CONTRAST / white)],
  ];
}

const papers = new WeakMap<ImageBitmap, number>();

/** The lightness of most of a picture, from 0 to 1. */
function paperOf({ bitmap }: PanelPicture): number {
  const known = papers.get(bitmap);
  if (known !== undefined) return known;
  const side = 9;
  const spots = newContext(side);
  Object.assign(spots, { fillStyle: 'white', imageSmoothingEnabled: false });
  spots.fillRect(0, 0, side, side);
  spots.drawImage(bitmap, 0, 0, side, side);
  const { data } = spots.getImageData(0, 0, side, side);
  const paper = median([...data].filter((_, at) => at % 4 === 1)) / 255;
  papers.set(bitmap, paper);
  return paper;
}

/** Where a panel is put together when it takes more than one step. */
let scratch: CanvasRenderingContext2D | null = null;

function drawPanel(context: CanvasRenderingContext2D, picture: PanelPicture, panel: Panel, view: View): void {
  const { width, height } = context.canvas;
  const placed = pictureRect(panel, context.canvas, view.zoom);
  const left = view.mirrored ? width - placed.x - placed.width : placed.x;
  const part = (share: Rect): Rect => ({
    x: Math.round(left + share.x * placed.width),
    y: Math.round(placed.y + share.y * placed.height),
    width: Math.round(share.width * placed.width),
    height: Math.round(share.height * placed.height),
  });
  const target = part(picture.inset ?? WHOLE_PANEL);
  if (picture.inset) {
    const frame = part(WHOLE_PANEL);
    context.fillStyle = 'black';
    context.fillRect(frame.x, frame.y, frame.width, frame.height);
  }
  const isAdjusted = view.stops !== 0 || view.channel !== 'all';
  if (!isAdjusted && !picture.hasAlpha) {
    drawPicture(context, picture, target, view.mirrored);
    return;
  }

  scratch ??= document.createElement('canvas').getContext('2d');
  if (!scratch) return;
  if (scratch.canvas.width !== width || scratch.canvas.height !== height)
    Object.assign(scratch.canvas, { width, height });
  scratch.clearRect(0, 0, width, height);
  drawPicture(scratch, picture, target, view.mirrored);
  if (isAdjusted) {
    const pixels = scratch.getImageData(0, 0, width, height);
    adjust(pixels.data, view);
    scratch.putImageData(pixels, 0, 0);
  }
  fillBackdrop(scratch, target, view);
  context.drawImage(scratch.canvas, 0, 0);
}

export function drawPicture(
  context: CanvasRenderingContext2D,
  { bitmap, rect, flip }: PanelPicture,
  { x, y, width, height }: Rect,
  mirrored = false,
): void {
  const magnification = width / rect.width;
  context.save();
  if (flip !== mirrored) context.transform(-1, 0, 0, 1, 2 * x + width, 0);
  context.imageSmoothingEnabled = magnification < CRISP_FROM && !Number.isInteger(magnification);
  // The quick filter skips pixels below half size, which breaks up thin lines.
  context.imageSmoothingQuality = magnification < 0.5 ? 'medium' : 'low';
  context.drawImage(bitmap, rect.x, rect.y, rect.width, rect.height, x, y, width, height);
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
