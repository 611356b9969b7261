// An exposure sheet and its cels as a clip. A new picture starts wherever any layer changes.
import { DEFAULT_RATE, formatRate, type Rate } from '../../../common/rate.ts';
import { counted, firstFew, listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { sha256 } from '../../system/index.ts';
import { type Clip, type Content, PAINTED, type Size } from '../clip.ts';
import { isOpaque } from '../clips/cels.ts';
import { hashFiles, requireUnchanged } from '../clips/file-hashes.ts';
import { readSequence } from '../clips/read-sequence.ts';
import { celDoubts, type FoundLayer, findCels, fromSheet } from './find-cels.ts';
import { readSheet } from './read-sheet.ts';
import { changesOf, keysOf } from './sheet.ts';

interface Surveyed extends FoundLayer, Pick<Content, 'width' | 'height' | 'coding'> {
  dropsWhite: boolean;
}

export async function openSheet(path: string, fps: Rate | undefined, work: Work): Promise<Clip> {
  const asRead = await hashFiles([path], work);
  const sheet = await readSheet(path);
  const found = await findCels(path, sheet.layers);
  const cels = new Set(found.flatMap(({ paths, spares }) => [...paths.values(), ...spares]));
  const files = [path, ...cels];
  const hashes = await hashFiles(files, work);
  await requireUnchanged([path], asRead, work.signal);
  const hashOf = new Map(files.map((file, index) => [file, hashes[index] as string]));

  const surveyed: Surveyed[] = [];
  for (const layer of found) surveyed.push(await survey(layer, hashOf, surveyed.length === 0, work));
  // A background is often larger than the frame. The layer with most cels seldom is.
  const { width, height } = surveyed.reduce((most, each) =>
    each.paths.size >= most.paths.size ? each : most,
  );
  const starts = changesOf(sheet);
  const layers = surveyed.map(({ cels, paths, coding, dropsWhite }) => ({
    shown: starts.map((frame) => paths.get(cels[frame] ?? '') ?? null),
    coding,
    dropsWhite,
  }));
  return {
    width,
    height,
    fps: fps ?? sheet.fps ?? DEFAULT_RATE,
    frames: sheet.frames,
    starts,
    firstNumber: 1,
    keys: keysOf(sheet),
    layers,
    hasSound: false,
    warnings: [
      ...((fps ?? sheet.fps)
        ? []
        : [`The sheet gives no rate, so ${formatRate(DEFAULT_RATE)} fps is assumed.`]),
      ...sheet.warnings,
      ...celDoubts(path, found),
      ...celWarnings(path, surveyed, { width, height }),
    ],
    coding: PAINTED,
    media: { kind: 'sheet', files },
    hashes,
    digest: sha256(JSON.stringify(layers.map(({ shown }) => shown.map((file) => file && hashOf.get(file))))),
  };
}

async function survey(
  layer: FoundLayer,
  hashOf: Map<string, string>,
  isBottom: boolean,
  work: Work,
): Promise<Surveyed> {
  const files = [...layer.paths.values()];
  const hashes = files.map((file) => hashOf.get(file) as string);
  const numbers = files.map((_, index) => index);
  const content = await readSequence(
    { kind: 'sequence', files, numbers, warnings: [] },
    hashes,
    DEFAULT_RATE,
    work,
  );
  const { width, height, coding } = content;
  const dropsWhite = !isBottom && (await isOpaque(files, hashes, content, work.signal));
  return { ...layer, width, height, coding, dropsWhite };
}

function celWarnings(sheet: string, layers: Surveyed[], { width, height }: Size): string[] {
  const names = (some: Surveyed[]): string => listed(new Set(some.map(({ name }) => `"${name}"`)));
  const misfits = layers.filter(
    (each) => each.coding.hasMixedSizes || each.width !== width || each.height !== height,
  );
  const opaque = layers.filter(({ dropsWhite }) => dropsWhite);
  const shown = new Set(layers.flatMap(({ paths }) => [...paths.values()]));
  const spares = [...new Set(layers.flatMap((layer) => layer.spares))].filter((file) => !shown.has(file));
  return [
    misfits.length > 0 &&
      `Cels of ${names(misfits)} are not ${width}×${height}. They are centred, and not scaled.`,
    opaque.length > 0 &&
      `The cels of ${names(opaque)} have no transparency, so their pure white is taken as clear.`,
    spares.length > 0 &&
      `${counted(spares.length, 'cel is', 'cels are')} never shown (${firstFew(spares.map((file) => fromSheet(sheet, file)))}).`,
  ].filter((warning) => warning !== false);
}
