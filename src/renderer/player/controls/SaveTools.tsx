import { ImageDown, Images } from 'lucide-react';
import type { ReactElement } from 'react';
import { type Deck, isCut, numberOn, numberShown, picturesOf } from '../deck.ts';
import { GAP } from '../view/arrange.ts';
import { paint } from '../view/paint.ts';
import { aspectOf, mainPanel, scenesFor, titleOf } from '../view/view.ts';
import { FIT } from '../view/zoom.ts';
import { Tool } from './Tool.tsx';

const CAPTION_HEIGHT = 36;
const MARGIN = 10;
/** Of a saved view, which is for sending. */
const MOST_HEIGHT = 1080;

export function SaveTools({ deck, baseName }: { deck: Deck; baseName: string }): ReactElement {
  const saving = (save: typeof saveFrame) => () => {
    const { presented } = deck.playback.state;
    if (presented) save(deck, presented.frame, baseName);
  };
  return (
    <>
      {!isCut(deck.src) && <Tool label="Save this frame" icon={ImageDown} onClick={saving(saveFrame)} />}
      <Tool label="Save this view, with names" icon={Images} onClick={saving(saveView)} />
    </>
  );
}

/** One take's picture as it is in the original. The server makes it, since a canvas rounds what is half transparent. */
function saveFrame(deck: Deck, frame: number, baseName: string): void {
  const { src, strip, view, playback, labels } = deck;
  const { role } = mainPanel(scenesFor(view.state, strip.panels));
  const stream = typeof src === 'string' || isCut(src) ? undefined : src.panels[role];
  if (!stream) return;
  const name = `${baseName} - ${labels[role]?.replace(': ', ' ')}.${numberShown(deck, role, frame)}.png`;
  download(`${stream.url}/png?picture=${stream.shown[playback.frameFor(role, frame)]}`, name);
}

/** The scenes in a row, as they are being seen, each over its caption. */
function saveView(deck: Deck, frame: number, baseName: string): void {
  const { strip, labels } = deck;
  const scenes = scenesFor(deck.view.state, strip.panels);
  const height = Math.min(MOST_HEIGHT, mainPanel(scenes).height);
  const widths = scenes.map((scene) => Math.round(aspectOf(scene) * height));
  const view = deck.view.state.zoom.scale < 1 ? { ...deck.view.state, zoom: FIT } : deck.view.state;
  const sheet = document.createElement('canvas');
  sheet.width = widths.reduce((total, width) => total + width + GAP, -GAP);
  sheet.height = height + CAPTION_HEIGHT;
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
  for (const [index, scene] of scenes.entries()) {
    const screen = document.createElement('canvas');
    paint(screen, { width: widths[index] as number, height }, scene, view, picturesOf(deck));
    context.drawImage(screen, left, 0);
    const caption = `${titleOf(scene, labels)} · frame ${numberShown(deck, scene.panel.role, frame)}`;
    context.fillText(caption, left + MARGIN, height + CAPTION_HEIGHT / 2, screen.width - 2 * MARGIN);
    left += screen.width + GAP;
  }
  download(sheet.toDataURL(), `${baseName}.${numberOn(deck, frame)}.png`);
}

function download(href: string, name: string): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}
