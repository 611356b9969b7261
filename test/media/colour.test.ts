import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { ffmpegPath } from '../../src/main/media/ffmpeg/run.ts';
import { run } from '../support/cli.ts';
import { ffmpeg, upTo } from '../support/numbered.ts';
import { colourAt, distance, framesOf, newFile, stripOf } from './strips.ts';

const GREEN = [40, 180, 60];
const WHITE = [255, 255, 255];
const PATCH = 32;

/** An image of colours in a row. */
async function chart(name, colours) {
  const [path, width] = [newFile(name), colours.length * PATCH];
  const pixels = upTo(width * PATCH).flatMap((at) => colours[Math.floor((at % width) / PATCH)]);
  await sharp(Buffer.from(pixels), { raw: { width, height: PATCH, channels: colours[0].length } }).toFile(
    path,
  );
  return path;
}

/** That chart as a movie in each coding. Starting ffmpeg is most of the cost, so one run makes them all. */
async function moviesOf(colours, codings) {
  const paths = codings.map(({ name = 'a.mkv' }) => newFile(name));
  const outputs = codings.flatMap(
    ({ matrix, range = 'tv', format = 'yuv420p', tags, codec = 'ffv1' }, index) => [
      '-vf',
      `scale=out_color_matrix=${matrix}:out_range=${range}:flags=accurate_rnd,format=${format},setparams=${tags}`,
      ...['-c:v', codec, paths[index]],
    ],
  );
  await ffmpeg(['-i', await chart('a.png', colours), ...outputs]);
  return paths;
}

/** For each panel, the colour of each patch. */
async function patchesIn(strip) {
  const [frame] = await framesOf(strip);
  return strip.panels.map(({ x, width }) =>
    upTo(width / PATCH).map((patch) => colourAt(frame, x + (patch + 0.5) * PATCH, PATCH / 2)),
  );
}

describe('one colour looks the same however it was stored', () => {
  const full = { matrix: 'bt709', range: 'pc', tags: 'colorspace=bt709:range=pc' };
  const codings = {
    'untagged, which is read as BT.601': { matrix: 'bt601', tags: 'colorspace=unknown:range=unknown' },
    'BT.601': { matrix: 'bt601', tags: 'colorspace=smpte170m' },
    'BT.709': { matrix: 'bt709', tags: 'colorspace=bt709' },
    'BT.709, full range': full,
    'BT.709, full range, in H.264': { ...full, format: 'yuvj420p', codec: 'libx264', name: 'a.mp4' },
    'BT.709, 10 bits': { matrix: 'bt709', format: 'yuv422p10le', tags: 'colorspace=bt709' },
    'BT.709, with alpha': { matrix: 'bt709', format: 'yuva444p10le', tags: 'colorspace=bt709' },
  };
  const images = ['a.png', 'a.jpg'];
  const shown = [];
  beforeAll(async () => {
    const paths = await moviesOf([GREEN, WHITE], Object.values(codings));
    for (const name of images) paths.push(await chart(name, [GREEN, WHITE]));
    while (paths.length > 0)
      shown.push(...(await patchesIn(await stripOf(paths.splice(0, 3), { height: PATCH }))));
  });

  test.each([...Object.keys(codings), ...images].map((name, index) => [name, index]))('%s', (_, index) => {
    const [green, white] = shown[index];
    expect(distance(green, GREEN)).toBeLessThanOrEqual(3);
    expect(distance(white, WHITE)).toBeLessThanOrEqual(1);
  });
});

test('half-transparent paint is laid over white, and 16-bit grey is a full ramp', async () => {
  const [paint, ramp] = [await chart('a.png', [[200, 0, 0, 128]]), newFile('ramp.png')];
  await ffmpeg([
    '-f',
    'lavfi',
    '-i',
    'nullsrc=s=90x90,format=gray16be,geq=lum=Y*65535/89',
    '-frames:v',
    '1',
    ramp,
  ]);
  const [frame] = await framesOf(await stripOf([paint, ramp]));
  expect(distance(colourAt(frame, 45, 45), [227, 127, 127])).toBeLessThanOrEqual(3);
  for (const y of upTo(90)) expect(Math.abs(colourAt(frame, 135, y)[1] - (y * 255) / 89)).toBeLessThan(5);
});

test('a line of one pixel keeps its ink in one pixel at half size, from a movie as from an image', async () => {
  const [image, movie] = [newFile('a.png'), newFile('a.mkv')];
  const pixels = Buffer.from(upTo(64 * 64).map((at) => (at % 64 === 20 ? 0 : 255)));
  await sharp(pixels, { raw: { width: 64, height: 64, channels: 1 } }).toFile(image);
  await ffmpeg(['-i', image, '-c:v', 'ffv1', '-pix_fmt', 'yuv420p', '-colorspace', 'bt709', movie]);
  const [frame] = await framesOf(await stripOf([image, movie], { height: 32 }));
  for (const centre of [10, 42]) {
    const across = [-1, 0, 1].map((step) => colourAt(frame, centre + step, 16)[1]);
    expect(distance(across, [255, 128, 255])).toBeLessThan(8);
  }
});

describe('HDR', () => {
  // BT.2408 puts white paper at 75% of an HLG signal and 58% of a PQ one, and a grey card at 38% of either.
  const greys = [0.38, 0.75, 0.58, 1].map((level) => [level, level, level]);
  const signals = [...greys, [0.5, 0.35, 0.35]].map((signal) =>
    signal.map((value) => Math.round(value * 255)),
  );
  let [strip, shown] = [];
  beforeAll(async () => {
    const codings = ['arib-std-b67', 'smpte2084'].map((transfer) => ({
      matrix: 'bt2020',
      format: 'yuv420p10le',
      tags: `colorspace=bt2020nc:color_primaries=bt2020:color_trc=${transfer}`,
    }));
    strip = await stripOf(await moviesOf(signals, codings), { height: PATCH });
    shown = await patchesIn(strip);
  });

  test.each([
    ['HLG', 0],
    ['PQ', 1],
  ])('in %s is tone-mapped', (_, index) => {
    const [card, hlgPaper, pqPaper, peak, [red, green]] = shown[index];
    expect(distance(card, [108, 108, 108])).toBeLessThan(6);
    expect(distance([hlgPaper, pqPaper][index], [232, 232, 232])).toBeLessThan(6);
    expect(Math.min(...peak)).toBeGreaterThan(245);
    // Left in BT.2020, the two would be 38 apart.
    expect(red - green).toBeGreaterThan(50);
  });

  test('leaves no trace in the tags, which say BT.709', async () => {
    const { stderr } = await run(ffmpegPath(), ['-i', strip.path]);
    expect(stderr).toMatch(/h264 .* yuv420p\(tv, bt709, progressive\)/);
    expect(stderr).toContain('start: 0.000000');
  });
});
