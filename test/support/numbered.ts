// Frames that carry their own number, as black and white cells that survive scaling and compression.
// The top half holds 16 bits: the number, and a tag that tells clips apart. The bottom half is its negative.
import { execFile } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';

const COLUMNS = 8;
const ROWS = 4;
const BITS = 16;
const TAGS = 8;

/** RGBA pixels of one frame. With `transparent`, the white cells are transparent black instead. */
export function numberedFrame(number, { width = 160, height = 90, tag = 0, transparent = false } = {}) {
  const code = number * TAGS + tag;
  const pixels = Buffer.alloc(width * height * 4, transparent ? 0 : 255);
  const ink = Buffer.from([0, 0, 0, 255]);
  const edge = (column) => Math.round((column * width) / COLUMNS);
  for (let y = 0; y < height; y++) {
    for (let column = 0; column < COLUMNS; column++) {
      const cell = Math.floor((y * ROWS) / height) * COLUMNS + column;
      const isSet = Boolean((code >> (cell % BITS)) & 1);
      if (isSet !== cell < BITS) continue;
      pixels.fill(ink, (y * width + edge(column)) * 4, (y * width + edge(column + 1)) * 4);
    }
  }
  return pixels;
}

/** `{number, tag}` of the frame in `rect` of an ImageData-like RGBA image, or null if none is there. */
export function readNumber(image, rect = { x: 0, y: 0, width: image.width, height: image.height }) {
  const green = (cell) => {
    const x = Math.floor(rect.x + (((cell % COLUMNS) + 0.5) * rect.width) / COLUMNS);
    const y = Math.floor(rect.y + ((Math.floor(cell / COLUMNS) + 0.5) * rect.height) / ROWS);
    return image.data[(y * image.width + x) * 4 + 1];
  };
  let code = 0;
  for (let bit = 0; bit < BITS; bit++) {
    const contrast = green(bit + BITS) - green(bit);
    if (!(Math.abs(contrast) > 160)) return null;
    if (contrast > 0) code |= 1 << bit;
  }
  return { number: Math.floor(code / TAGS), tag: code % TAGS };
}

/** 0, 1, … count - 1. */
export const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** Runs the ffmpeg under test and resolves to what it writes on stdout. */
export function ffmpeg(args, input) {
  return new Promise((resolve, reject) => {
    const child = execFile(
      process.env.FFMPEG_PATH ?? 'ffmpeg',
      ['-v', 'error', '-y', ...args],
      { encoding: 'buffer', maxBuffer: 2 ** 31 },
      (error, stdout) => (error ? reject(error) : resolve(stdout)),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Writes a movie of `frames` counted frames, or of the given `numbers`. `args` go after the first input. */
export async function numberedMovie(path, options = {}) {
  const { frames = 24, numbers = upTo(frames), fps = '24', width = 160, height = 90 } = options;
  const { args = ['-pix_fmt', 'yuv420p'] } = options;
  const raw = [
    '-f',
    'rawvideo',
    '-pix_fmt',
    'rgba',
    '-s',
    `${width}x${height}`,
    '-framerate',
    fps,
    '-i',
    '-',
  ];
  const pixels = Buffer.concat(numbers.map((number) => numberedFrame(number, options)));
  await ffmpeg([...raw, ...args, `file:${path}`], pixels);
  return path;
}

/** Writes one image, in the format that its extension names. */
export async function numberedImage(path, number, options = {}) {
  const { width = 160, height = 90 } = options;
  await sharp(numberedFrame(number, options), { raw: { width, height, channels: 4 } }).toFile(path);
  return path;
}

/** Fills a folder with `frames` counted images, or the given `numbers`. `name` gets each one's index. */
export async function numberedSequence(folder, options = {}) {
  const { frames = 24, numbers = upTo(frames) } = options;
  const { name = (index) => `frame.${String(index + 1).padStart(4, '0')}.png` } = options;
  await mkdir(folder, { recursive: true });
  await Promise.all(
    numbers.map((number, index) => numberedImage(join(folder, name(index)), number, options)),
  );
  return folder;
}
