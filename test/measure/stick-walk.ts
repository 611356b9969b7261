// A two-legged stick figure whose every point is known, with the mistakes that animators make.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { scratch } from '../support/scratch.ts';

export const SIZE = { width: 480, height: 240 };
const FRAMES = 48;
export const KEYS = Array.from({ length: FRAMES / 4 }, (_, key) => 4 * key);
export const SPEED = 5;
const STRIDE = 16;
const GROUND = 200;
const BONE = 46;

/** `hold` 2 is on twos. In place, the ground moves and the body does not. */
export function walk({ hold = 1, inPlace = false, frames = FRAMES } = {}) {
  return Array.from({ length: frames }, (_, shown) => {
    const time = shown - (shown % hold);
    const shift = inPlace ? 140 - SPEED * time : 0;
    const hip = [80 + SPEED * time + shift, 122 + Math.cos((4 * Math.PI * time) / STRIDE)];
    const leg = (side, lag) => {
      const phase = (time + lag) % STRIDE;
      const swing = Math.max(0, phase / (STRIDE / 2) - 1);
      const landed = 80 + SPEED * (time - phase + STRIDE / 4) + shift;
      const foot = [landed + SPEED * STRIDE * swing, GROUND - 14 * Math.sin(Math.PI * swing)];
      return { [`knee_${side}`]: kneeBetween(hip, foot), [`foot_${side}`]: foot };
    };
    return { head: [hip[0] + 4, hip[1] - 70], hip, ...leg('l', 0), ...leg('r', STRIDE / 2) };
  });
}

function kneeBetween([x0, y0], [x1, y1]) {
  const span = Math.hypot(x1 - x0, y1 - y0);
  const out = Math.sqrt(BONE ** 2 - (span / 2) ** 2) / span;
  return [(x0 + x1) / 2 + (y1 - y0) * out, (y0 + y1) / 2 - (x1 - x0) * out];
}

/** The poses, with one point moved on each frame for which `by` gives an offset. */
export const moved = (poses, point, by) =>
  poses.map((pose, frame) => {
    const [dx, dy] = by(frame) ?? [0, 0];
    return { ...pose, [point]: [pose[point][0] + dx, pose[point][1] + dy] };
  });

/** Both feet creep forwards while they are down. */
export function skating(poses, perFrame) {
  const creep = (lag) => (frame) => {
    const phase = (frame + lag) % STRIDE;
    return [perFrame * Math.min(phase, STRIDE - phase), 0];
  };
  return moved(moved(poses, 'foot_l', creep(0)), 'foot_r', creep(STRIDE / 2));
}

/** Draws the poses as numbered PNGs, and writes them beside those. */
export function drawWalk(poses, { isBlank = false } = {}) {
  const folder = scratch();
  const media = join(folder, 'frames');
  mkdirSync(media);
  for (const [frame, { head, hip, knee_l, foot_l, knee_r, foot_r }] of poses.entries()) {
    const canvas = createCanvas(SIZE.width, SIZE.height);
    const pen = Object.assign(canvas.getContext('2d'), { fillStyle: 'white', lineWidth: 2 });
    pen.fillRect(0, 0, SIZE.width, SIZE.height);
    pen.arc(...head, 14, Math.PI / 2, 2.5 * Math.PI);
    for (const point of [hip, knee_l, foot_l, knee_l, hip, knee_r, foot_r]) pen.lineTo(...point);
    if (!isBlank) pen.stroke();
    writeFileSync(join(media, `${String(frame + 1).padStart(4, '0')}.png`), canvas.encodeSync('png'));
  }
  writeFileSync(join(folder, 'poses.json'), JSON.stringify(poses));
  return { media, poses: join(folder, 'poses.json'), keys: KEYS.filter((key) => key < poses.length) };
}
