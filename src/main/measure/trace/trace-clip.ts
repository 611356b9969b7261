import type { Work } from '../../../common/work.ts';
import { cachedJson } from '../../media/cache.ts';
import type { Clip } from '../../media/clip.ts';
import { greyPictures } from '../../media/pictures/grey.ts';
import { picturesOnFrames } from '../../media/strips/schedule.ts';
import { byLooks, byPixels } from './repeats.ts';
import { tracePictures } from './trace-pictures.ts';
import type { Trace, TracedClip } from './types.ts';

/** Raise this when the same picture would give another trace. */
const VERSION = 3;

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
