import { FIT, place, type Size } from './zoom.ts';

/** The middle of a picture, and a point a little inside each corner. */
const PROBES = [
  [0.5, 0.5],
  [0.1, 0.1],
  [0.9, 0.1],
  [0.1, 0.9],
  [0.9, 0.9],
] as const;

/** Whether a fitted picture can be seen: not in a hidden tab, scrolled or pinched away, or under anything. */
export function inSight(canvas: HTMLCanvasElement, picture: Size): boolean {
  if (document.hidden || !visualViewport) return false;
  const { offsetLeft, offsetTop, width, height } = visualViewport;
  const screen = canvas.getBoundingClientRect();
  const placed = place(picture, screen, FIT);
  return PROBES.every(([across, down]) => {
    const x = screen.x + placed.x + across * placed.width;
    const y = screen.y + placed.y + down * placed.height;
    const inViewport =
      x >= offsetLeft && x <= offsetLeft + width && y >= offsetTop && y <= offsetTop + height;
    return inViewport && document.elementFromPoint(x, y) === canvas;
  });
}
