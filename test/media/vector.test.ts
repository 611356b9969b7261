import { readFileSync, writeFileSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { paintShot } from '../../src/common/vector-shot.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { numberedFrame, upTo } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { colourAt, distance, exposuresOf, framesOf, newFile, numbersIn, stripOf } from './strips.ts';

const [PAPER, INK, FAR_INK] = [
  [251, 250, 246],
  [20, 22, 27],
  [93, 101, 115],
];
const ZOOM = 10;

/** `stroke(1, 2, 3, 4)` runs from 1,2 to 3,4. */
const stroke = (...values) => upTo(values.length / 2).map((index) => values.slice(2 * index, 2 * index + 2));
const upright = (x) => stroke(x, 0, x, 20);
const level = stroke(0, 10, 40, 10);
const box = (gap = 0) => stroke(10, 5, 30, 5, 30, 15, 10, 15, 10, 5 + gap);

const planes = Object.entries({ char: 2, fore: 1, far: 8, mid: 4 }).map(([id, z]) => ({ id, z }));
const shotOf = (fields) => ({
  W: 40,
  H: 20,
  fps: 12,
  z_ref: 4,
  planes,
  cast: { frames: [[], []] },
  ...fields,
});

function saved(shot) {
  const path = newFile('shot.json');
  writeFileSync(path, typeof shot === 'string' ? shot : JSON.stringify(shot));
  return path;
}

function painted(shot, frame, zoom) {
  const pen = createCanvas(shot.W * zoom, shot.H * zoom).getContext('2d');
  pen.scale(zoom, zoom);
  paintShot(pen, shot, frame);
  return pen.getImageData(0, 0, shot.W * zoom, shot.H * zoom);
}

const colourOf = (fields, x, y, frame = 0) =>
  colourAt(painted(shotOf(fields), frame, ZOOM), x * ZOOM, y * ZOOM);

describe('the painter', () => {
  test.each([
    ['far', 12, 0.8, FAR_INK],
    ['mid', 14, 1.1, INK],
    ['fore', 26, 1.2, INK],
    ['char', 10, 1.6, INK],
  ])('a camera move of 4 takes a line on the %s plane from 10 to %i', (plane, x, width, ink) => {
    const drawing = [upright(10)];
    const content =
      plane === 'char' ? { cast: { frames: [[], drawing] } } : { objects: [{ plane, strokes: drawing }] };
    const image = painted(shotOf({ ...content, camera: stroke(0, 0, 4, 0) }), 1, 20);
    const inked = upTo(image.width).filter((column) => distance(colourAt(image, column, 200), ink) < 9);
    expect([inked[0], inked.length]).toEqual([Math.round((x - width / 2) * 20), width * 20]);
  });

  const behind = { plane: 'far', strokes: [level] };
  test.each([
    ['a nearly closed stroke hides what is behind', { plane: 'mid', strokes: [box(3.5)] }, PAPER],
    ['an open one does not', { plane: 'mid', strokes: [box(3.7)] }, FAR_INK],
    ['nor does grass', { plane: 'mid', class: 'grass', strokes: [box()] }, FAR_INK],
    ['nor ground', { plane: 'mid', class: 'ground', strokes: [box()] }, FAR_INK],
    ['nor an earlier object on the same plane', { plane: 'far', strokes: [box()] }, FAR_INK],
    [
      "an object's frames replace its held drawing",
      { plane: 'mid', strokes: [box()], frames: [[]] },
      FAR_INK,
    ],
    ['a lone point is a dot', { plane: 'mid', strokes: [stroke(20, 10)] }, INK],
  ])('%s', (_, object, colour) => {
    expect(colourOf({ objects: [object, behind] }, 20, 10)).toEqual(colour);
  });

  test("the cast's mask hides farther planes, with a margin, and not nearer ones", () => {
    const objects = [{ plane: 'fore', strokes: [upright(15)] }, behind];
    const fields = { objects, masks: [[box()], []], cast: { frames: [[upright(25)], []] } };
    expect([8, 9, 15, 20, 25].map((x) => colourOf(fields, x, 10))).toEqual([FAR_INK, PAPER, INK, PAPER, INK]);
    expect(colourOf(fields, 20, 10, 1)).toEqual(FAR_INK);
  });
});

test('a shot plays at its own rate with its keys, and can be trimmed, cropped and mirrored', async () => {
  // Each dark cell of a numbered frame becomes a patch of scribble.
  const scribbled = (number) => {
    const cells = numberedFrame(number, { width: 8, height: 4 });
    return upTo(32)
      .filter((cell) => cells[cell * 4] === 0)
      .map((cell) => [(cell % 8) * 5 + 2.5, (cell >> 3) * 5 + 2.5])
      .map(([x, y]) => stroke(x - 1, y, x + 1, y));
  };
  const frames = [0, 1, 1, 2].map(scribbled);
  const mirrored = frames.map((drawing) => drawing.map((points) => points.map(([x, y]) => [50 - x, y + 6])));
  const loose = {
    path: saved(shotOf({ W: 60, H: 30, fps: 23.976, cast: { frames: mirrored } })),
    ...{ crop: { x: 10, y: 6, width: 40, height: 20 }, flip: true, trim: { start: 2, end: 4 } },
  };
  const shot = saved(shotOf({ fps: 24000 / 1001, cast: { frames, keys: [3, 0] } }));
  const strip = await stripOf([shot, loose]);
  expect(strip.fps).toBe('24000/1001');
  expect((await exposuresOf(shot)).before).toMatchObject({ keys: [0, 3], changes: [0, 1, 3] });
  expect(await numbersIn(strip)).toEqual([
    [0, 1, 1, 2],
    [1, 2, 2, 2],
  ]);
});

test.each([
  ['{"W": 40,', 'is damaged'],
  ['null', 'is not a vector shot'],
  [{ frame_count: 2, frames: [] }, 'is not a vector shot'],
  [shotOf({ fps: 0 }), 'fps'],
  [shotOf({ cast: { frames: [[[[1, 'two']]]] } }), 'cast'],
  [shotOf({ planes: planes.slice(1) }), 'it has no plane "char"'],
  [shotOf({ objects: [{ plane: 'sky', strokes: [] }] }), 'the plane "sky", which is not among'],
  [shotOf({ camera: [[0, 0]] }), 'its camera has 1 position for 2 frames'],
  [shotOf({ cast: { frames: [[]], keys: [1] } }), 'frame 1 is a key, but the last frame is 0'],
])('faulty shot %# is refused by name', async (shot, cause) => {
  const path = saved(shot);
  const { name, message } = await openClip(path).catch((error) => error);
  expect(name).toBe('Refusal');
  expect(message).toContain(path);
  expect(message).toContain(cause);
});

test.skipIf(!hasSamples)('each frame of a real shot is nearest to its own painting', async () => {
  const path = sample('camel-takes', 'shot.json');
  const shot = JSON.parse(readFileSync(path, 'utf8'));
  const strip = await stripOf({ path, trim: { start: 8, end: 12 } }, { height: shot.H });
  const paintings = [8, 9, 10, 11].map((frame) => painted(shot, frame, 1).data);
  const error = (a, b) => a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length;
  expect(strip).toMatchObject({ fps: `${shot.fps}/1`, frames: 4, warnings: [] });
  for (const [index, { data }] of (await framesOf(strip)).entries()) {
    const errors = paintings.map((painting) => error(data, painting));
    expect(errors.indexOf(Math.min(...errors))).toBe(index);
    expect(errors[index]).toBeLessThan(2);
  }
});
