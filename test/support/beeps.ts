// Sounds with a beep that lasts one frame, and reading back where it falls.
import { ffmpeg, upTo } from './numbered.ts';

/** A second of sound at 24 fps. */
export async function beepFile(path, frame, args = []) {
  await ffmpeg([
    '-f',
    'lavfi',
    '-i',
    `aevalsrc='sin(6000*t)*eq(floor(t*24),${frame})':s=44100:d=1`,
    ...args,
    path,
  ]);
  return path;
}

export const samplesOf = (path) => ffmpeg(['-i', path, '-ac', '1', '-ar', '48000', '-f', 'f32le', '-']);

/** The frames on which a beep starts, to a quarter of a frame. */
export async function beepsIn({ path, frames }) {
  const QUARTER = 500;
  const bytes = await samplesOf(path);
  const samples = upTo(bytes.length / 4).map((index) => Math.abs(bytes.readFloatLE(index * 4)));
  const levels = upTo(frames * 4).map((quarter) => samples.slice(quarter * QUARTER, (quarter + 1) * QUARTER));
  const isLoud = levels.map((level) => level.reduce((a, b) => a + b, 0) / QUARTER > 0.25);
  return upTo(frames * 4).flatMap((quarter) => (isLoud[quarter] && !isLoud[quarter - 1] ? quarter / 4 : []));
}
