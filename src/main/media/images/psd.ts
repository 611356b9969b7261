// A Photoshop file is read by the flattened picture that it keeps after its layers.
import { Refusal } from '../../../common/refusal.ts';
import type { Header } from './image.ts';

const [GREY, INDEXED, RGB, CMYK] = [1, 2, 3, 4];
const COLOUR_CHANNELS: Record<number, number> = { [GREY]: 1, [INDEXED]: 1, [RGB]: 3, [CMYK]: 4 };
const [PROFILE, VERSION_INFO, PIXEL_ASPECT] = [1039, 1057, 1064];
const HEADER_BYTES = 26;
const RUN_LENGTH = 1;
const NO_RUN = 128;

export function psdHeader(bytes: Buffer, path: string): Header {
  const [channels, height, width] = [bytes.readUInt16BE(12), bytes.readUInt32BE(14), bytes.readUInt32BE(18)];
  const [depth, mode] = [bytes.readUInt16BE(22), bytes.readUInt16BE(24)];
  const colours = COLOUR_CHANNELS[mode];
  if (!colours || (depth !== 8 && depth !== 16)) {
    throw new Refusal(
      `${path} is in a colour mode that Sweatbox cannot read. Save it as RGB or grey, with 8 or 16 bits a channel.`,
    );
  }
  const after = (section: number): number => section + 4 + bytes.readUInt32BE(section);
  const resourcesAt = after(HEADER_BYTES);
  const layersAt = after(resourcesAt);
  const pictureAt = after(layersAt);
  const resources = resourcesIn(bytes.subarray(resourcesAt + 4, layersAt));
  if (resources.get(VERSION_INFO)?.[4] === 0) {
    throw new Refusal(
      `${path} holds only layers, and no flattened picture. Save it with "Maximize Compatibility" on, or export a PNG.`,
    );
  }
  const hasAlpha = channels > colours && isTransparent(bytes.subarray(layersAt + 4, pictureAt));
  const kept = colours + Number(hasAlpha);

  // ffmpeg would take a saved selection for transparency, so it is given only the picture's own channels.
  const start = Buffer.from(bytes.subarray(0, resourcesAt));
  start.writeUInt16BE(kept, 12);
  const rowLengths = bytes.readUInt16BE(pictureAt) === RUN_LENGTH ? 2 * height : 0;
  const rows = bytes.subarray(pictureAt + 2 + channels * rowLengths);
  const picture = [
    bytes.subarray(pictureAt, pictureAt + 2 + kept * rowLengths),
    rowLengths > 0 ? withoutPadding(rows) : rows,
  ];
  return {
    width,
    height,
    alpha: hasAlpha ? 'matted' : 'straight',
    aspect: resources.get(PIXEL_ASPECT)?.readDoubleBE(4),
    profile: resources.get(PROFILE),
    isDeep: depth === 16,
    decoder: 'psd',
    unpacker: 'ffmpeg',
    bytes: Buffer.concat([start, Buffer.alloc(8), ...picture]),
    warning: mode === CMYK ? 'Its PSD files are in CMYK, whose colours are shown only roughly.' : undefined,
  };
}

/** Some programs end each row with the code that means nothing, which ffmpeg takes for a run. */
function withoutPadding(runs: Buffer): Buffer {
  const kept = Buffer.alloc(runs.length);
  let length = 0;
  for (let at = 0; at < runs.length; ) {
    const code = runs[at] as number;
    const end = at + (code < NO_RUN ? code + 2 : 2);
    if (code === NO_RUN) at++;
    else while (at < Math.min(end, runs.length)) kept[length++] = runs[at++] as number;
  }
  return kept.subarray(0, length);
}

function resourcesIn(section: Buffer): Map<number, Buffer> {
  const even = (length: number): number => length + (length % 2);
  const resources = new Map<number, Buffer>();
  for (let at = 0; at + 12 <= section.length; ) {
    const start = at + 10 + even(1 + section.readUInt8(at + 6));
    const length = section.readUInt32BE(start - 4);
    resources.set(section.readUInt16BE(at + 4), section.subarray(start, start + length));
    at = start + even(length);
  }
  return resources;
}

/** A negative count of layers says so. With 16 bits the layers come later, after a mark that does. */
function isTransparent(layers: Buffer): boolean {
  if (layers.length < 6) return false;
  if (layers.readUInt32BE(0) > 0) return layers.readInt16BE(4) < 0;
  const deep = layers.indexOf('8BIMLr16');
  return layers.subarray(0, 64).includes('8BIMMt16') || (deep >= 0 && layers.readInt16BE(deep + 12) < 0);
}
