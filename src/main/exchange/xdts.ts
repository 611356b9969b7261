// A take as an exposure sheet, with its cels beside it.

import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, extname, join, parse, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Entry, Xdts } from '../../common/formats/xdts.ts';
import { suggestFolderName } from '../../common/names.ts';
import { DEFAULT_RATE, formatRate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Exported, Work } from '../../common/work.ts';
import { eachReported } from '../../common/work.ts';
import { type Lot, type OpenTake, openWithKeys, storedName } from '../lots/index.ts';
import {
  CEL_FIELD,
  type Clip,
  changesOf,
  decodedPictures,
  EMPTY,
  KEY,
  keysOf,
  pictureOnFrame,
  readSheet,
  type Sheet,
  type SheetLayer,
  SIGNATURE,
} from '../media/index.ts';
import {
  approveExport,
  formatJson,
  moveIntoPlace,
  replaceFile,
  sha256OfFile,
  unlessMissing,
  withDraft,
} from '../system/index.ts';
import { holdsOf } from '../vision/index.ts';
import { destination } from './destination.ts';

interface ExportedSheet extends Exported {
  take: string;
  frames: number;
  keys: number[];
  /** The path of each. */
  cels: string[];
}

const READ_EVERYWHERE = /^\.(png|tga|tif|jpg|bmp)$/;

/** A sheet whose cels have been written, and which is still to be. */
interface Drafted {
  sheet: string | Buffer;
  warnings: string[];
}

export async function exportSheet(
  lot: Lot,
  name: string,
  output: string,
  work: Work = {},
): Promise<ExportedSheet> {
  const path = destination(output, '.xdts', [lot]);
  const take = await openWithKeys(lot, name, work);
  const { media, frames, keys, hasSound } = take.clip;
  return withDraft(path, async (draft) => {
    const [draftCels, draftSheet] = [join(draft, 'cels'), join(draft, 'sheet')];
    await mkdir(draftCels, { recursive: true });
    const { sheet, warnings } = await (media.kind === 'sheet'
      ? layeredCels(take, draftCels, work)
      : flatCels(take, parse(path).name, draftCels, work));
    await writeFile(draftSheet, sheet, { flush: true });
    // The sheet that the take was made from is no loss, since the lot has it.
    await approveExport(draftSheet, path, take.clip.hashes);
    const cels = await moveCels(draftCels, dirname(path), work);
    // It comes last, so that a sheet never lacks its cels.
    await moveIntoPlace(draftSheet, path);
    if (hasSound) warnings.push('A sheet has no sound, so the take goes without its own.');
    return { path, take: take.name, frames, keys, cels, warnings };
  });
}

/** A cel that is already there may have been drawn on since, so none is replaced. */
async function moveCels(draft: string, folder: string, { signal }: Work): Promise<string[]> {
  const moves = (await readdir(draft, { recursive: true, withFileTypes: true }))
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
    .sort()
    .map((from) => ({ from, to: join(folder, relative(draft, from)) }));
  const lacking: typeof moves = [];
  for (const { from, to } of moves) {
    const there = await unlessMissing(sha256OfFile(to, signal));
    if (there === null) lacking.push({ from, to });
    else if (there !== (await sha256OfFile(from, signal)))
      throw new Refusal(`${to} is already there, and is another drawing. Export to an empty folder.`);
  }
  for (const { from, to } of lacking) {
    await mkdir(dirname(to), { recursive: true });
    await moveIntoPlace(from, to);
  }
  return moves.map(({ to }) => to);
}

/** Writes LAYER/LAYER.0001.png and so on, which OpenToonz finds by itself. The layer is named as the file is. */
async function flatCels(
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

/** A take that came as a sheet goes back with its own layers and files. */
async function layeredCels({ name, clip }: OpenTake, folder: string, work: Work): Promise<Drafted> {
  const [path, ...cels] = clip.media.files as [string, ...string[]];
  for (const cel of eachReported(cels, 'Writing the cels', work)) {
    await replaceFile(join(folder, storedName(clip, cel)), await readFile(cel));
  }
  const original = await readSheet(path);
  if (!clip.isRetimed && isDeepStrictEqual(clip.keys, keysOf(original))) {
    const isTold = clip.fps === (original.fps ?? DEFAULT_RATE);
    const rate = `The sheet is the original, which does not say that the take runs at ${formatRate(clip.fps)} fps.`;
    return { sheet: await readFile(path), warnings: isTold ? [] : [rate] };
  }
  const changes = changesOf(original);
  const timing = Array.from(
    { length: clip.frames },
    (_, frame) => changes[pictureOnFrame(clip.starts, frame)],
  );
  const layers = original.layers.map((layer) => ({
    name: layer.name,
    cels: timing.map((frame) => layer.cels[frame as number] ?? null),
    keys: [],
  }));
  markKeys(layers, original.layers, clip);
  return {
    sheet: formatSheet({ name, frames: clip.frames, fps: clip.fps, layers }),
    warnings: [
      'The timing or keys have changed, so the sheet is a new one. It has cels and keys, but no other marks.',
    ],
  };
}

/** A take's key is of the whole picture. It goes on the cels that were keys before, or else on those that are new on its frame. */
function markKeys(layers: SheetLayer[], originals: SheetLayer[], { keys }: Clip): void {
  const keyCels = originals.map((layer) => new Set(layer.keys.map((frame) => layer.cels[frame])));
  for (const key of keys) {
    const shown = layers.filter(({ cels }) => cels[key] !== null);
    const changed = shown.filter(({ cels }) => cels[key] !== cels[key - 1]);
    const wereKeys = changed.filter((layer) => keyCels[layers.indexOf(layer)]?.has(layer.cels[key]));
    const bearers =
      [wereKeys, changed, shown.slice(-1)].find((some) => some.length > 0) ?? layers.slice(0, 1);
    for (const layer of bearers) layer.keys.push(key);
  }
}

/** Version 5, which every reader knows. It is marked p1 only if it has keys. */
export function formatSheet({ name, frames, fps, layers }: Sheet): string {
  const xdts: Xdts = {
    version: 5,
    ...(layers.some(({ keys }) => keys.length > 0) && { subversion: 'p1' }),
    timeTables: [
      {
        name: fps ? `${name} (${fps.replace(/\/1$/, '')} fps)` : name,
        duration: frames,
        timeTableHeaders: [{ fieldId: CEL_FIELD, names: layers.map((layer) => layer.name) }],
        fields: [
          {
            fieldId: CEL_FIELD,
            tracks: layers.map((layer, trackNo) => ({ trackNo, frames: entriesOf(layer) })),
          },
        ],
      },
    ],
  };
  return `${SIGNATURE}\n${formatJson(xdts)}`;
}

/** A key within a hold names its cel again. Clip Studio and OpenToonz both end a column with an empty cel. */
function entriesOf(layer: SheetLayer): Entry[] {
  const keys = new Set(layer.keys);
  return [...layer.cels, null].flatMap((cel, frame, cels) => {
    if (cel === cels[frame - 1] && !keys.has(frame)) return [];
    return { frame, data: [{ id: 0, values: [cel ?? EMPTY], ...(keys.has(frame) && { options: [KEY] }) }] };
  });
}
