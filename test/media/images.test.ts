// Each image is the picture that its header describes, wherever it is shown or measured.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeExr } from 'hdrify';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import {
  decodeFrame,
  greyOfImage,
  greyPictures,
  openClip,
  posterOf,
  thumbnailOf,
} from '../../src/main/media/index.ts';
import { ffmpeg } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { exr, hugePng, psd, samplesOf, tga, tiff, withDensity } from './image-files.ts';
import { colourAt, distance, framesOf, newFile, stripOf } from './strips.ts';

const SIZE = { width: 48, height: 32 };
const [RED, BLUE, WHITE] = [
  [200, 60, 40],
  [30, 160, 220],
  [255, 255, 255],
];
/** Blue, half opaque, over white. */
const PALE = [142, 207, 237];

/** Red at the top left, and blue elsewhere. `cover` is the blue's opacity. */
const card = (code = (colour) => colour, cover = 1) => ({
  ...SIZE,
  at: (x, y) => (x < 24 && y < 16 ? code(RED, 1) : code(BLUE, cover)),
});
const premultiplied = (colour, cover) => [...colour, 255].map((value) => Math.round(value * cover));
const unit = (colour) => colour.map((value) => value / 255);
const linear = (colour, cover = 1) => unit(colour).map((value) => cover * ((value + 0.055) / 1.055) ** 2.4);
const drawn = () => sharp(Buffer.from(samplesOf(card())), { raw: { ...SIZE, channels: 3 } });
const viaFfmpeg = async (...options) =>
  ffmpeg(['-i', '-', ...options, '-f', 'image2pipe', '-'], await drawn().png().toBuffer());

function saved(name, bytes, path = newFile(name)) {
  writeFileSync(path, bytes);
  return path;
}

function expectCard({ data, width, height }, blue = BLUE, what = '') {
  const overWhite = (x, y) => {
    const [red, green, blue, alpha] = data.subarray(4 * (y * width + x));
    return [red, green, blue].map((value) => 255 - ((255 - value) * alpha) / 255);
  };
  expect({ width, height }, what).toEqual(SIZE);
  for (const [x, y, colour] of [
    [8, 6, RED],
    [40, 6, blue],
    [8, 26, blue],
  ])
    expect(distance(overWhite(x, y), colour), `${what} at ${x},${y}: ${overWhite(x, y)}`).toBeLessThan(6);
}

const frameOf = async (path) => decodeFrame(await openClip(path), 0);

