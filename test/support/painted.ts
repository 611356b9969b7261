// Takes that are not clean line art, made from polygons.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { scratch } from './scratch.ts';

function seeded(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 16807) % 2147483647;
    return state / 2147483647;
  };
}

const fillWith = (pen, fillStyle, ...box) => Object.assign(pen, { fillStyle }).fillRect(...box);

export const BACKGROUNDS = {
  none: () => {},
  white: (pen, { width, height }) => fillWith(pen, '#fff', 0, 0, width, height),
  /** A sky, a field and some bushes, which `pan` moves. */
  landscape: (pen, { width, height }, _frame, pan = 0) => {
    const sky = pen.createLinearGradient(0, 0, 0, height);
    sky.addColorStop(0, '#2f62b8');
    sky.addColorStop(1, '#d8ecf5');
    fillWith(pen, sky, 0, 0, width, height);
    fillWith(pen, '#4f8a3c', 0, 0.62 * height, width, height);
    const random = seeded(3);
    for (let bush = 0; bush < 160; bush++) {
      const [x, y] = [2 * random() * width - pan, random() * height];
      fillWith(pen, `hsl(${100 + 110 * random()} 45% ${25 + 40 * random()}%)`, x, y, width / 12, height / 10);
    }
  },
};

function trace(pen, polygons, shake = () => 0) {
  pen.beginPath();
  for (const corners of polygons) {
    for (const [index, [x, y]] of corners.entries())
      pen[index ? 'lineTo' : 'moveTo'](x + shake(), y + shake());
    pen.closePath();
  }
}

/** `rule` is how the polygons are filled: an outline has holes, and a walker's legs overlap. */
export const BRUSHES = {
  flat:
    (colour) =>
    (pen, polygons, { rule }) => {
      trace(pen, polygons);
      Object.assign(pen, { fillStyle: colour }).fill(rule);
    },
  shaded: (pen, polygons, { width, height, rule }) => {
    const paint = pen.createLinearGradient(0, 0.2 * height, 0.2 * width, height);
    paint.addColorStop(0, '#ffd9a0');
    paint.addColorStop(1, '#8a2f1c');
    trace(pen, polygons);
    Object.assign(pen, { fillStyle: paint }).fill(rule);
  },
  ink: (pen, polygons) => {
    trace(pen, polygons);
    Object.assign(pen, { strokeStyle: '#111', lineWidth: 2.5, lineJoin: 'round' }).stroke();
  },
  /** Pale lines, each gone over three times. */
  pencil: (pen, polygons, { frame }) => {
    const random = seeded(frame);
    for (let pass = 0; pass < 3; pass++) {
      trace(pen, polygons, () => 3 * random() - 1.5);
      Object.assign(pen, { strokeStyle: '#bcbcc4', lineWidth: 1.2 }).stroke();
    }
  },
};

/** Writes a folder of numbered pictures. */
export function paintTake(frames, size, background, brushes, rule = 'nonzero') {
  const folder = join(scratch(), 'frames');
  mkdirSync(folder);
  const made = new Map();
  for (const [frame, polygons] of frames.entries()) {
    if (!made.has(polygons)) {
      const pen = createCanvas(size.width, size.height).getContext('2d');
      background(pen, size, frame);
      for (const brush of [brushes].flat()) brush(pen, polygons, { ...size, frame, rule });
      made.set(polygons, pen.canvas.encodeSync('png'));
    }
    writeFileSync(join(folder, `${frame}.png`), made.get(polygons));
  }
  return folder;
}
