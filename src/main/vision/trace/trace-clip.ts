// Tracing a run of pictures on worker threads, each distinct drawing once.
import type { Work } from '../../../common/work.ts';
import {
  type Clip,
  cachedJson,
  type Grey,
  greyPictures,
  picturesOnFrames,
  planeDiffers,
} from '../../media/index.ts';
import { ahead, runInWorker, sha256, WORKER_COUNT } from '../../system/index.ts';
import type { Trace } from './trace.ts';
import type trace from './trace.worker.ts';

/** Raise this when the same picture would give another trace. */
const VERSION = 3;

interface TracedClip {
  /** One for each distinct drawing. */
  traces: Trace[];
  /** For each frame, which of them it shows. */
  exposure: number[];
}

/** Decoding keeps one core busy, and each further worker must warm up before it helps. */
const TRACERS = Math.max(1, WORKER_COUNT - 1);

interface PicturesToTrace {
  greys: AsyncIterable<Grey>;
  /** What a refusal calls each. */
  names: string[];
  numbering: Numbering;
}

/** Gives each picture the number of its drawing, counting from 0 in the order in which they first appear. */
type Numbering = (picture: Grey) => number;

/** Of the latest drawings of a lossy movie, in which a cycle is looked for. */
const REMEMBERED_BYTES = 2 ** 26;
const REMEMBERED_DRAWINGS = 48;
const BAND_ROWS = 16;

/** Refuses a clip with any picture that is not line art. */
export async function traceClip(clip: Clip, work: Work = {}): Promise<TracedClip> {
  // A retimed clip may stop short of its last picture.
  const recipe = ['trace', VERSION, clip.digest, clip.starts.length];
  const trace = clip.media.kind === 'sequence' ? traceSequence : traceMovie;
  const { traces, exposure } = await cachedJson(recipe, () => trace(clip, work), work.signal);
  const shown = picturesOnFrames(clip).map((picture) => exposure[picture]);
  // Retiming can skip a drawing altogether.
  const places = new Map([...new Set(shown)].map((drawing, place) => [drawing as number, place]));
  return {
    traces: [...places.keys()].map((drawing) => traces[drawing] as Trace),
    exposure: shown.map((drawing) => places.get(drawing as number) as number),
  };
}

/** Files with the same bytes are decoded once. */
async function traceSequence(clip: Clip, work: Work): Promise<TracedClip> {
  const all = clip.hashes.slice(0, clip.starts.length);
  const firsts = new Map<string, { file: string; place: number }>();
  for (const [index, hash] of all.entries())
    if (!firsts.has(hash)) firsts.set(hash, { file: clip.media.files[index] as string, place: firsts.size });
  const files = [...firsts.values()].map(({ file }) => file);
  const distinct = { ...clip, media: { ...clip.media, files }, hashes: [...firsts.keys()] };
  const greys = greyPictures(distinct, clip, work.signal, { start: 0, end: files.length });
  const { traces, exposure } = await tracePictures({ greys, names: files, numbering: byPixels() }, work);
  return { traces, exposure: all.map((hash) => exposure[firsts.get(hash)?.place as number] as number) };
}

function traceMovie(clip: Clip, work: Work): Promise<TracedClip> {
  const names = clip.starts.map(
    (start) => `Frame ${clip.firstNumber + Math.round(start)} of ${clip.media.files[0]}`,
  );
  const numbering = clip.coding.isNoisy ? byLooks() : byPixels();
  return tracePictures({ greys: greyPictures(clip, clip, work.signal), names, numbering }, work);
}

/** Traces each distinct drawing once, on the pool. `exposure` has an entry for each picture. */
export async function tracePictures(
  { greys, names, numbering }: PicturesToTrace,
  { signal, report }: Work,
): Promise<TracedClip> {
  const exposure: number[] = [];
  async function* newDrawings(): AsyncGenerator<Parameters<typeof trace>[0]> {
    let count = 0;
    for await (const grey of greys) {
      report?.({ label: 'Tracing the drawings', done: exposure.length, total: names.length });
      const name = names[exposure.length] as string;
      exposure.push(numbering(grey));
      if (exposure.at(-1) !== count) continue;
      count++;
      yield { grey, name };
    }
  }
  const traces: Trace[] = await Array.fromAsync(
    ahead(newDrawings(), TRACERS, (drawing) => runInWorker('trace', drawing, signal)),
  );
  signal?.throwIfAborted();
  return { traces, exposure };
}

/** Tells a new drawing from one that is held, or that comes back. */
export function byPixels(): Numbering {
  const numbers = new Map<string, number>();
  return ({ width, data }) => {
    const key = `${width} ${sha256(data)}`;
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key) as number;
  };
}

/** For a lossy movie, where no two copies of a drawing decode alike. */
function byLooks(): Numbering {
  const latest: { number: number; first: Grey }[] = [];
  let count = 0;
  return (picture) => {
    const tops = Array.from({ length: Math.ceil(picture.height / BAND_ROWS) }, (_, band) => band * BAND_ROWS);
    const place = latest.findIndex(({ first }) => {
      const changed = tops.findIndex((top) => bandDiffers(first, picture, top));
      // The action is in that band, so it is the quickest way to rule out the next drawing too.
      if (changed > 0) tops.unshift(...tops.splice(changed, 1));
      return changed < 0;
    });
    const drawing = (place >= 0 && latest.splice(place, 1)[0]) || { number: count++, first: picture };
    latest.unshift(drawing);
    latest.splice(Math.min(REMEMBERED_DRAWINGS, Math.ceil(REMEMBERED_BYTES / picture.data.length)));
    return drawing.number;
  };
}

function bandDiffers(a: Grey, b: Grey, top: number): boolean {
  const size = { width: a.width, height: Math.min(BAND_ROWS, a.height - top) };
  const [one, other] = [a, b].map(({ data }) =>
    data.subarray(top * size.width, (top + size.height) * size.width),
  ) as [Uint8Array, Uint8Array];
  return Buffer.compare(one, other) !== 0 && planeDiffers(one, other, size);
}
