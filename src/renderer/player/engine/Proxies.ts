// The pictures that play. They come compressed, a segment at a time, and are decoded just ahead of the playhead.
import { sum } from '../../../common/statistics.ts';
import { type PanelStream, type ProxyKind, proxySize, segmentAround } from '../../../common/streams.ts';
import type { FeedEvents } from './feed.ts';
import { affordable, BYTES_PER_PIXEL, MEBIBYTE, PictureCache } from './PictureCache.ts';
import { fetchParts } from './parts.ts';

export interface WantedProxy {
  /** Two panels can have one stream, at different sizes, so proxies are kept by panel. */
  role: string;
  stream: PanelStream;
  picture: number;
  kind: ProxyKind;
}

interface Segment {
  url: string;
  role: string;
  kind: ProxyKind;
  start: number;
  /** Where it was stopped early, the end of what had come by then. */
  end: number;
  pictures: Blob[];
  isWhole: boolean;
  fetching: AbortController | undefined;
}

/** Whole segments that earlier pictures on this screen left behind, by URL. The latest comes last. */
export type KeptSegments = Map<string, Blob[]>;

interface Decoded {
  bitmap: ImageBitmap;
  kind: ProxyKind;
  /** The URL of the segment that it came in. */
  from: string;
}

/** Six seconds of three panels that are 360 high. */
const CACHE_BYTES = 384 * MEBIBYTE;
const SEGMENTS_PER_PANEL = 3;
const IDLE_SEGMENTS = 6;
const MOMENTS_DECODED_AT_ONCE = 2;

/** That of the segment which holds the picture. */
export function segmentUrl({ stream, kind, picture }: WantedProxy): string {
  const { start, end } = segmentAround(stream, kind, picture);
  return `${stream.url}/proxy?start=${start}&end=${end}&height=${kind.height}${kind.isLossless ? '&lossless' : ''}`;
}

/** When the panels change size, proxies of the old size play on until those of the new have come. */
export class Proxies {
  readonly #events: FeedEvents;
  readonly #atOnce: number;
  readonly #kept: KeptSegments;
  readonly #cache = new PictureCache<string, Decoded>(CACHE_BYTES);
  readonly #decoding = new Set<string>();
  /** The one that was wanted last comes last. */
  #segments: Segment[] = [];
  #wanted: WantedProxy[][] = [];
  #fetchAgain = (): void => {};
  #isClosed = false;

  /** Of more streams than `atOnce`, those that are wanted later wait their turn. */
  constructor(events: FeedEvents, atOnce: number, kept: KeptSegments = new Map()) {
    this.#events = events;
    this.#atOnce = atOnce;
    this.#kept = kept;
  }

