// ICC profiles. Most that are embedded are sRGB under one name or another, and must change no pixel.
import { sha256 } from '../../system/index.ts';
import { withSharp } from './sharp.ts';
import { asTiff } from './tiff.ts';

const LEVELS = [0, 8, 24, 64, 128, 192, 255];

const verdicts = new Map<string, Promise<boolean>>();

export function isRgbProfile(profile: Buffer): boolean {
  return profile.toString('latin1', 16, 20) === 'RGB ';
}

/** Goes by what the profile does to a chart of colours. */
export function isSrgb(profile: Buffer): Promise<boolean> {
  const key = sha256(profile);
  const verdict = verdicts.get(key) ?? keepsColours(profile);
  verdicts.set(key, verdict);
  return verdict;
}

async function keepsColours(profile: Buffer): Promise<boolean> {
  if (!isRgbProfile(profile)) return false;
  const data = Uint8Array.from(
    LEVELS.flatMap((red) => LEVELS.flatMap((green) => LEVELS.flatMap((blue) => [red, green, blue, 255]))),
  );
  const chart = await withSharp(asTiff({ width: data.length / 4, height: 1, data }, { profile }));
  const shown = await chart.raw().toBuffer();
  // Next to a full channel, the rounding in a profile moves an empty one by a few levels.
  return data.every((value, at) => Math.abs(value - (shown[at] as number)) <= (value < 16 ? 6 : 1));
}
