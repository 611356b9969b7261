// The pictures that play. They come compressed, a segment at a time, and are decoded just ahead of the playhead.
import { sum } from '../../../common/statistics.ts';
import { type PanelStream, type ProxyKind, proxySize, segmentAround } from '../../../common/streams.ts';
import type { FeedEvents } from './feed.ts';
import { affordable, BYTES_PER_PIXEL, MEBIBYTE, PictureCache } from './PictureCache.ts';
import { fetchParts } from './parts.ts';

export interface WantedProxy {
  stream: PanelStream;
  picture: number;
  kind: ProxyKind;
}

interface Segment {
  url: string;
  stream: string;
  start: number;
  /** Where it was stopped early, the end of what had come by then. */
  end: number;
  pictures: Blob[];
  fetching: AbortController | undefined;
}

/** Over three seconds of three panels that are 540 high. */
const CACHE_BYTES = 512 * MEBIBYTE;
const SEGMENTS_PER_STREAM = 4;
const MOMENTS_DECODED_AT_ONCE = 2;

export function proxyUrl(
  { url }: PanelStream,
  kind: ProxyKind,
  { start, end }: PanelStream['pictures'],
): string {
  return `${url}/proxy?start=${start}&end=${end}&height=${kind.height}${kind.keepsAlpha ? '&alpha' : ''}`;
}

/** When the panels change size, proxies of the old size play on until those of the new have come. */
export class Proxies {
  readonly #events: FeedEvents;
  /** `from` is the URL of the segment that a picture was decoded from. */
  readonly #cache = new PictureCache<string, { bitmap: ImageBitmap; from: string }>(CACHE_BYTES);
  readonly #decoding = new Set<string>();
  /** The one that was wanted last comes last. */
  #segments: Segment[] = [];
  #wanted: WantedProxy[][] = [];
  #isClosed = false;

  constructor(events: FeedEvents) {
    this.#events = events;
  }

  get(stream: PanelStream, picture: number): ImageBitmap | undefined {
    return this.#cache.get(keyOf({ stream, picture }))?.bitmap;
  }

  hasCome(wanted: WantedProxy): boolean {
    return this.#cache.has(keyOf(wanted)) || this.#holding(wanted) !== undefined;
  }

  /** While paused any size will do, since the original is about to take its place. */
  want(moments: WantedProxy[][], isPaused: boolean): void {
    const bytesOf = ({ stream, kind }: WantedProxy): number =>
      proxySize(stream, kind.height).width * kind.height * BYTES_PER_PIXEL;
    this.#wanted = affordable(moments, (moment) => sum(moment.map(bytesOf)), CACHE_BYTES / 2, 1);
    this.#cache.keep(this.#wanted.flat().map(keyOf));
    for (const ofStream of Map.groupBy(moments.flat(), ({ stream }) => stream.url).values())
      this.#fetchSegments(ofStream, isPaused);
    this.#decodeWanted();
  }

  close(): void {
    this.#isClosed = true;
    this.#wanted = [];
    for (const segment of this.#segments.splice(0)) stop(segment);
    this.#cache.clear();
  }

  #fetchSegments(wanted: WantedProxy[], isPaused: boolean): void {
    const known = new Set(this.#segments);
    const needed = new Set(wanted.map((each) => this.#segmentFor(each, isPaused)));
    const [last, { end } = { end: Infinity }] = [wanted.at(-1) as WantedProxy, [...needed].at(-1)];
    // A segment can take longer to begin than the clock looks ahead.
    if (!isPaused && end < last.stream.pictures.end && [...needed].every(({ fetching }) => !fetching))
      needed.add(this.#segmentFor({ ...last, picture: end }, false));
    const others = this.#segments.filter((each) => each.stream === last.stream.url && !needed.has(each));
    // What is half made goes on, unless it would hold up something new.
    if ([...needed].some((segment) => !known.has(segment))) others.forEach(stop);
    const dropped = others.slice(0, Math.max(0, others.length + needed.size - SEGMENTS_PER_STREAM));
    dropped.forEach(stop);
    this.#segments = [
      ...this.#segments.filter((each) => !needed.has(each) && !dropped.includes(each)),
      ...needed,
    ];
  }

  #segmentFor(wanted: WantedProxy, takesAnySize: boolean): Segment {
    const { stream, picture, kind } = wanted;
    const span = segmentAround(stream, kind, picture);
    const url = proxyUrl(stream, kind, span);
    const covering = this.#segments.filter(
      (each) => each.stream === stream.url && picture >= each.start && picture < each.end,
    );
    const found =
      covering.findLast((each) => each.url === url) ?? (takesAnySize ? covering.at(-1) : undefined);
    if (found) return found;
    const fetching = new AbortController();
    const segment: Segment = { url, stream: stream.url, ...span, pictures: [], fetching };
    this.#segments.push(segment);
    this.#receive(segment, fetching.signal).catch((error: unknown) => {
      if (!fetching.signal.aborted) this.#events.onError(error);
    });
    return segment;
  }

  async #receive(segment: Segment, signal: AbortSignal): Promise<void> {
    for await (const part of fetchParts(segment.url, signal)) {
      signal.throwIfAborted();
      segment.pictures.push(new Blob([part]));
      this.#decodeWanted();
    }
    if (segment.pictures.length < segment.end - segment.start)
      throw new TypeError('A segment was cut short.');
    segment.fetching = undefined;
  }

  /** A segment in which the picture has come: of the size that is wanted, if there is one. */
  #holding({ stream, picture, kind }: WantedProxy): Segment | undefined {
    const url = proxyUrl(stream, kind, segmentAround(stream, kind, picture));
    const holding = this.#segments.filter(
      (each) => each.stream === stream.url && each.pictures[picture - each.start],
    );
    return holding.find((each) => each.url === url) ?? holding.at(-1);
  }

  /** A moment's panels start together, so that a slow machine drops whole frames and finishes the rest. */
  #decodeWanted(): void {
    for (const moment of this.#wanted) {
      if (this.#decoding.size >= MOMENTS_DECODED_AT_ONCE * moment.length) return;
      for (const wanted of moment) {
        const [key, segment] = [keyOf(wanted), this.#holding(wanted)];
        if (segment && !this.#decoding.has(key) && this.#cache.get(key)?.from !== segment.url)
          this.#decode(key, segment, wanted.picture).catch(this.#events.onError);
      }
    }
  }

  async #decode(key: string, { url, pictures, start }: Segment, picture: number): Promise<void> {
    this.#decoding.add(key);
    const bitmap = await createImageBitmap(pictures[picture - start] as Blob);
    if (this.#isClosed) return bitmap.close();
    this.#decoding.delete(key);
    this.#cache.put(key, { bitmap, from: url });
    this.#events.onArrive();
    this.#decodeWanted();
  }
}

function keyOf({ stream, picture }: Omit<WantedProxy, 'kind'>): string {
  return `${stream.url} ${picture}`;
}

function stop(segment: Segment): void {
  segment.fetching?.abort();
  Object.assign(segment, { fetching: undefined, end: segment.start + segment.pictures.length });
}
