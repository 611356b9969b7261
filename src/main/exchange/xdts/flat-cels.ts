// Any take as one layer, with a cel for each of its drawings.
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { suggestFolderName } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import type { OpenTake } from '../../lots/takes/shelf.ts';
import { holdsOf } from '../../measure/points/holds.ts';
import type { Clip } from '../../media/clip.ts';
import { decodedPictures } from '../../media/pictures/decode.ts';
import { pictureOnFrame } from '../../media/strips/schedule.ts';
import { replaceFile } from '../../system/durable.ts';
import { type Drafted, formatSheet } from './write-sheet.ts';

const READ_EVERYWHERE = /^\.(png|tga|tif|jpg|bmp)$/;

/** Writes LAYER/LAYER.0001.png and so on, which OpenToonz finds by itself. The layer is named as the file is. */
export async function flatCels(
  { name, clip }: OpenTake,
  stem: string,
  folder: string,
  work: Work,
): Promise<Drafted> {
  // OpenToonz takes what follows a dot or an underscore for a frame number.
  const layer = suggestFolderName(stem.replace(/[._]/g, '-')) || 'A';
  const holds = await holdsOf(clip, work);
  const drawings = Map.groupBy(holds, ({ drawing }) => drawing);
  const numbers = new Map([...drawings.keys()].map((drawing, index) => [drawing, index + 1]));
  const cels = holds.flatMap(({ frame, drawing }, index) =>
    new Array<string>((holds[index + 1]?.frame ?? clip.frames) - frame).fill(String(numbers.get(drawing))),
  );
  const pictures = [...drawings.values()].map(([first]) =>
    pictureOnFrame(clip.starts, first?.frame as number),
  );
  const own = ownExtension(clip);
  let done = 0;
  for await (const bytes of own ? originals(clip, pictures) : rendered(clip, pictures, work.signal)) {
    work.signal?.throwIfAborted();
    work.report?.({ label: 'Writing the cels', done, total: pictures.length });
    await replaceFile(
      join(folder, layer, `${layer}.${String(++done).padStart(4, '0')}${own ?? '.png'}`),
      bytes,
    );
  }
  return {
    sheet: formatSheet({
      name,
      frames: clip.frames,
      fps: clip.fps,
      layers: [{ name: layer, cels, keys: clip.keys }],
    }),
    warnings: clip.coding.isNoisy
      ? ['The movie is compressed, so a very faint change may have been taken for a hold.']
      : [],
  };
}

/** Null unless the take's own files can serve as cels. */
function ownExtension({ media, coding }: Clip): string | null {
  const extension = extname(media.files[0] as string).toLowerCase();
  return media.kind === 'sequence' && !coding.hasMixedSizes && READ_EVERYWHERE.test(extension)
    ? extension
    : null;
}

async function* originals({ media }: Clip, pictures: number[]): AsyncGenerator<Buffer> {
  for (const picture of pictures) yield await readFile(media.files[picture] as string);
}

async function* rendered(clip: Clip, pictures: number[], signal?: AbortSignal): AsyncGenerator<Buffer> {
  const { default: sharp } = await import('sharp');
  const { width, height } = clip;
  const wanted = new Set(pictures);
  const cut = { clip, look: { width, height }, pictures: { start: 0, end: (pictures.at(-1) as number) + 1 } };
  let picture = 0;
  for await (const pixels of decodedPictures(cut, 'rgb24', width * height * 3, signal)) {
    if (wanted.has(picture++))
      yield await sharp(pixels, { raw: { width, height, channels: 3 } })
        .png()
        .toBuffer();
  }
}
