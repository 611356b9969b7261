// A small walker whose every footfall is known, as footage, as masks and as a take.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { mean } from '../../src/common/statistics.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { pixelsOf } from '../../src/main/vision/masks/silhouette.ts';
import { upTo } from './numbered.ts';
import { scratch } from './scratch.ts';

export const SIZE = { width: 320, height: 180 };
const FRAMES = 48;
const SPEED = 4;
const CYCLE = 24;
const SWING = 10;

const box = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** A body and two legs, as polygons. The fore leg lands on frames 10 and 34, and the hind on 22. */
export function walker(frame, { pan = 0 } = {}) {
  const x = 62 + (SPEED - pan) * frame;
  const leg = (hip, phase) => {
    const age = (((frame + phase) % CYCLE) + CYCLE) % CYCLE;
    const swing = Math.min(1, age / SWING);
    const foot = hip + (SPEED * (CYCLE * swing * swing * (3 - 2 * swing) - age)) / 2 - 14;
    const sole = 160 - 14 * Math.sin(Math.PI * swing);
    return [
      [hip - 5, 90],
      [hip + 5, 90],
      [foot + 5, sole],
      [foot - 5, sole],
    ];
  };
  return [box(x - 40, 40, x + 40, 92), leg(x + 32, 0), leg(x - 32, CYCLE / 2)];
}

export const closed = (polygons) => polygons.map((corners) => [...corners, corners[0]]);
export const moved = (drawing, move) => drawing.map((stroke) => stroke.map(move));

/** Writes a folder of numbered pictures, with the polygons in `ink` on `paper`, which may be a painter. */
export function paintFrames(frames, { ink = '#fff', paper = '#000', zoom = 1 } = {}) {
  const folder = join(scratch(), 'frames');
  mkdirSync(folder);
  for (const [frame, polygons] of frames.entries()) {
    const pen = createCanvas(SIZE.width * zoom, SIZE.height * zoom).getContext('2d');
    pen.scale(zoom, zoom);
    if (paper instanceof Function) paper(pen, frame);
    else Object.assign(pen, { fillStyle: paper }).fillRect(0, 0, SIZE.width, SIZE.height);
    pen.fillStyle = ink;
    for (const corners of polygons) {
      pen.beginPath();
      for (const [x, y] of corners) pen.lineTo(x, y);
      pen.fill();
    }
    writeFileSync(join(folder, `${frame}.png`), pen.canvas.encodeSync('png'));
  }
  return folder;
}

export function saved(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

export const walk = (pose = walker, frames = FRAMES) => upTo(frames).map((frame) => pose(frame));

export function shotOf(frames, fields = {}) {
  const planes = [{ id: 'char', z: 1 }];
  return { W: SIZE.width, H: SIZE.height, fps: 24, z_ref: 1, planes, cast: { frames }, ...fields };
}

/** Adds these drawings to the lot as a vector take, and resolves to its name. */
export async function drawn(lot, frames, { cycle, ...fields } = {}) {
  const name = `take-${crypto.randomUUID().slice(0, 8)}`;
  await addTake(lot, { name, media: saved('shot.json', shotOf(frames, fields)), author: 'A', cycle });
  return name;
}

export async function compare(lot, take, only = ['M3', 'M9', 'M10']) {
  return Object.fromEntries((await measureTake(lot, take, { only })).map((result) => [result.id, result]));
}

/** The mean intersection over union of two mattes. */
export function overlap(matte, truth) {
  const shares = truth.silhouettes.map((silhouette, frame) => {
    const [a, b] = [pixelsOf(matte.silhouettes[frame], matte), pixelsOf(silhouette, truth)];
    let [both, either] = [0, 0];
    for (let place = 0; place < b.length; place++) {
      both += a[place] & b[place];
      either += a[place] | b[place];
    }
    return both / either;
  });
  return mean(shares);
}
