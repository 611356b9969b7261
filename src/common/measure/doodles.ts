// The categories of doodles, and where real doodles and a classifier are published.

import type { Design } from '../formats/design.ts';
import { suggestFolderName } from '../names.ts';
import { Refusal } from '../refusal.ts';

export const QUICK_DRAW_CREDIT = 'Quick, Draw! contributors and Google, CC BY 4.0';
export const PUBLIC_MODEL = 'https://huggingface.co/Xenova/quickdraw-mobilevit-small';

const QUICK_DRAW_FOLDER = 'https://storage.googleapis.com/quickdraw_dataset/full/simplified/';
/** The files that are not named by their key. */
const IRREGULAR = ['t-shirt', 'teddy-bear', 'The Eiffel Tower', 'The Great Wall of China', 'The Mona Lisa'];
const MAX_CATEGORY_LENGTH = 60;

/** Equal for "Sea_Turtle" and "sea turtle". */
export function categoryKey(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .trim();
}

/** The key of a category that can name a file. */
export function parseCategory(text: string): string {
  const key = categoryKey(text);
  if (key !== '' && key.length <= MAX_CATEGORY_LENGTH && key === suggestFolderName(key)) return key;
  throw new Refusal(`"${text}" cannot be a category. Give a word or two, such as "camel" or "sea turtle".`);
}

export function quickDrawAddress(category: string): string {
  const key = categoryKey(category);
  const name = IRREGULAR.find((each) => categoryKey(each) === key) ?? key;
  return `${QUICK_DRAW_FOLDER}${encodeURIComponent(name)}.ndjson`;
}

/** A doodle as an SVG path, and the box that just holds it. */
export function doodleShape(strokes: Design['drawing']): { path: string; viewBox: string } {
  const path = strokes
    .map(([xs = [], ys = []]) => `M${xs.map((x, index) => `${x} ${ys[index]}`).join('L')}h0`)
    .join('');
  const [left, width] = extent(strokes.flatMap(([xs = []]) => xs));
  const [top, height] = extent(strokes.flatMap(([, ys = []]) => ys));
  return { path, viewBox: `${left} ${top} ${width} ${height}` };
}

function extent(values: number[]): [start: number, length: number] {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return [least, most - least || 1];
}
