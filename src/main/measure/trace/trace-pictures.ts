import type { Work } from '../../../common/work.ts';
import type { Grey } from '../../media/pictures/grey.ts';
import { ahead } from '../../system/ahead.ts';
import { runInWorker, WORKER_COUNT } from '../../system/workers.ts';
import type { Numbering } from './repeats.ts';
import type trace from './trace.worker.ts';
import type { Trace, TracedClip } from './types.ts';

/** Decoding keeps one core busy, and each further worker must warm up before it helps. */
const TRACERS = Math.max(1, WORKER_COUNT - 1);

export interface Pictures {
  greys: AsyncIterable<Grey>;
  /** What a refusal calls each. */
  names: string[];
  numbering: Numbering;
}

/** Traces each distinct drawing once, on the pool. `exposure` has an entry for each picture. */
export async function tracePictures(
  { greys, names, numbering }: Pictures,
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
    ahead(newDrawings(), TRACERS, (drawing) => runInWorker<typeof trace>('trace', drawing, signal)),
  );
  signal?.throwIfAborted();
  return { traces, exposure };
}
