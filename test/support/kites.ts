// A take that is quick to draw: a kite on a string, whose points are known.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { scratch } from './scratch.ts';

export const KITE_RIG = [
  { name: 'head', kind: 'head' },
  { name: 'foot', kind: 'foot', from: 'head' },
];

export const kiteAt = (x, y = 50) => ({ head: [x, y], foot: [x - 20, y + 80] });

/** A folder of 320×180 frames times `scale`, numbered from 1. A null pose is blank paper. */
export function drawKites(poses, scale = 1) {
  const folder = scratch();
  for (const [frame, pose] of poses.entries()) {
    const pen = createCanvas(320 * scale, 180 * scale).getContext('2d');
    pen.scale(scale, scale);
    Object.assign(pen, { fillStyle: '#fff', lineWidth: 2, lineJoin: 'round' }).fillRect(0, 0, 320, 180);
    if (pose) {
      const [[x, y], [footX, footY]] = [pose.head, pose.foot];
      const line = [
        [x, y + 14],
        [x - 10, y],
        [x, y - 9],
        [x + 10, y],
        [x, y + 14],
        [footX, footY],
        [footX + 16, footY],
      ];
      for (const point of line) pen.lineTo(...point);
      pen.stroke();
    }
    writeFileSync(join(folder, `${String(frame + 1).padStart(4, '0')}.png`), pen.canvas.encodeSync('png'));
  }
  return folder;
}
