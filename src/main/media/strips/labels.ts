// Labels are painted here and reach ffmpeg as pixels, so no text of a user's is ever parsed by it.

import type { Panel, Rect, StripLayout } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import type { Size } from '../clip.ts';
import { movieInput } from '../clips/read-movie.ts';
import { greyPicture, paste, rawInput } from '../pictures/raw.ts';
import { cachedMp4, STRIP_FORMAT, TAG_BT709, writeMp4 } from './mp4.ts';

export type Labels<Role extends string = string> = Partial<Record<Role, string>>;

type Strip<Role extends string = string> = StripLayout<Role> & { path: string };

const BAR = '#1c1c1c';
const TEXT = '#f2f2f2';
const MAX_CHARACTERS = 200;
/** Whichever of these the system has; the later ones supply Chinese, Japanese and Korean. */
const TYPEFACES = [
  ...['Inter', 'Segoe UI', 'Helvetica Neue', 'Noto Sans', 'DejaVu Sans', 'Liberation Sans'],
  ...['Hiragino Sans', 'PingFang SC', 'Apple SD Gothic Neo', 'Yu Gothic', 'Microsoft YaHei', 'Malgun Gothic'],
  'Noto Sans CJK JP',
];

export function labelFont(pixels: number): string {
  return `${pixels}px ${TYPEFACES.map((name) => `"${name}"`).join()}, sans-serif`;
}

/** The path of a strip's labelled copy in the cache, from where the studio can offer it as a download. */
export function labelledStrip<Role extends string>(
  strip: Strip<Role>,
  labels: Labels<Role>,
  work: Work = {},
): Promise<string> {
  const make = (draft: string): Promise<void> => writeLabelled(strip, labels, draft, work);
  return cachedMp4(['labelled', strip.path, labels], strip.frames, make, work.signal);
}

/** Of the bar under panels that are so high. */
export function barHeight(panels: number): number {
  return 2 * Math.max(9, Math.round(panels / 30));
}

async function writeLabelled(
  strip: Strip,
  labels: Labels,
  path: string,
  { signal, report }: Work,
): Promise<void> {
  const last = strip.panels.at(-1) as Panel;
  const width = 2 * Math.ceil((last.x + last.width) / 2);
  const height = barHeight(last.height);
  const bar = {
    options: rawInput('rgb0', { width, height }),
    from: paintBar(strip.panels, labels, { width, height }),
  };
  const graph =
    `[1:v]scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,${TAG_BT709}[bar];` +
    `[0:v]pad=iw:ih+${height}[strip];[strip][bar]overlay=0:H-h,${TAG_BT709}[labelled]`;
  const options = [
    '-filter_complex',
    graph,
    '-map',
    '[labelled]',
    '-map',
    '0:a?',
    '-c:a',
    'copy',
    ...STRIP_FORMAT,
  ];
  const onFrames = (done: number): void => report?.({ label: 'Adding labels', done, total: strip.frames });
  const inputs = [movieInput(strip.path), bar];
  await writeMp4({ inputs, outputs: [{ options, to: path }], signal, onFrames }, path, strip.frames);
}

async function* paintBar(panels: Panel[], labels: Labels, { width, height }: Size): AsyncGenerator<Buffer> {
  const { createCanvas } = await import('@napi-rs/canvas');
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.fillStyle = BAR;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = TEXT;
  pen.font = labelFont(Math.round(height * 0.55));
  pen.textBaseline = 'middle';
  const margin = height / 3;
  for (const panel of panels) {
    const text = labels[panel.role] ?? '';
    const fits = (candidate: string): boolean => pen.measureText(candidate).width <= panel.width - 2 * margin;
    pen.fillText(shortened(text, fits), panel.x + margin, height / 2);
  }
  yield Buffer.from(canvas.data());
}

/** A function that fills `bar` of a raw picture with one text in its middle, or with two at its ends. */
export async function textPainter(
  bar: Rect,
  picture: Buffer,
  size: Size,
): Promise<(texts: string[]) => void> {
  const { createCanvas } = await import('@napi-rs/canvas');
  const canvas = createCanvas(bar.width, bar.height);
  const pen = canvas.getContext('2d');
  pen.font = labelFont(Math.round(bar.height * 0.6));
  pen.textBaseline = 'middle';
  pen.fillStyle = TEXT;
  const margin = bar.height / 2;
  const widthOf = (text: string): number => pen.measureText(text).width;
  return ([first = '', last]) => {
    const room = bar.width - (last ? 3 * margin + widthOf(last) : 2 * margin);
    const text = shortened(first, (candidate) => widthOf(candidate) <= room);
    pen.clearRect(0, 0, bar.width, bar.height);
    pen.fillText(text, last === undefined ? (bar.width - widthOf(text)) / 2 : margin, bar.height / 2);
    if (last) pen.fillText(last, bar.width - margin - widthOf(last), bar.height / 2);
    paste(greyPicture(canvas.data(), bar), bar, picture, size, bar.x, bar.y);
  };
}

function shortened(text: string, fits: (text: string) => boolean): string {
  const characters = [...text.replace(/\p{Cc}+/gu, ' ')].slice(0, MAX_CHARACTERS);
  if (fits(characters.join(''))) return characters.join('');
  while (characters.length > 0 && !fits(`${characters.join('')}…`)) characters.pop();
  return `${characters.join('')}…`;
}
