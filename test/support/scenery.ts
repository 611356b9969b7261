// A small shot whose cast, scenery and camera are known, as vectors and as pictures.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { paintShot } from '../../src/common/vector-shot.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { scaleOf } from '../../src/main/vision/scale.ts';
import { rasterScene } from '../../src/main/vision/scene/raster-scene.ts';
import { vectorScene } from '../../src/main/vision/scene/vector-scene.ts';
import { scratch } from './scratch.ts';

export const FRAMES = 24;
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const shifted = (drawing, dx, dy = 0) =>
  drawing.map((stroke) => stroke.map(([x, y]) => [x + dx, y + dy]));

/** From "x,y x,y | x,y …". */
export const drawn = (text) =>
  text.split('|').map((stroke) =>
    stroke
      .trim()
      .split(' ')
      .map((point) => point.split(',').map(Number)),
  );

export function jittered(drawing, amount, seed) {
  const noise = (value) => amount * Math.sin(value * 12.9898 + seed * 78.233 + seed * seed * value);
  return drawing.map((stroke) => stroke.map(([x, y]) => [x + noise(x + y), y + noise(x - y)]));
}

export const BODY = drawn('-40,110 -25,85 30,85 50,60 70,70 45,110 35,140 -35,140 -40,110');
export const TREE = drawn('410,120 410,70 | 410,70 385,60 395,30 425,28 438,58 410,70');

export function walker(frame, speed = 7) {
  const swing = 22 * Math.sin(frame * 0.7);
  const legs = drawn(`-25,140 ${-25 + swing},200 | 25,140 ${25 - swing},200`);
  return shifted([...BODY, ...legs], 110 + speed * frame);
}

export function testShot(changes = {}) {
  const repeated = (drawing, count, gap) => times(count, (index) => shifted(drawing, gap * index)).flat();
  const objects = [
    { id: 'tree', plane: 'far', strokes: TREE },
    {
      id: 'fence',
      plane: 'far',
      strokes: [...drawn('-200,115 900,115'), ...repeated(drawn('20,95 20,135'), 9, 83)],
    },
    {
      id: 'path',
      plane: 'ground',
      strokes: [...drawn('-200,201 900,201'), ...repeated(drawn('12,212 20,224 29,210'), 12, 59)],
    },
    { id: 'grass', plane: 'fore', strokes: repeated(drawn('30,262 38,246 47,262'), 12, 71) },
  ];
  return {
    W: 480,
    H: 270,
    fps: 24,
    z_ref: 2,
    planes: Object.entries({ sky: 30, far: 4, ground: 2, char: 2, fore: 1.25 }).map(([id, z]) => ({ id, z })),
    objects: objects.map((object) => ({ ...object, source: 'agent' })),
    cast: { frames: times(FRAMES, (frame) => walker(frame)), keys: times(FRAMES / 4, (key) => 4 * key) },
    xsheet: times(FRAMES, (f) => ({ f, kind: f % 4 ? 'I' : 'K' })),
    ...changes,
  };
}

/** The shot, with each object drawn anew on each frame. */
export function redrawn(shot, draw) {
  const objects = shot.objects.map((object) => ({
    ...object,
    frames: times(FRAMES, (frame) => draw(object, frame)),
  }));
  return { ...shot, objects };
}

function factsOf({ W: width, H: height, cast }) {
  const scale = scaleOf({ width, height });
  return {
    width,
    height,
    frames: cast.frames.length,
    fps: 24,
    firstNumber: 0,
    keys: cast.keys ?? [],
    isCycle: false,
    scale,
  };
}

export function asVectors(plain) {
  const shot = { ...plain, shown: [...plain.cast.frames.keys()] };
  const take = factsOf(shot);
  return { take, shot, scene: vectorScene(shot, take.keys, null) };
}

export async function asPictures(shot, camera = null) {
  const folder = scratch();
  for (const frame of shot.cast.frames.keys()) {
    const canvas = createCanvas(shot.W, shot.H);
    const pen = canvas.getContext('2d');
    // One firm pen for every plane, so that all of them are traced.
    pen.lineWidth = 2;
    Object.defineProperty(pen, 'lineWidth', { set: () => {} });
    paintShot(pen, shot, frame);
    writeFileSync(join(folder, `${100 + frame}.png`), canvas.encodeSync('png'));
  }
  const take = factsOf(shot);
  return { take, scene: await rasterScene({ ...(await openClip(folder)), keys: take.keys }, camera, {}) };
}
