// Images as an input to ffmpeg.
import { readFile } from 'node:fs/promises';
import { type Coding, DEVELOPED, type Pixels } from '../clip.ts';
import type { Input } from '../ffmpeg/run.ts';
import { developImages, resized } from './develop.ts';
import { fitsFfmpeg } from './image.ts';
import { ivfInput } from './ivf.ts';

/** Plain files go as they are, which is several times quicker and gives the same picture. */
export function imageInput(
  files: string[],
  { decoder, hasAlpha }: Pick<Coding, 'decoder' | 'hasAlpha'>,
  isMask?: boolean,
): Input {
  if (decoder === DEVELOPED) return pixelsInput(developImages(files, { hasAlpha, isMask }));
  return ivfInput(contentsOf(files), decoder as string);
}

export function pixelsInput(pictures: AsyncIterable<Pixels>): Input {
  return ivfInput(asPam(pictures), DEVELOPED);
}

async function* contentsOf(files: string[]): AsyncGenerator<Buffer> {
  for (const file of files) yield await readFile(file);
}

async function* asPam(pictures: AsyncIterable<Pixels>): AsyncGenerator<Buffer[]> {
  for await (const picture of pictures) {
    const half = { width: picture.width >> 1, height: picture.height >> 1 };
    const { width, height, data } = fitsFfmpeg(picture) ? picture : await resized(picture, half);
    const header = `P7\nWIDTH ${width}\nHEIGHT ${height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n`;
    yield [Buffer.from(header), data];
  }
}
