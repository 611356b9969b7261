import { Refusal } from '../../../common/refusal.ts';
import { partsOf } from '../../../common/streams.ts';

/** The pictures at a URL, each as soon as it has come. A `Refusal` holds the server's own reason. */
export async function* fetchParts(
  url: string,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array<ArrayBuffer>, void> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Refusal((await response.json()).error);
  yield* partsOf(response.body);
}
