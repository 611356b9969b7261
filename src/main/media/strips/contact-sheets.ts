// A strip as pages of labelled stills, for a reader that cannot play video.
import type { Canvas, SKRSContext2D } from '@napi-rs/canvas';
import { framesPerSecond } from '../../../common/rate.ts';
import type { Panel, StripLayout } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import { openClip } from '../clips/open-clip.ts';
import { decodedPictures } from '../pictures/decode.ts';
import { labelFont } from './labels.ts';

/** Models shrink a larger image, and its thin lines with it. */
const SIDE = 1560;
const CELL_AREA = 384 * 216;
const MAX_SHEETS = 24;
const LABEL = 26;
const GAP = 6;
/** Between one run of moments and the next. */
const BREAK = 18;

export interface SheetPlan {
  /** Every `step`th frame is shown, from frame 0. */
  step: number;
  perSheet: number;
  columns: number;
  scale: number;
  cell: { width: number; height: number };
}

/** A column is one moment, with a row for each panel. Time runs to the right, and then on below. */
export function planSheets({ panels, frames }: StripLayout): SheetPlan {
  const width = Math.max(...panels.map((panel) => panel.width));
  const height = Math.max(...panels.map((panel) => panel.height));
  const tallest = SIDE / panels.length - LABEL - BREAK;
  const scale = Math.min(1, Math.sqrt(CELL_AREA / (width * height)), (SIDE - GAP) / width, tallest / height);
  const cell = { width: Math.max(180, Math.floor(width * scale)), height: Math.ceil(height * scale) };
  const columns = Math.min(frames, Math.floor(SIDE / (cell.width + GAP)));
  const runs = Math.floor(SIDE / (panels.length * (cell.height + LABEL) + BREAK));
  const perSheet = columns * Math.max(1, runs);
  return { step: Math.ceil(frames / (perSheet * MAX_SHEETS)), perSheet, columns, scale, cell };
}

/** Yields PNGs. `label` is given a panel's role, a frame and its time in seconds. */
export async function* contactSheets(
  path: string,
  layout: StripLayout,
  label: (role: string, frame: number, seconds: number) => string,
  { signal, report }: Work = {},
): AsyncGenerator<Buffer, void> {
  const { createCanvas, ImageData } = await import('@napi-rs/canvas');
  const { panels, frames, fps } = layout;
  const { step, perSheet, columns, scale, cell } = planSheets(layout);
  const clip = await openClip(path, {}, { signal });
  const look = { width: Math.round(clip.width * scale), height: Math.round(clip.height * scale) };
  const still = createCanvas(look.width, look.height);
  const runHeight = panels.length * (cell.height + LABEL) + BREAK;
  const cut = { clip, pictures: { start: 0, end: frames }, look };
  let [frame, sheet] = [-1, null as Canvas | null];
  for await (const pixels of decodedPictures(cut, 'rgba', look.width * look.height * 4, signal)) {
    if (++frame % step !== 0) continue;
    report?.({ label: 'Making contact sheets', done: frame, total: frames });
    const [place, left] = [(frame / step) % perSheet, Math.ceil((frames - frame) / step)];
    const runs = Math.ceil(Math.min(left, perSheet) / columns);
    sheet ??= blank(createCanvas(columns * (cell.width + GAP) - GAP, runs * runHeight - BREAK));
    still.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(pixels), look.width), 0, 0);
    for (const [row, panel] of panels.entries()) {
      const x = (place % columns) * (cell.width + GAP);
      const y = Math.floor(place / columns) * runHeight + row * (cell.height + LABEL);
      const pen = sheet.getContext('2d');
      pen.fillText(label(panel.role, frame, frame / framesPerSecond(fps)), x + 4, y + LABEL / 2);
      copyPanel(pen, still, panel, scale, [x, y + LABEL]);
    }
    if (place + 1 < perSheet && left > 1) continue;
    yield await sheet.encode('png');
    sheet = null;
  }
}

function blank(sheet: Canvas): Canvas {
  const pen = sheet.getContext('2d');
  pen.fillStyle = '#1c1c1c';
  pen.fillRect(0, 0, sheet.width, sheet.height);
  Object.assign(pen, { fillStyle: 'white', font: labelFont(17), textBaseline: 'middle' });
  return sheet;
}

/** Whole pixels, rounded inwards, so that nothing is blurred again and no neighbour shows. */
function copyPanel(
  pen: SKRSContext2D,
  still: Canvas,
  panel: Panel,
  scale: number,
  to: [number, number],
): void {
  const [x, y] = [Math.ceil(panel.x * scale), Math.ceil(panel.y * scale)];
  const [width, height] = [Math.floor(panel.width * scale) - 1, Math.floor(panel.height * scale)];
  pen.drawImage(still, x, y, width, height, ...to, width, height);
}
