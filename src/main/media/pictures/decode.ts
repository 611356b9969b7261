// Decodes a run of a clip's pictures, of whatever kind, as they are to be shown.

import { stat, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { cached, entryPath } from '../cache.ts';
import { type Clip, DEVELOPED, type Span } from '../clip.ts';
import { webpPictures } from '../clips/animated-webp.ts';
import { celsInput } from '../clips/cels.ts';
import { requireUnchanged } from '../clips/file-hashes.ts';
import { cutShort, movieInput } from '../clips/read-movie.ts';
import { type Look, type PixelFormat, pictureFilters } from '../ffmpeg/filters.ts';
import { everyPicture } from '../ffmpeg/inspect.ts';
import { type Colour, ffmpegSaid, showsDamage } from '../ffmpeg/log.ts';
import { type FfmpegRun, type Input, type Output, runFfmpeg } from '../ffmpeg/run.ts';
import { imageInput, pixelsInput } from '../images/feed.ts';
import { pipedPictures } from './raw.ts';

export interface Cut {
  clip: Clip;
  /** Stored pictures, not frames: see `Content.starts`. */
  pictures: Span;
  look: Look;
  /** Of those, the only ones that are wanted, in order. */
  only?: number[];
}

interface Feed {
  input: Input;
  /** Filters that give only the wanted pictures. */
  select: string[];
  /** What is left to do to them. */
  look: Look;
}

/** Seeking lands on a keyframe, and a picture just before one may depend on the keyframe before that. */
const SEEK_MARGIN_SECONDS = 2;
/** One picture for each frame, so that frames keep their numbers. Without a margin, the edge rows stay combed. */
const DEINTERLACE = [
  'pad=iw:ih+8:0:4',
  'fillborders=top=4:bottom=4:mode=reflect',
  'yadif=mode=send_frame:deint=interlaced',
  'crop=iw:ih-8',
];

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

/** Resolves only if every picture was written, and from the files that the clip was opened on. */
export async function decode(
  cut: Cut,
  format: PixelFormat,
  output: Output,
  { signal, onFrames }: Pick<FfmpegRun, 'signal' | 'onFrames'>,
): Promise<void> {
  const { clip, pictures } = cut;
  const table = await colourTable(clip.coding.colour);
  const { input, select, look } = await feedOf(cut);
  const isPicked = cut.only && clip.media.kind !== 'sequence';
  if (isPicked)
    select.push(`select=${cut.only?.map((each) => `eq(n\\,${each - pictures.start})`).join('+')}`);
  const filters = [...select, ...pictureFilters(clip, look, format, table && basename(table)), 'setsar=1'];
  let written = 0;
  const { succeeded, complaints } = await runFfmpeg({
    inputs: [input],
    outputs: [
      { ...output, options: [...everyPicture(clip.coding.track), '-vf', filters.join(), ...output.options] },
    ],
    cwd: table ? dirname(table) : undefined,
    signal,
    onFrames: (count) => {
      written = count;
      onFrames?.(count);
    },
  });
  await requireUnchanged(clip.media.files, clip.hashes, signal);
  const path = clip.media.files[0] as string;
  if (
    showsDamage(complaints) ||
    (succeeded && written !== (cut.only?.length ?? pictures.end - pictures.start))
  )
    throw cutShort(path);
  if (!succeeded)
    throw new Refusal(`The pictures of ${path} cannot be read. Export it again.`, ffmpegSaid(complaints));
}

/** Yields the same buffer of `bytes` each time, filled anew. */
export function decodedPictures(
  cut: Cut,
  format: PixelFormat,
  bytes: number,
  signal?: AbortSignal,
): AsyncGenerator<Buffer, void> {
  return pipedPictures((output, leaving) => decode(cut, format, output, { signal: leaving }), bytes, signal);
}

async function feedOf({ clip, pictures, look, only }: Cut): Promise<Feed> {
  const { kind, files } = clip.media;
  const { decoder, seekTimes, isInterlaced } = clip.coding;
  const { start, end } = pictures;
  const path = files[0] as string;
  if (kind === 'sequence') {
    const wanted = only?.map((picture) => files[picture] as string) ?? files.slice(start, end);
    return { input: imageInput(wanted, clip.coding, look.isMask), select: [], look };
  }
  if (clip.layers) return { input: celsInput(clip.layers, pictures, clip), select: [], look };
  if (kind === 'vector') {
    const { vectorInput } = await import('../clips/vector.ts');
    return {
      input: vectorInput(path, pictures, look),
      select: [],
      look: { ...look, crop: undefined },
    };
  }
  if (decoder === DEVELOPED)
    return { input: pixelsInput(webpPictures(path, pictures, clip)), select: [], look };
  // It looks at the neighbouring frames, so it comes before they are trimmed away.
  const whole = isInterlaced ? DEINTERLACE : [];
  const options = decoder ? ['-c:v', decoder] : [];
  if (!seekTimes) {
    return {
      input: movieInput(path, options),
      select: [...whole, `trim=start_frame=${start}:end_frame=${end}`],
      look,
    };
  }
  // trim rounds these to the movie's own clock, on which they are exact.
  const [from, until] = [seekTimes[start] as number, seekTimes[end]];
  const select = [
    ...whole,
    `trim=start=${from.toFixed(6)}${until === undefined ? '' : `:end=${until.toFixed(6)}`}`,
  ];
  const landing = from - SEEK_MARGIN_SECONDS;
  if (landing > clip.coding.startsAt)
    options.push('-noaccurate_seek', '-seek_timestamp', '1', '-ss', landing.toFixed(6));
  return { input: movieInput(path, options), select, look };
}

// HDR and wide-gamut pictures are brought to BT.709 through a lookup table. ffmpeg's own way needs zscale,
// which many builds lack; a table gives the same picture with every build.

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
