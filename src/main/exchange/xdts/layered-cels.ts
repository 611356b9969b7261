// A take that came as a sheet goes back with its own layers and files.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DEFAULT_RATE, formatRate } from '../../../common/rate.ts';
import type { Work } from '../../../common/work.ts';
import { storedName } from '../../lots/stored-media.ts';
import type { OpenTake } from '../../lots/takes/shelf.ts';
import type { Clip } from '../../media/clip.ts';
import { pictureOnFrame } from '../../media/strips/schedule.ts';
import { readSheet } from '../../media/xdts/read-sheet.ts';
import { changesOf, keysOf, type Layer } from '../../media/xdts/sheet.ts';
import { replaceFile } from '../../system/durable.ts';
import { type Drafted, formatSheet } from './write-sheet.ts';

export async function layeredCels({ name, clip }: OpenTake, folder: string, work: Work): Promise<Drafted> {
  const [path, ...cels] = clip.media.files as [string, ...string[]];
  for (const [done, cel] of cels.entries()) {
    work.signal?.throwIfAborted();
    work.report?.({ label: 'Writing the cels', done, total: cels.length });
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
function markKeys(layers: Layer[], originals: Layer[], { keys }: Clip): void {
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
