import type { Work } from '../../../common/work.ts';
import { cachedJson } from '../../media/cache.ts';
import type { Clip } from '../../media/clip.ts';
import { greyPictures } from '../../media/grey.ts';
import { pictureOnFrame } from '../../media/schedule.ts';
import { sha256 } from '../../system/hash.ts';
import { runInWorker } from '../../system/workers.ts';
import type trace from './trace.worker.ts';
import type { Trace, TracedClip } from './types.ts';

/** Raise this when the same picture would give another trace. */
const VERSION = 1;

export async function traceClip(clip: Clip, work: Work = {}): Promise<TracedClip> {
  const recipe = ['trace', VERSION, clip.digest, clip.starts.length];
  const { traces, exposure } = await cachedJson(recipe, () => tracePictures(clip, work), work.signal);
  const onFrame = (_: unknown, frame: number): number =>
    exposure[pictureOnFrame(clip.starts, frame)] as number;
  return { traces, exposure: Array.from({ length: clip.frames }, onFrame) };
}

async function tracePictures(clip: Clip, { signal, report }: Work): Promise<TracedClip> {
  const known = new Map<string, number>();
  const traces: Trace[] = [];
  const exposure: number[] = [];
  for await (const grey of greyPictures(clip, clip, signal)) {
    const hash = sha256(grey.data);
    if (!known.has(hash)) {
      known.set(hash, traces.length);
      const name = (clip.media.files[exposure.length] ?? clip.media.files[0]) as string;
      traces.push(await runInWorker<typeof trace>('trace', { grey, name }, signal));
    }
    exposure.push(known.get(hash) as number);
    report?.({ label: 'Tracing the drawings', done: exposure.length, total: clip.starts.length });
  }
  return { traces, exposure };
}
