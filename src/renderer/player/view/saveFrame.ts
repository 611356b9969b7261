import { GAP } from './arrange.ts';
import { type Pictures, paint } from './paint.ts';
import type { Scene, View } from './view.ts';

const CAPTION_HEIGHT = 36;
const MARGIN = 10;

/** Downloads the scenes as one PNG: in a row, at the strip's own size, each over its caption. */
export function saveFrame(
  fileName: string,
  scenes: (Scene & { caption: string })[],
  view: View,
  pictures: Pictures,
): void {
  const sheet = document.createElement('canvas');
  sheet.width = scenes.reduce((width, { panel }) => width + panel.width + GAP, -GAP);
  sheet.height = Math.max(...scenes.map(({ panel }) => panel.height)) + CAPTION_HEIGHT;
  const context = sheet.getContext('2d');
  if (!context) return;
  const theme = getComputedStyle(document.documentElement);
  context.fillStyle = theme.getPropertyValue('--stage');
  context.fillRect(0, 0, sheet.width, sheet.height);
  Object.assign(context, {
    fillStyle: theme.color,
    font: `16px ${theme.fontFamily}`,
    textBaseline: 'middle',
  });

  let left = 0;
  for (const scene of scenes) {
    const screen = document.createElement('canvas');
    paint(screen, scene.panel, scene, view, pictures);
    context.drawImage(screen, left, 0);
    context.fillText(
      scene.caption,
      left + MARGIN,
      sheet.height - CAPTION_HEIGHT / 2,
      screen.width - 2 * MARGIN,
    );
    left += screen.width + GAP;
  }
  Object.assign(document.createElement('a'), { href: sheet.toDataURL(), download: fileName }).click();
}
