// What stands in for a shot that has no pictures.
import { describeStanding } from '../../../common/cut.ts';
import type { CutShot } from '../../../common/film.ts';
import type { PanelPicture } from '../engine/feed.ts';
import { MEBIBYTE, PictureCache } from '../engine/PictureCache.ts';
import type { Programme } from './programme.ts';

const LONGEST_SIDE = 1280;

export class Slates {
  readonly #cache = new PictureCache<string, { bitmap: ImageBitmap }>(32 * MEBIBYTE);

  get(programme: Programme, shot: CutShot, hasFailed: boolean): PanelPicture {
    const scale = LONGEST_SIDE / Math.max(programme.width, programme.height);
    const [width, height] = [Math.ceil(programme.width * scale), Math.ceil(programme.height * scale)];
    const lines = linesOf(shot, hasFailed);
    const key = JSON.stringify([width, height, lines]);
    const { bitmap } = this.#cache.get(key) ?? { bitmap: paintSlate(width, height, lines) };
    if (!this.#cache.has(key)) this.#cache.put(key, { bitmap });
    return { bitmap, rect: { x: 0, y: 0, width, height }, flip: false, hasAlpha: false, isProxy: false };
  }

  clear(): void {
    this.#cache.clear();
  }
}

function linesOf({ name, lot, shown }: CutShot, hasFailed: boolean): string[] {
  if (shown.kind === 'gap') return [];
  const why = hasFailed || lot?.cut.take ? 'Cannot be shown' : lot ? describeStanding(lot.cut) : 'No lot yet';
  return [name, ...(lot && lot.title !== name ? [lot.title] : []), why];
}

function paintSlate(width: number, height: number, lines: string[]): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = lines.length > 0 ? '#2a2a2a' : 'black';
  pen.fillRect(0, 0, width, height);
  pen.textAlign = 'center';
  const unit = Math.min(width, height) / 20;
  for (const [index, line] of lines.entries()) {
    pen.font = `${index === 0 ? `600 ${2 * unit}` : unit}px "Inter Variable", sans-serif`;
    pen.fillStyle = index === 0 ? '#ececec' : '#a8a8a8';
    pen.fillText(line, width / 2, height / 2 + (1.8 * index - 0.5) * unit, 0.9 * width);
  }
  return canvas.transferToImageBitmap();
}