test.each([
  [
    'a TGA whose fourth channel has no alpha bits',
    'tga',
    () =>
      tga(
        card((c) => [...c, 0]),
        { alphaBits: 0 },
      ),
  ],
  [
    'a TGA whose extension disowns its alpha',
    'tga',
    () =>
      tga(
        card((c) => [...c, 0]),
        { alphaBits: 8, attributes: 2 },
      ),
  ],
  ['a premultiplied TGA', 'tga', () => tga(card(premultiplied, 0.5), { alphaBits: 8, attributes: 4 }), PALE],
  [
    'a premultiplied TGA that counts no alpha bits',
    'tga',
    () => tga(card(premultiplied, 0.5), { alphaBits: 0 }),
    PALE,
  ],
  [
    'a TIFF with a spare channel',
    'tif',
    () =>
      tiff(
        card((c) => [...c, 0]),
        { tags: { 338: 0 } },
      ),
  ],
  ['a premultiplied TIFF', 'tif', () => tiff(card(premultiplied, 0.5), { tags: { 338: 1 } }), PALE],
  [
    'a TIFF with straight alpha',
    'tif',
    () =>
      tiff(
        card((c, cover) => [...c, 255 * cover], 0.5),
        { tags: { 338: 2 } },
      ),
    PALE,
  ],
  [
    'a 16-bit TIFF',
    'tif',
    () =>
      tiff(
        card((c) => c.map((value) => 257 * value)),
        { Type: Uint16Array },
      ),
  ],
  ['a half-float TIFF', 'tif', () => tiff(card(unit), { Type: Float16Array })],
  [
    'a premultiplied float TIFF',
    'tif',
    () =>
      tiff(
        card((c, cover) => unit(premultiplied(c, cover)), 0.5),
        { Type: Float32Array, tags: { 338: 1 } },
      ),
    PALE,
  ],
  [
    'a TIFF with JPEG compression',
    'tif',
    () => drawn().tiff({ compression: 'jpeg', quality: 98 }).toBuffer(),
  ],
  [
    'a TIFF on its side',
    'tif',
    () => tiff({ width: 32, height: 48, at: (x, y) => card().at(47 - y, x) }, { tags: { 274: 6 } }),
  ],
  ['a PNG in Display P3', 'png', () => drawn().withIccProfile('p3').png().toBuffer()],
  [
    'a 16-bit PNG in Display P3',
    'png',
    async () =>
      sharp(await drawn().withIccProfile('p3').png().toBuffer(), { ignoreIcc: true })
        .keepIccProfile()
        .toColourspace('rgb16')
        .png()
        .toBuffer(),
  ],
  [
    'a JPEG in Display P3',
    'jpg',
    () => drawn().withIccProfile('p3').jpeg({ quality: 98, chromaSubsampling: '4:4:4' }).toBuffer(),
  ],
  ['a TIFF in Display P3', 'tif', () => drawn().withIccProfile('p3').tiff({ compression: 'lzw' }).toBuffer()],
  [
    'a PNG with wide pixels',
    'png',
    async () => withDensity(await drawn().resize(24, 32, { fit: 'fill' }).png().toBuffer(), 1000, 2000),
  ],
  [
    'a PNG with wide pixels from ffmpeg',
    'png',
    () => viaFfmpeg('-vf', 'scale=24:32,setsar=2', '-c:v', 'png'),
  ],
  ['a 10-bit DPX', 'dpx', () => viaFfmpeg('-c:v', 'dpx', '-pix_fmt', 'gbrp10le')],
  [
    'an EXR with alpha',
    'exr',
    () =>
      exr(
        card((c, cover) => [...linear(c, cover), cover].reverse(), 0.5),
        [...'ABGR'],
      ),
    PALE,
  ],
  [
    'the colour layer of an EXR',
    'exr',
    () =>
      exr(
        card((c) => [1, 1, 1, ...linear(c).reverse(), 9]),
        ['AO.B', 'AO.G', 'AO.R', 'Combined.B', 'Combined.G', 'Combined.R', 'Depth.Z'],
      ),
  ],
  [
    'an EXR that is stored past its frame',
    'exr',
    () =>
      exr({ width: 60, height: 50, at: (x, y) => linear(card().at(x - 10, y - 12)).reverse() }, [...'BGR'], {
        x: -10,
        y: -12,
        frame: SIZE,
      }),
  ],
  [
    'an EXR of which only a part is stored',
    'exr',
    () =>
      exr({ width: 10, height: 10, at: () => [1, ...linear(RED).reverse()] }, [...'ABGR'], {
        x: 4,
        y: 2,
        frame: SIZE,
      }),
    WHITE,
  ],
  // Written with the OpenEXR library: the card between two other layers, in DWAA.
  ['the colour layer of an EXR in DWA', 'exr', () => readFileSync(join(import.meta.dirname, 'layers.exr'))],
  ['a PSD with a saved selection', 'psd', () => psd(card((c) => [...c, 0]))],
  [
    'a PSD with transparency',
    'psd',
    () =>
      psd(
        card((c, cover) => (cover < 1 ? [...PALE, 128] : [...c, 255]), 0.5),
        { isTransparent: true },
      ),
    PALE,
  ],
])('%s', async (_, extension, make, blue) => {
  const path = saved(`a.${extension}`, await make());
  expectCard(await frameOf(path), blue, 'the frame');
  const [inStrip] = await framesOf(await stripOf(path, { height: SIZE.height }));
  expectCard(inStrip, blue, 'the strip');
});

test('an EXR is read in every usual compression', async () => {
  const data = Float32Array.from(samplesOf(card((c) => [...linear(c), 1])));
  for (const compression of ['rle', 'zips', 'zip', 'piz', 'pxr24', 'b44', 'b44a', 'dwaa', 'dwab']) {
    const bytes = writeExr({ ...SIZE, data, linearColorSpace: 'linear-rec709' }, { compression });
    expectCard(await frameOf(saved('a.exr', bytes)), BLUE, compression);
  }
});

