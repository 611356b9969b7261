import { type ReactElement, useEffect, useRef } from 'react';
import type { Rate } from '../../../common/rate.ts';
import type { Rect } from '../../../common/strip.ts';
import type { Deck } from '../deck.ts';
import { fetchStills } from '../engine/stills.ts';

const HEIGHT = 40;
const MOST = 32;
/** The first picture comes first, and a window that is being resized settles. */
const DELAY_MS = 300;

/** Pictures from along the last take in the strip, each over the frame it shows. */
export function Thumbnails({ deck: { src, strip }, width }: { deck: Deck; width: number }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { fps, frames, panels } = strip;
  const panel = JSON.stringify(panels.findLast(({ role }) => role !== 'source') ?? panels[0]);

  useEffect(() => {
    let stop: (() => void) | undefined;
    const timer = setTimeout(() => {
      if (canvas.current && width > 0)
        stop = drawThumbnails(canvas.current, { src, fps, frames }, JSON.parse(panel));
    }, DELAY_MS);
    return () => {
      clearTimeout(timer);
      stop?.();
    };
  }, [src, fps, frames, panel, width]);

  return <canvas ref={canvas} className="player-thumbnails" style={{ height: HEIGHT }} />;
}

function drawThumbnails(
  canvas: HTMLCanvasElement,
  { src, fps, frames }: { src: string; fps: Rate; frames: number },
  panel: Rect,
): (() => void) | undefined {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = HEIGHT * devicePixelRatio;
  const context = canvas.getContext('2d');
  if (!context) return undefined;
  context.imageSmoothingQuality = 'high';
  const width = (canvas.height * panel.width) / panel.height;
  const count = Math.min(frames, MOST, Math.max(1, Math.floor(canvas.width / (width + 2))));
  const middle = (index: number): number => (index + 0.5) / count;
  const wanted = Array.from({ length: count }, (_, index) => Math.floor(middle(index) * frames));
  return fetchStills(src, fps, wanted, (picture, index) => {
    const left = middle(index) * canvas.width - width / 2;
    context.drawImage(picture, panel.x, panel.y, panel.width, panel.height, left, 0, width, canvas.height);
  });
}
