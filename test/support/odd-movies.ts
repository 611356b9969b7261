// Movies of the kinds that are easily misread.
import sharp from 'sharp';
import { ffmpeg, numberedFrame, numberedMovie } from './numbered.ts';

export const GREEN = [40, 180, 60];

/** Six numbered frames, after a track of one larger picture. */
export function withThumbnailFirst(path) {
  const thumbnail = ['-f', 'lavfi', '-i', 'color=red:s=320x320:d=0.04'];
  return numberedMovie(path, {
    frames: 6,
    args: [...thumbnail, '-map', '1', '-map', '0', '-pix_fmt', 'yuv420p'],
  });
}

/** Four frames of PAL, in which a black bar moves an eighth of the width with each field. */
export async function combedMovie(path, order, codec) {
  const fields =
    "color=white:s=8x576:r=50:d=0.16,format=gray,geq='255*not(eq(X,N))',scale=720:576:flags=neighbor";
  const woven = `setsar=1,format=yuv420p,interlace=scan=${order}:lowpass=0`;
  await ffmpeg(['-f', 'lavfi', '-i', fields, '-vf', woven, '-flags', '+ildct+ilme', ...codec, path]);
  return path;
}

/** Numbered frames with these delays, in milliseconds. */
export async function webpOf(path, delay) {
  const raw = { width: 160, height: 90 * delay.length, channels: 4, pageHeight: 90 };
  const pixels = Buffer.concat(delay.map((_, number) => numberedFrame(number)));
  await sharp(pixels, { raw }).webp({ lossless: true, delay }).toFile(path);
  return path;
}

/** A few frames of HD in `GREEN`, coded as BT.709. It says so only if `isTagged`. */
export async function greenHd(path, { isTagged = false, frames = 2 } = {}) {
  const source = `color=0x${Buffer.from(GREEN).toString('hex')}:s=1280x720,format=rgb24`;
  const tag = isTagged ? 'bt709' : 'unknown';
  const coded = `scale=out_color_matrix=bt709,format=yuv420p,setparams=colorspace=${tag}`;
  await ffmpeg([
    '-f',
    'lavfi',
    '-i',
    source,
    '-vf',
    coded,
    '-frames:v',
    String(frames),
    '-preset',
    'ultrafast',
    path,
  ]);
  return path;
}