test('thumbnails, posters and measures see the same picture', async () => {
  const path = saved('a.tga', tga(card(premultiplied, 0.5), { alphaBits: 8, attributes: 4 }));
  const clip = await openClip(path);
  for (const png of [await thumbnailOf(path, SIZE.height), await posterOf(clip, 0, SIZE.height)]) {
    const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    expectCard({ data, ...info }, PALE);
  }
  for (const { data } of [await greyOfImage(path), ...(await Array.fromAsync(greyPictures(clip)))])
    expect(distance([data[0], data.at(-1)], [100, 191])).toBeLessThan(3);
});

test.each([Float16Array, Float32Array])('a grey TIFF in %o keeps its grey', async (Type) => {
  const path = saved(
    'a.tif',
    tiff(
      card(() => [0.4]),
      { Type, tags: { 262: 1 } },
    ),
  );
  expect(colourAt(await frameOf(path), 0, 0)).toEqual([102, 102, 102]);
});

test('an sRGB profile changes no pixel', async () => {
  const path = saved('a.png', await drawn().withIccProfile('srgb').png().toBuffer());
  expect((await frameOf(path)).data).toEqual(await drawn().ensureAlpha().raw().toBuffer());
});

test('a black frame stays black among TGAs whose fourth channel is unused', async () => {
  const first = saved(
    '1.tga',
    tga(
      card((c) => [...c, 0]),
      { alphaBits: 0 },
    ),
  );
  saved(
    '',
    tga(
      card(() => [0, 0, 0, 0]),
      { alphaBits: 0 },
    ),
    join(dirname(first), '2.tga'),
  );
  const [, black] = await framesOf(await stripOf(first, { height: SIZE.height }));
  expect(distance(colourAt(black, 8, 8), [0, 0, 0])).toBeLessThan(4);
});

describe('refusals', () => {
  test.each([
    ['exr', () => exr(card(linear), [...'BGR'])],
    ['psd', () => psd(card())],
    ['dpx', () => viaFfmpeg('-c:v', 'dpx')],
    ['tif', () => tiff(card())],
    ['tga', () => tga(card(premultiplied), { alphaBits: 0 })],
  ])('a %s that is cut short is named among whole ones', async (extension, make) => {
    const [folder, bytes] = [scratch(), await make()];
    saved('', bytes, join(folder, `1.${extension}`));
    for (const length of [20, bytes.length >> 1]) {
      const path = saved('', bytes.subarray(0, length), join(folder, `2.${extension}`));
      await expect(openClip(folder), `${length}`).rejects.toThrow(`${path} is cut short or damaged`);
    }
  });

  test.each([
    [
      'a.exr',
      () =>
        exr(
          card(() => [1]),
          ['Z'],
        ),
      'has no layer of red, green and blue',
    ],
    ['a.tif', () => tiff(card(), { tags: { 258: 12 } }), 'has 12 bits a channel'],
    [
      'b.tif',
      () =>
        tiff(
          card(() => [1, 1]),
          { Type: Float32Array, tags: { 262: 1, 338: 1 } },
        ),
      'has grey and alpha in floats',
    ],
    ['a.psd', () => psd(card(), { mode: 9 }), 'is in a colour mode that Sweatbox cannot read'],
    ['a.png', () => hugePng(16385, 16385), 'is 16385×16385, past the limit of 16384 pixels a side'],
  ])('%s says why it cannot be shown', async (name, make, cause) => {
    await expect(openClip(saved(name, make()))).rejects.toThrow(cause);
  });
});

test('a PNG as large as the limit is read whole @long', { timeout: 300_000 }, async () => {
  const path = saved('a.png', hugePng(16384, 16384));
  const { width, height, data } = await frameOf(path);
  expect([width, height, ...data.subarray(0, 8)]).toEqual([16384, 16384, 255, 255, 255, 255, 0, 0, 0, 255]);
  const [shown] = await framesOf(await stripOf(path));
  expect(distance(colourAt(shown, 45, 45), [0, 0, 0])).toBeLessThan(4);
});
