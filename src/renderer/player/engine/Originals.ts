// The originals' own pixels, for the paused frame first and then for its neighbours.
import { MAX_SHOWN_PIXELS, type PanelStream } from '../../../common/streams.ts';
import type { PanelPicture } from './feed.ts';
import { affordable, BYTES_PER_PIXEL, MEBIBYTE, PictureCache } from './PictureCache.ts';
import { fetchParts } from './parts.ts';

interface Wanted {
  stream: PanelStream;
  picture: number;
}

/** Pictures that one run of the decoder is giving, in order. */
interface Run {
  next: number;
  end: number;
  fetching: AbortController;
}

/** Eight frames of three panels at 4K, or six pictures at 8K. */
const CACHE_BYTES = 800 * MEBIBYTE;
const EXTRA_BYTES = { urgent: 6 * MEBIBYTE, ahead: 32 * MEBIBYTE };
const MOST_EXTRA = 24;
/** The connections that proxies leave free. */
const RUNS_AT_ONCE = 3;

export type OriginalsCache = PictureCache<string, Pick<PanelPicture, 'bitmap' | 'straight'>>;

export function newOriginalsCache(): OriginalsCache {
  return new PictureCache(CACHE_BYTES);
}

export class Originals {
  readonly #panels: number;
  readonly #onArrive: () => void;
  readonly #cache: OriginalsCache;
  /** At most one for each stream, by its URL. */
  readonly #runs = new Map<string, Run>();
  /** These stay proxies, labelled as such, until they are asked for again. */
  readonly #failed = new Set<string>();
  #wanted: Wanted[] = [];
  #onScreen = new Set<string>();

  /** A `cache` that is given may outlast it. Its owner then stops it with `want([])`, and does not close it. */
  constructor(panels: number, onArrive: () => void, cache: OriginalsCache = newOriginalsCache()) {
    this.#cache = cache;
    this.#panels = panels;
    this.#onArrive = onArrive;
  }

  get(stream: PanelStream, picture: number): Pick<PanelPicture, 'bitmap' | 'straight'> | undefined {
    return this.#cache.get(keyOf({ stream, picture }));
  }

  /** The first moment is the one on screen. One picture for each panel is fetched whatever it costs. */
  want(moments: Wanted[][]): void {
    const all = moments.flat().filter(({ stream }) => stream.width * stream.height <= MAX_SHOWN_PIXELS);
    const distinct = [...new Map(all.map((each) => [keyOf(each), each])).values()];
    this.#wanted = affordable(distinct, ({ stream }) => bytesOf(stream), CACHE_BYTES, this.#panels);
    this.#onScreen = new Set(moments[0]?.map(keyOf));
    this.#cache.keep(this.#wanted.map(keyOf));
    this.#failed.clear();
    if (moments.length === 0) for (const url of this.#runs.keys()) this.#stop(url);
    this.#fetchWanted();
  }

  close(): void {
    this.want([]);
    this.#cache.clear();
  }

  #fetchWanted(): void {
    const missing = this.#wanted.filter(
      (each) => !this.#cache.has(keyOf(each)) && !this.#failed.has(keyOf(each)),
    );
    const urgent = missing.filter((each) => this.#onScreen.has(keyOf(each)));
    const next = urgent.length > 0 ? urgent : missing;
    for (const url of new Set(next.map(({ stream }) => stream.url))) {
      const ofStream = next.filter(({ stream }) => stream.url === url);
      const { stream, picture } = ofStream[0] as Wanted;
      const run = this.#runs.get(url);
      if (!run && this.#runs.size >= RUNS_AT_ONCE) continue;
      if (run && (urgent.length === 0 || (picture >= run.next && picture < run.end))) continue;
      this.#stop(url);
      const span = this.#runAround(stream, picture, ofStream, urgent.length > 0);
      void this.#fetch(stream, { ...span, fetching: new AbortController() });
    }
  }

  /**
   * Most of the cost is in starting a decoder and reaching a picture, so a run takes in the wanted pictures that
   * adjoin it, and a few more for the steps to come. Nothing extra goes before a picture that is on screen.
   */
  #runAround(
    stream: PanelStream,
    picture: number,
    wanted: Wanted[],
    isUrgent: boolean,
  ): Omit<Run, 'fetching'> {
    const budget = isUrgent ? EXTRA_BYTES.urgent : EXTRA_BYTES.ahead;
    const reach = Math.min(MOST_EXTRA, Math.floor(budget / bytesOf(stream)));
    const isWanted = (at: number): boolean => wanted.some((each) => each.picture === at);
    const joins = (at: number): boolean => {
      // Decoding the paused picture again costs less than a run on each side of it.
      if (isWanted(at) || (isWanted(at - 1) && isWanted(at + 1))) return true;
      const isNear = at <= picture + reach && at >= picture - (isUrgent ? 0 : reach);
      const exists = at >= stream.pictures.start && at < stream.pictures.end;
      return isNear && exists && !this.#cache.has(keyOf({ stream, picture: at }));
    };
    let [next, end] = [picture, picture + 1];
    while (joins(next - 1)) next--;
    while (joins(end)) end++;
    return { next, end };
  }

  async #fetch(stream: PanelStream, run: Run): Promise<void> {
    const { url, width, height, hasAlpha } = stream;
    const { signal } = run.fetching;
    this.#runs.set(url, run);
    try {
      for await (const part of fetchParts(`${url}/exact?start=${run.next}&end=${run.end}`, signal)) {
        if (this.#cache.has(keyOf({ stream, picture: run.next }))) {
          run.next++;
          continue;
        }
        const pixels = new ImageData(new Uint8ClampedArray(part.buffer), width, height);
        const bitmap = await createImageBitmap(pixels);
        if (signal.aborted) return bitmap.close();
        const entry = { bitmap, straight: hasAlpha ? pixels : undefined };
        this.#cache.put(keyOf({ stream, picture: run.next++ }), entry, bytesOf(stream));
        this.#onArrive();
      }
    } catch {
      // What did not come is noted below.
    }
    if (signal.aborted) return;
    for (let picture = run.next; picture < run.end; picture++) this.#failed.add(keyOf({ stream, picture }));
    this.#stop(url);
    this.#fetchWanted();
  }

  #stop(url: string): void {
    this.#runs.get(url)?.fetching.abort();
    this.#runs.delete(url);
  }
}

function keyOf({ stream, picture }: Wanted): string {
  return `${stream.url} ${picture}`;
}

/** With transparency, the values as they came are kept beside the bitmap. */
function bytesOf({ width, height, hasAlpha }: PanelStream): number {
  return width * height * BYTES_PER_PIXEL * (hasAlpha ? 2 : 1);
}
