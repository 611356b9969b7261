// Arithmetic on the samples that a file stores. Each function changes them in place, unless it returns new ones.
import type { Header } from './image.ts';
import type { Samples } from './tiff.ts';

type Values = Samples['data'];

let srgbCurve: Uint16Array | undefined;

function fullValue(data: Values): number {
  return data.BYTES_PER_ELEMENT === 1 ? 255 : 65535;
}

/** Makes the alpha straight. */
export function straighten(data: Values, alpha: Header['alpha'] = 'straight'): void {
  if (alpha === 'straight') return;
  const full = fullValue(data);
  const isUnused = alpha === 'unused' || (alpha === 'doubtful' && outshinesAlpha(data));
  for (let at = 3; at < data.length; at += 4) {
    const cover = data[at] as number;
    if (isUnused) data[at] = full;
    if (isUnused || cover === full || cover === 0) continue;
    const backing = alpha === 'matted' ? full - cover : 0;
    for (let colour = at - 3; colour < at; colour++)
      data[colour] = Math.min(full, Math.max(0, (((data[colour] as number) - backing) * full) / cover + 0.5));
  }
}

/** A premultiplied colour never does. */
function outshinesAlpha(data: Values): boolean {
  for (let at = 0; at < data.length; at++) if ((data[at] as number) > (data[at | 3] as number)) return true;
  return false;
}

export function hasTransparency(data: Uint8Array): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 255) return true;
  return false;
}

/** Rounded to 8 bits. Linear light goes through the sRGB curve on the way. */
export function toBytes(data: Values, isLinear: boolean = false): Uint8Array {
  if (data instanceof Uint8Array) return data;
  srgbCurve ??= Uint16Array.from({ length: 65536 }, (_, level) => {
    const light = level / 65535;
    return 65535 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055) + 0.5;
  });
  const [curve, bytes] = [srgbCurve, new Uint8Array(data.length)];
  for (let at = 0; at < data.length; at++) {
    const value = data[at] as number;
    bytes[at] = ((isLinear && (at & 3) !== 3 ? (curve[value] as number) : value) + 128) / 257;
  }
  return bytes;
}

/** The whole picture, of which `data` is the header's window. The rest is clear black. */
export function placed(data: Values, { width, height, window }: Header): Values {
  if (!window || [window.x, window.y, window.width - width, window.height - height].every((gap) => gap === 0))
    return data;
  const whole = new (data instanceof Uint8Array ? Uint8Array : Uint16Array)(width * height * 4);
  const [left, right] = [Math.max(0, window.x), Math.min(width, window.x + window.width)];
  for (let y = Math.max(0, window.y); left < right && y < Math.min(height, window.y + window.height); y++) {
    const from = (y - window.y) * window.width - window.x;
    whole.set(data.subarray(4 * (from + left), 4 * (from + right)), 4 * (y * width + left));
  }
  return whole;
}

/** 16-bit RGBA from any number of channels, of which the first `colours` are colour and the next is alpha. */
export function fromFloats(
  floats: Float32Array,
  channels: number,
  colours: number,
  full: number,
): Uint16Array {
  const data = new Uint16Array((floats.length / channels) * 4);
  for (let at = 0; at < data.length; at++) {
    const channel = (at & 3) === 3 ? colours : Math.min(at & 3, colours - 1);
    const value = channel < channels ? (floats[(at >> 2) * channels + channel] as number) / full : 1;
    data[at] = Math.min(Math.max(value, 0), 1) * 65535 + 0.5;
  }
  return data;
}
