// Vector takes: read from shot.json, and painted at the size at which they are shown.

import { setImmediate } from 'node:timers/promises';
import schema from '../../../../schemas/shot.schema.json' with { type: 'json' };
import type { Shot } from '../../../common/formats/shot.ts';
import { parseRate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { paintShot, shotFault } from '../../../common/vector-shot.ts';
import { forgivingChecker, readJson } from '../../system/index.ts';
import { type Content, PAINTED, type Span } from '../clip.ts';
import type { Look } from '../ffmpeg/filters.ts';
import type { Input } from '../ffmpeg/run.ts';
import { rawInput } from '../pictures/raw.ts';

const checkShot = forgivingChecker<Shot>(schema);

export function readShot(path: string): Promise<Shot> {
  return readJson(path, (value, what) => {
    if (!(value as Partial<Shot> | null)?.cast?.frames) {
      throw new Refusal(
        `${what} is not a vector shot: it has no cast.frames. If it comes with a movie, give that.`,
      );
    }
    const shot = checkShot(value, what);
    const fault = shotFault(shot);
    if (fault) throw new Refusal(`${what}: ${fault}. Export it again.`);
    return shot;
  });
}

export async function readVector(path: string): Promise<Content> {
  const { W, H, fps, cast, planes } = await readShot(path);
  return {
    width: W,
    height: H,
    fps: parseRate(String(Number(fps.toFixed(3)))),
    frames: cast.frames.length,
    starts: cast.frames.map((_, frame) => frame),
    firstNumber: 0,
    keys: [...new Set(cast.keys)].sort((a, b) => a - b),
    planes: planes.toSorted((a, b) => a.z - b.z).map(({ id, label }) => ({ id, label: label || id })),
    hasSound: false,
    warnings: [],
    coding: PAINTED,
  };
}

/** The frames of a shot, with the part of it in the look's crop painted to fill the look's size. */
export function vectorInput(path: string, frames: Span, look: Look): Input {
  return { options: rawInput('rgb0', look), from: painted(path, frames, look) };
}

async function* painted(
  path: string,
  frames: Span,
  { crop, hiddenPlanes, ...size }: Look,
): AsyncGenerator<Uint8Array> {
  const [whole, { createCanvas }] = await Promise.all([readShot(path), import('@napi-rs/canvas')]);
  const shot = { ...whole, planes: whole.planes.filter(({ id }) => !hiddenPlanes?.includes(id)) };
  const { x, y, width, height } = crop ?? { x: 0, y: 0, width: shot.W, height: shot.H };
  const canvas = createCanvas(size.width, size.height);
  const context = canvas.getContext('2d');
  for (let frame = frames.start; frame < frames.end; frame++) {
    // Without a reset, the canvas keeps every earlier frame's strokes to replay.
    context.reset();
    context.scale(size.width / width, size.height / height);
    context.translate(-x, -y);
    paintShot(context, shot, frame);
    yield Buffer.from(canvas.data());
    await setImmediate();
  }
}
