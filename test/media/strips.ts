// Builds small strips and reads them back.
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readStamp, stampRect } from '../../src/common/stamp.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { buildStrip } from '../../src/main/media/strips/build.ts';
import { findHolds, planStreams } from '../../src/main/media/strips/streams.ts';
import { cachePath } from '../../src/main/system/places.ts';
import { ffmpeg, numberedMovie, readNumber, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

const HEIGHT = 90;
export const TINY = { width: 64, height: 32 };
const ROLES = ['before', 'after', 'source'];

export const newFile = (name) => join(scratch(), name);

/** Each input is a path, or `{path, fps}` with any of a strip input's fields. The third is the source. */
async function panelsOf(inputs) {
  const opened = [inputs].flat().map(async (input, index) => {
    const { path, fps, ...rest } = typeof input === 'string' ? { path: input } : input;
    const role = ROLES[index];
    return { role, name: role, isSource: role === 'source', clip: await openClip(path, { fps }), ...rest };
  });
  return Promise.all(opened);
}

export const stripOf = async (inputs, request = {}, work = {}) =>
  buildStrip({ inputs: await panelsOf(inputs), height: HEIGHT, ...request }, work);

/** What the studio's timeline shows of the same inputs. */
export async function exposuresOf(inputs) {
  const request = { inputs: await panelsOf(inputs) };
  await findHolds(request);
  return (await planStreams(request)).exposures;
}

/** Every frame as RGBA, decoded by the file's own colour tags. */
export async function framesOf({ path, panels }, barHeight = 0) {
  const even = (length) => length + (length % 2);
  const last = panels.at(-1);
  let [width, height] = [even(last.x + last.width), even(last.height) + barHeight];
  const exactly = ['-fps_mode', 'passthrough', '-vf', 'scale=flags=accurate_rnd+full_chroma_int'];
  const bytes = await ffmpeg(['-i', `file:${path}`, ...exactly, '-f', 'rawvideo', '-pix_fmt', 'rgba', '-']);
  // A blind strip has a band under its panels, which starts with the stamp of frame 0.
  const stamp = stampRect(panels);
  const stride = Math.max(width, stamp.width);
  const rows = upTo(stamp.height).map((row) =>
    bytes.subarray((stamp.y + row) * stride * 4).subarray(0, stamp.width * 4),
  );
  if (readStamp(Buffer.concat(rows)) === 0) [width, height] = [stride, height + stamp.height];
  const size = width * height * 4;
  if (bytes.length % size !== 0) throw new Error(`The strip is not ${width}×${height}.`);
  return Array.from({ length: bytes.length / size }, (_, index) => ({
    width,
    height,
    data: bytes.subarray(index * size, (index + 1) * size),
  }));
}

/** For each panel, the number on each frame. */
export async function numbersIn(strip) {
  const frames = await framesOf(strip);
  return strip.panels.map((panel) => frames.map((frame) => readNumber(frame, panel)?.number));
}

export const numbersOf = async (input) => (await numbersIn(await stripOf(input)))[0];

/** Starting ffmpeg is most of a test's cost, so these are checked three to a strip. */
export async function expectNumbers(paths, numbers, placing = {}) {
  for (let first = 0; first < paths.length; first += ROLES.length) {
    const some = paths.slice(first, first + ROLES.length);
    const strip = await stripOf(
      some.map((path) => ({ path, ...placing })),
      { height: TINY.height },
    );
    for (const [index, shown] of (await numbersIn(strip)).entries())
      expect(shown, some[index]).toEqual(numbers);
  }
}

/** The same numbered frames in several files, from one run. `formats` gives each file name's arguments. */
export async function moviesIn(formats, options) {
  const paths = Object.keys(formats).map(newFile);
  const args = Object.values(formats).flatMap((format, index) => [...format, `file:${paths[index]}`]);
  await numberedMovie(paths.at(-1), { ...options, args: args.slice(0, -1) });
  return paths;
}

export function colourAt({ data, width }, x, y) {
  const at = (Math.floor(y) * width + Math.floor(x)) * 4;
  return [...data.subarray(at, at + 3)];
}

export const distance = (a, b) => Math.max(...a.map((value, index) => Math.abs(value - b[index])));

/** `repeated([7, 8], [2, 1])` is 7, 7, 8. */
export const repeated = (values, counts) =>
  values.flatMap((value, index) => Array(counts[index] ?? counts).fill(value));

/** Runs a task, and resolves to the ffmpeg processes that it started. */
export async function ffmpegsOf(task) {
  const started = [];
  const note = ({ process }) => started.push(process);
  subscribe('child_process', note);
  await task().finally(() => unsubscribe('child_process', note));
  return started;
}

export const isRunning = ({ exitCode, signalCode }) => exitCode === null && signalCode === null;

/** The paths of the cache's files whose names end so. */
export const cacheFiles = (ending = '') =>
  readdirSync(cachePath('media'))
    .filter((name) => name.endsWith(ending))
    .map((name) => cachePath('media', name));
