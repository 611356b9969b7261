// Polygons as a camera would see them, on a mottled ground, and as an animator would draw them.
import { join } from 'node:path';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { paintFrames, SIZE, walker } from './masks.ts';
import { upTo } from './numbered.ts';
import { scratch } from './scratch.ts';

const PATCH = 10;

function trace(pen, corners) {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
}

export function filmedOn(pen, polygons, pan) {
  for (let column = 0; column * PATCH < SIZE.width + pan; column++) {
    for (let row = 0; row * PATCH < SIZE.height; row++) {
      pen.fillStyle = `hsl(90 20% ${30 + 2 * row + ((column * column * 7 + row * row * 13 + column * row) % 19)}%)`;
      pen.fillRect(column * PATCH - pan, row * PATCH, PATCH + 1, PATCH + 1);
    }
  }
  pen.fillStyle = '#f4e8d0';
  for (const corners of polygons) {
    trace(pen, corners);
    pen.fill();
  }
}

export function outlinedOn(pen, polygons) {
  Object.assign(pen, { strokeStyle: '#000', lineWidth: 2 });
  for (const corners of polygons) {
    trace(pen, corners);
    pen.stroke();
  }
}

/** A folder of the walker's outline, on these of its frames. */
export function outlines(frames) {
  const paper = (pen, index) => {
    Object.assign(pen, { fillStyle: '#fff' }).fillRect(0, 0, SIZE.width, SIZE.height);
    outlinedOn(pen, walker(frames[index]));
  };
  return paintFrames(Array(frames.length).fill([]), { paper });
}

export const STRIDE = upTo(16).map((frame) => 3 * frame);

/** Matched footage of the walker with no masks, and the take "honest". */
export async function filmedLot() {
  const paper = (pen, index) => filmedOn(pen, walker(STRIDE[index]), 0);
  const source = paintFrames(Array(STRIDE.length).fill([]), { paper });
  const { lot } = await createLot(join(scratch(), 'walk'), { source, matched: true });
  await addTake(lot, { name: 'honest', media: outlines(STRIDE), author: 'Author A' });
  return lot;
}