  get(role: string, picture: number): Decoded | undefined {
    return this.#cache.get(keyOf({ role, picture }));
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
    const all = moments.flat();
    const roles = new Set(all.map((each) => each.role));
    if (roles.size > 0) this.#forgetAllBut(roles);
    this.#fetchAgain = (): void => {
      let busy = 0;
      for (const role of this.#inTurn(roles, moments[0] ?? [])) {
        const own = (): Segment[] => this.#segments.filter((each) => each.role === role);
        if (busy >= this.#atOnce) own().forEach(stop);
        else
          this.#fetchSegments(
            all.filter((each) => each.role === role),
            isPaused,
          );
        if (own().some(({ fetching }) => fetching)) busy++;
      }
    };
    this.#fetchAgain();
    this.#decodeWanted();
  }

  close(): void {
    this.#isClosed = true;
    this.#wanted = [];
    for (const segment of this.#segments.splice(0)) {
      stop(segment);
      if (segment.isWhole) this.#kept.set(segment.url, segment.pictures);
    }
    for (const url of [...this.#kept.keys()].slice(0, -IDLE_SEGMENTS)) this.#kept.delete(url);
    this.#cache.clear();
  }

  /** Of the panels on screen, one that is being fetched keeps its turn, and one that has nothing goes next. */
  #inTurn(roles: Set<string>, onScreen: WantedProxy[]): Set<string> {
    const fetching = onScreen.filter(({ role }) =>
      this.#segments.some((each) => each.role === role && each.fetching),
    );
    const lacking = onScreen.filter((each) => !this.hasCome(each));
    return new Set([...[...fetching, ...lacking].map(({ role }) => role), ...roles]);
  }

  /** A cut leaves its shots behind. The latest are kept, for a step back or a loop. */
  #forgetAllBut(roles: Set<string>): void {
    const idle = this.#segments.filter(({ role }) => !roles.has(role));
    idle.forEach(stop);
    const dropped = idle.slice(0, -IDLE_SEGMENTS);
    this.#segments = this.#segments.filter((each) => !dropped.includes(each));
  }

  /** A panel fetches one segment at a time, since each is a decoder at work on the server. */
  #fetchSegments(wanted: WantedProxy[], isPaused: boolean): void {
    const last = wanted.at(-1) as WantedProxy;
    // A segment can take longer to begin than the clock looks ahead.
    const { end } = segmentAround(last.stream, last.kind, last.picture);
    const following = !isPaused && end < last.stream.pictures.end ? [{ ...last, picture: end }] : [];
    const needed = new Set<Segment>();
    for (const each of [...wanted, ...following]) {
      const found = this.#covering(each, isPaused);
      if (found || ![...needed].some(({ fetching }) => fetching)) needed.add(found ?? this.#fetch(each));
    }
    const spare = this.#segments.filter((each) => each.role === last.role && !needed.has(each));
    const dropped = spare.slice(0, Math.max(0, spare.length + needed.size - SEGMENTS_PER_PANEL));
    dropped.forEach(stop);
    this.#segments = [
      ...this.#segments.filter((each) => !needed.has(each) && !dropped.includes(each)),
      ...needed,
    ];
  }

  /** A segment in which the picture has come, or will. */
  #covering(wanted: WantedProxy, takesAnySize: boolean): Segment | undefined {
    const { role, picture } = wanted;
    const covering = this.#segments.filter(
      (each) => each.role === role && picture >= each.start && picture < each.end,
    );
    return (
      covering.findLast(({ url }) => url === segmentUrl(wanted)) ??
      (takesAnySize ? covering.at(-1) : undefined)
    );
  }

  #fetch(wanted: WantedProxy): Segment {
    const { role, stream, picture, kind } = wanted;
    this.#segments.filter((each) => each.role === role).forEach(stop);
    const url = segmentUrl(wanted);
    const pictures = this.#kept.get(url) ?? [];
    const isWhole = this.#kept.delete(url);
    const fetching = isWhole ? undefined : new AbortController();
    const segment = { url, role, kind, ...segmentAround(stream, kind, picture), pictures, isWhole, fetching };
    this.#segments.push(segment);
    if (fetching)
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
    signal.throwIfAborted();
    Object.assign(segment, { fetching: undefined, isWhole: true });
    this.#fetchAgain();
  }

  /** A segment in which the picture has come: of the size that is wanted, if there is one. */
  #holding(wanted: WantedProxy): Segment | undefined {
    const { role, picture } = wanted;
    const holding = this.#segments.filter(
      (each) => each.role === role && each.pictures[picture - each.start],
    );
    return holding.find(({ url }) => url === segmentUrl(wanted)) ?? holding.at(-1);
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

  async #decode(key: string, { url, kind, pictures, start }: Segment, picture: number): Promise<void> {
    this.#decoding.add(key);
    const bitmap = await createImageBitmap(pictures[picture - start] as Blob);
    if (this.#isClosed) return bitmap.close();
    this.#decoding.delete(key);
    this.#cache.put(key, { bitmap, kind, from: url });
    this.#events.onArrive();
    this.#decodeWanted();
  }
}

function keyOf({ role, picture }: Pick<WantedProxy, 'role' | 'picture'>): string {
  return `${role} ${picture}`;
}

function stop(segment: Segment): void {
  segment.fetching?.abort();
  Object.assign(segment, { fetching: undefined, end: segment.start + segment.pictures.length });
}
