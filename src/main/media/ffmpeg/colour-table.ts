// HDR and wide-gamut pictures are brought to BT.709 through a lookup table. ffmpeg's own way needs zscale,
// which many builds lack; a table gives the same picture with every build.
import { stat, writeFile } from 'node:fs/promises';
import { cached, entryPath } from '../cache.ts';
import type { Colour } from './log.ts';

type Rgb = number[];

const STEPS = 33;
const HEADER = `LUT_3D_SIZE ${STEPS}\n`;
const TABLE_BYTES = HEADER.length + STEPS ** 3 * '0.0000 0.0000 0.0000\n'.length;
const GAMMA = 2.4;
/** The brightness of white paper in an HDR picture, and of the brightest highlight kept, in nits (BT.2408). */
const PAPER_NITS = 203;
const PEAK_NITS = 1000;
/** Light below this share of paper white is left as it is; the rest is rolled off towards white. */
const KNEE = 0.6;

/** From linear light in other primaries to linear BT.709. */
const GAMUTS: Record<string, Rgb[]> = {
  bt2020: [
    [1.6605, -0.5876, -0.0729],
    [-0.1246, 1.1329, -0.0083],
    [-0.0182, -0.1006, 1.1188],
  ],
  smpte432: [
    [1.2249, -0.2249, 0],
    [-0.042, 1.042, 0],
    [-0.0197, -0.0786, 1.0983],
  ],
};

/** From an HDR signal to nits, by BT.2100. */
const HDR_CURVES: Record<string, (signal: Rgb) => Rgb> = {
  smpte2084: (signal) =>
    signal.map((value) => {
      const power = value ** (1 / 78.84375);
      return (
        10_000 * (Math.max(0, power - 0.8359375) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578125)
      );
    }),
  'arib-std-b67': (signal) => {
    const scene = signal.map((value) =>
      value <= 0.5 ? value ** 2 / 3 : (Math.exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12,
    );
    const gain = PEAK_NITS * dot([0.2627, 0.678, 0.0593], scene) ** 0.2;
    return scene.map((value) => value * gain);
  },
};

/** The path of a .cube file for these tags, or null where none is needed. */
export async function colourTable({ primaries, transfer }: Colour): Promise<string | null> {
  if (!GAMUTS[primaries] && !HDR_CURVES[transfer]) return null;
  const make = (draft: string): Promise<void> => {
    const rows = Array.from({ length: STEPS ** 3 }, (_, index) => {
      const signal = [1, STEPS, STEPS ** 2].map(
        (stride) => (Math.floor(index / stride) % STEPS) / (STEPS - 1),
      );
      return toBt709(signal, primaries, transfer)
        .map((value) => value.toFixed(4))
        .join(' ');
    });
    return writeFile(draft, `${HEADER}${rows.join('\n')}\n`, { flush: true });
  };
  const read = async (path: string): Promise<string | null> =>
    (await stat(path)).size === TABLE_BYTES ? path : null;
  return cached({ path: entryPath([primaries, transfer], 'cube'), read, make });
}

function toBt709(signal: Rgb, primaries: string, transfer: string): Rgb {
  const nits = HDR_CURVES[transfer]?.(signal);
  const light = nits?.map((value) => value / PAPER_NITS) ?? signal.map((value) => value ** GAMMA);
  const inGamut = GAMUTS[primaries]?.map((row) => Math.max(0, dot(row, light))) ?? light;
  return (nits ? rolledOff(inGamut) : inGamut).map((value) => Math.min(1, value) ** (1 / GAMMA));
}

/** Scales the three channels alike, which keeps the hue. */
function rolledOff(light: Rgb): Rgb {
  const brightest = Math.max(...light);
  if (brightest <= KNEE) return light;
  const excess = (brightest - KNEE) / (1 - KNEE);
  const shown = KNEE + ((1 - KNEE) * excess) / (1 + excess);
  return light.map((value) => (value * shown) / brightest);
}

function dot(a: Rgb, b: Rgb): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] as number), 0);
}
