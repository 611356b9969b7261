// Image files written byte by byte, with the headers that no library here will write.
import { crc32, deflateSync } from 'node:zlib';

const pack = (Type, values) => Buffer.from(Type.from(values).buffer);
const big = (bytes, ...values) =>
  Buffer.concat(values.map((value) => pack(Int32Array, [value]).subarray(0, bytes).reverse()));

/** A picture is `{width, height, at(x, y)}`, where `at` gives a pixel's samples. */
export function samplesOf({ width, height, at }) {
  return Array.from({ length: width * height }, (_, pixel) =>
    at(pixel % width, Math.floor(pixel / width)),
  ).flat();
}

/** `tags` are shorts, by number. */
export function tiff(picture, { Type = Uint8Array, tags = {} } = {}) {
  const data = pack(Type, samplesOf(picture));
  const entries = Object.entries({
    256: picture.width,
    257: picture.height,
    258: 8 * Type.BYTES_PER_ELEMENT,
    262: 2,
    273: 8,
    277: picture.at(0, 0).length,
    279: data.length,
    339: Type.name.startsWith('Float') ? 3 : 1,
    ...tags,
  });
  const directory = [entries.length, ...entries.flatMap(([tag, value]) => [tag, 3, 1, 0, value, 0]), 0, 0];
  return Buffer.concat([
    Buffer.from('II*\0'),
    pack(Uint32Array, [8 + data.length]),
    data,
    pack(Uint16Array, directory),
  ]);
}

/** With four channels. `attributes` adds the extension area, which says what the fourth one is. */
export function tga(picture, { alphaBits, attributes }) {
  const head = Buffer.alloc(18);
  head[2] = 2;
  head.set(pack(Uint16Array, [picture.width, picture.height, 32 + 256 * (0x20 + alphaBits)]), 12);
  const data = pack(Uint8Array, samplesOf(picture));
  for (let at = 0; at < data.length; at += 4) data.subarray(at, at + 3).reverse();
  if (attributes === undefined) return Buffer.concat([head, data]);
  const extension = Buffer.alloc(495);
  extension.writeUInt16LE(495);
  extension[494] = attributes;
  const footer = [pack(Uint32Array, [18 + data.length, 0]), Buffer.from('TRUEVISION-XFILE.\0')];
  return Buffer.concat([head, data, extension, ...footer]);
}

/** Of floats, not compressed. `names` are the samples', in alphabetical order. It is stored at `x`, `y` in `frame`. */
export function exr(picture, names, { x = 0, y = 0, frame = picture } = {}) {
  const { width, height, at } = picture;
  const words = (...values) => pack(Int32Array, values);
  const field = (name, type, ...value) => [
    Buffer.from(`${name}\0${type}\0`),
    words(Buffer.concat(value).length),
    ...value,
  ];
  const zero = Buffer.alloc(1);
  const head = Buffer.concat([
    words(20000630, 2),
    ...field(
      'channels',
      'chlist',
      ...names.flatMap((name) => [Buffer.from(`${name}\0`), words(2, 0, 1, 1)]),
      zero,
    ),
    ...field('compression', 'compression', zero),
    ...field('dataWindow', 'box2i', words(x, y, x + width - 1, y + height - 1)),
    ...field('displayWindow', 'box2i', words(0, 0, frame.width - 1, frame.height - 1)),
    ...field('lineOrder', 'lineOrder', zero),
    zero,
  ]);
  const rows = Array.from({ length: height }, (_, row) => {
    const values = names.flatMap((_, channel) =>
      Array.from({ length: width }, (_, column) => at(column, row)[channel]),
    );
    return Buffer.concat([words(y + row, 4 * values.length), pack(Float32Array, values)]);
  });
  const table = rows.map((row, index) => words(head.length + 8 * height + index * row.length, 0));
  return Buffer.concat([head, ...table, ...rows]);
}

/** RGB, with each row one literal run and then the code that means nothing. A fourth channel is a saved selection, unless `isTransparent`. */
export function psd(picture, { isTransparent = false, mode = 3 } = {}) {
  const { width, height, at } = picture;
  const rows = at(0, 0).flatMap((_, channel) =>
    Array.from({ length: height }, (_, y) =>
      Buffer.from([width - 1, ...Array.from({ length: width }, (_, x) => at(x, y)[channel]), 128]),
    ),
  );
  const head = [
    Buffer.from('8BPS\0\x01\0\0\0\0\0\0'),
    big(2, at(0, 0).length),
    big(4, height, width),
    big(2, 8, mode),
  ];
  const layers = [big(4, 0, 0, 6, 2), big(2, isTransparent ? -1 : 1)];
  return Buffer.concat([...head, ...layers, big(2, 1, ...rows.map(({ length }) => length)), ...rows]);
}

function chunk(name, ...parts) {
  const body = Buffer.concat([Buffer.from(name), ...parts]);
  return Buffer.concat([big(4, body.length - 4), body, big(4, crc32(body))]);
}

/** The PNG with this many pixels to the metre, across and down. */
export function withDensity(png, across, down) {
  const data = png.indexOf('IDAT') - 4;
  return Buffer.concat([
    png.subarray(0, 33),
    chunk('pHYs', big(4, across, down), Buffer.of(1)),
    png.subarray(data),
  ]);
}

/** One bit a pixel: black, but for the first pixel. */
export function hugePng(width, height) {
  const rows = Buffer.alloc((1 + Math.ceil(width / 8)) * height);
  rows[1] = 128;
  const header = chunk('IHDR', big(4, width, height), Buffer.of(1, 0, 0, 0, 0));
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    header,
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND'),
  ]);
}
