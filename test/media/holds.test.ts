import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { differsVisibly } from '../../src/main/media/clips/holds.ts';
import { whitePicture } from '../../src/main/media/pictures/raw.ts';
import { ffmpeg } from '../support/numbered.ts';
import { exposuresOf, newFile, repeated } from './strips.ts';

/** Thin lines on toned paper. The third drawing only blinks, and the fifth only changes colour. */
function drawing([x, isBlinking, paint]) {
  const canvas = createCanvas(160, 90);
  const pen = canvas.getContext('2d');
  pen.fillStyle = '#f4f0e6';
  pen.fillRect(0, 0, 160, 90);
  pen.fillStyle = paint;
  pen.arc(x, 45, 30, 0, 7);
  pen.fill();
  for (let hair = 0; hair < 12; hair++) pen.lineTo(x - 40 + hair * 7, 4 + (hair % 2) * 14);
  pen.stroke();
  pen.fillStyle = 'black';
  pen.fillRect(x + 8, 40, 4, isBlinking ? 1 : 5);
  return Buffer.from(canvas.data());
}

test('holds are found in lossy movies, down to a blink', async () => {
  const poses = [
    [60, false, '#e8b090'],
    [61, false, '#e8b090'],
    [61, true, '#e8b090'],
    [90, false, '#e8b090'],
    [90, false, '#90c8e8'],
  ];
  const [h264, mpeg4] = [newFile('a.mp4'), newFile('a.avi')];
  // Keyframes fall inside the holds, where they change every pixel a little.
  await ffmpeg(
    [
      ...['-f', 'rawvideo', '-pix_fmt', 'rgba', '-s', '160x90', '-r', '24', '-i', '-'],
      ...['-pix_fmt', 'yuv420p', '-g', '5', '-crf', '23', h264, '-g', '5', '-q:v', '5', mpeg4],
    ],
    Buffer.concat(repeated(poses.map(drawing), [2, 6, 3, 1, 6])),
  );
  const { before, after, source } = await exposuresOf([h264, mpeg4, h264]);
  expect(before.changes).toEqual([0, 2, 8, 11, 12]);
  expect(after.changes).toEqual([0, 2, 8, 11, 12]);
  // In footage, the least change is a new picture.
  expect(source.changes).toEqual(expect.arrayContaining([...before.changes, 5]));
});

test('a change that is noise beside hard ink is a new drawing on bare paper', () => {
  const size = { width: 8, height: 8 };
  const withRows = (...levels) => {
    const picture = whitePicture(size);
    for (const [row, level] of levels.entries()) picture.fill(level, row * 8, row * 8 + 8);
    return picture;
  };
  expect(differsVisibly(withRows(16, 235), withRows(16, 145), size)).toBe(false);
  expect(differsVisibly(withRows(235, 235), withRows(235, 145), size)).toBe(true);
});
