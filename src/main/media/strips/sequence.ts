// Shots end to end in one movie, each fitted whole into its frame on black.
import type { Rate } from '../../../common/rate.ts';
import { sum } from '../../../common/statistics.ts';
import type { Rect } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import type { Size } from '../clip.ts';
import type { Input } from '../ffmpeg/run.ts';
import { blackPicture, paste, rawInput } from '../pictures/raw.ts';
import { livePictures } from './encode.ts';
import type { Picture } from './input.ts';
import { textPainter } from './labels.ts';
import { PORTABLE_FORMAT, TAG_BT709, writeMp4 } from './mp4.ts';
import { pictureOnFrame } from './schedule.ts';

export interface Passage {
  /** Null for black. */
  picture: Picture | null;
  /** The picture's own frame, from 0, for each frame of the movie. */
  frames: number[];
  /** Written in the middle, as on a slate. */
  title?: string;
  /** What is written along the bottom of one of its own frames, to the left and the right. */
  caption?: (own: number) => [string, string];
}

export interface Sequence extends Size {
  fps: Rate;
  passages: Passage[];
  /** A WAV of the same length. */
  sound: string | null;
}

export async function writeSequence(sequence: Sequence, path: string, work: Work): Promise<void> {
  const { fps, passages, sound } = sequence;
  const size = { width: evenUp(sequence.width), height: evenUp(sequence.height) };
  const total = sum(passages.map(({ frames }) => frames.length));
  async function* pictures(): AsyncGenerator<Buffer> {
    for (const passage of passages) yield* picturesOf(passage, size, work.signal);
  }
  const inputs: Input[] = [{ options: [...rawInput('yuv420p', size), '-framerate', fps], from: pictures() }];
  const options = ['-map', '0:v', '-vf', `setsar=1,${TAG_BT709}`];
  if (sound) {
    inputs.push({ options: [], from: sound });
    options.push('-map', '1:a', '-c:a', 'aac', '-b:a', '192k');
  }
  const outputs = [{ options: [...options, ...PORTABLE_FORMAT], to: path }];
  const onFrames = (done: number): void => work.report?.({ label: 'Writing the movie', done, total });
  await writeMp4({ inputs, outputs, signal: work.signal, onFrames }, path, total);
}

async function* picturesOf(passage: Passage, size: Size, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const { picture, frames, title, caption } = passage;
  const canvas = blackPicture(size);
  const line = 2 * Math.max(7, Math.round(size.height / 48));
  const middle = { ...size, x: 0, y: evenUp(size.height / 2 - 1.5 * line), height: 3 * line };
  if (title) (await textPainter(middle, canvas, size))([title]);
  const paintCaption =
    caption && (await textPainter({ ...middle, y: size.height - line, height: line }, canvas, size));
  const own = picture ? pastedInto(canvas, size, picture, frames, signal) : frames;
  for await (const frame of own) {
    if (caption) paintCaption?.(caption(frame));
    yield canvas;
  }
}

/** Yields each of `frames` once it is on the canvas. */
async function* pastedInto(
  canvas: Buffer,
  size: Size,
  { clip, crop, flip }: Picture,
  frames: number[],
  signal?: AbortSignal,
): AsyncGenerator<number> {
  const { x, y, ...box } = fitted(crop ?? clip, size);
  const shown = frames.map((frame) => pictureOnFrame(clip.starts, frame));
  const start = shown.reduce((a, b) => Math.min(a, b));
  const pictures = { start, end: shown.reduce((a, b) => Math.max(a, b)) + 1 };
  await using decoder = livePictures({ clip, pictures, look: { ...box, crop, flip } }, signal);
  const decoded = blackPicture(box);
  for (const [index, frame] of frames.entries()) {
    if (shown[index] !== shown[index - 1]) {
      await decoder.read((shown[index] as number) - start, decoded);
      paste(decoded, box, canvas, size, x, y);
    }
    yield frame;
  }
  await decoder.finish();
}

/** Colour is stored for every second pixel, so all four are even. */
function fitted(shape: Size, frame: Size): Rect {
  const scale = Math.min(frame.width / shape.width, frame.height / shape.height);
  const [width, height] = [shape.width, shape.height].map((side) =>
    evenUp(Math.round(side * scale) || 1),
  ) as [number, number];
  return {
    x: 2 * Math.floor((frame.width - width) / 4),
    y: 2 * Math.floor((frame.height - height) / 4),
    width,
    height,
  };
}

function evenUp(length: number): number {
  return 2 * Math.ceil(length / 2);
}
