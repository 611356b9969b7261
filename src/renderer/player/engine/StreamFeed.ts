// The studio's pictures: a stream for each take. Proxies play, and the original's own pixels follow a pause.
import { framesPerSecond } from '../../../common/rate.ts';
import {
  type PanelStream,
  type ProxyKind,
  proxyHeight,
  type Streams,
  segmentAround,
} from '../../../common/streams.ts';
import type { Panel, Rect, StripLayout } from '../../../common/strip.ts';
import type { Display, Feed, FeedEvents, Need, PanelPicture, ScreenMoment, StillListener } from './feed.ts';
import { Originals, type OriginalsCache } from './Originals.ts';
import { type KeptSegments, Proxies, segmentUrl, type WantedProxy } from './Proxies.ts';
import { fetchParts } from './parts.ts';
import { type PassRun, playByClock } from './play.ts';
import { Sound } from './Sound.ts';

/** Half of a browser's six connections. A stream that is being made holds one for seconds. */
const STREAMS_AT_ONCE = 3;

/** What outlasts a feed, so that choosing another take does not fetch the other panels again. */
export interface KeptPictures {
  originals: OriginalsCache;
  segments: KeptSegments;
}

export class StreamFeed implements Feed {
  readonly layout: StripLayout;
  readonly #streams: Streams;
  readonly #proxies: Proxies;
  readonly #originals: Originals;
  readonly #sound: Sound | undefined;
  #display: Display | undefined;
  #wanted = { moments: [] as ScreenMoment[], isPaused: true };

  constructor(streams: Streams, layout: StripLayout, events: FeedEvents, kept: KeptPictures) {
    this.layout = layout;
    this.#streams = streams;
    this.#proxies = new Proxies(events, STREAMS_AT_ONCE, kept.segments);
    this.#originals = new Originals(layout.panels.length, events.onArrive, kept.originals);
    if (streams.sound) this.#sound = new Sound(new Audio(streams.sound), framesPerSecond(layout.fps));
  }

  get(need: Need, isPaused: boolean): PanelPicture | undefined {
    const { stream, panel, picture } = locate(this.#streams, this.layout, need);
    return bestPicture(
      { proxies: this.#proxies, originals: this.#originals },
      { role: need.role, stream, picture },
      panel,
      isPaused,
    );
  }

  want(moments: ScreenMoment[], isPaused: boolean): void {
    this.#wanted = { moments, isPaused };
    if (this.#display) this.#proxies.want(moments.map(this.#proxiesFor), isPaused);
  }

  wantExact(moments: ScreenMoment[]): void {
    this.#originals.want(
      moments.map((moment) => moment.map((need) => locate(this.#streams, this.layout, need))),
    );
  }

  setDisplay(display: Display): void {
    this.#display = display;
    this.want(this.#wanted.moments, this.#wanted.isPaused);
  }

  play(run: PassRun): Promise<number> {
    const { pass, audible } = run;
    const sound = audible && pass.direction === 1 && pass.length > 1 ? this.#sound : undefined;
    if (!sound) this.halt();
    const hasCome = (moment: ScreenMoment): boolean =>
      this.#proxiesFor(moment).every((wanted) => this.#proxies.hasCome(wanted));
    return playByClock(run, this, { hasCome, sound });
  }

  sound(frame: number): void {
    this.#sound?.playUnder(frame);
  }

  halt(): void {
    this.#sound?.stop();
  }

  close(): void {
    this.halt();
    this.#proxies.close();
    this.#originals.want([]);
  }

  readonly #proxiesFor = (moment: ScreenMoment): WantedProxy[] =>
    moment.map((need) => {
      const { stream, panel, picture } = locate(this.#streams, this.layout, need);
      const drawn = drawnHeight(stream, panel, this.#display?.heights ?? {});
      const kind = proxyKindFor(stream, drawn, this.#display, need.role === 'source');
      return { role: need.role, stream, picture, kind };
    });
}

/** The original's own pixels while paused, once they have come. Otherwise a proxy. */
export function bestPicture(
  { proxies, originals }: { proxies: Proxies; originals: Originals },
  { role, stream, picture }: Omit<WantedProxy, 'kind'>,
  panel: Rect,
  isPaused: boolean,
): PanelPicture | undefined {
  const exact = isPaused ? originals.get(stream, picture) : undefined;
  if (exact)
    return { ...framed(exact.bitmap, stream, panel), ...exact, hasAlpha: stream.hasAlpha, isProxy: false };
  const proxy = proxies.get(role, picture);
  if (!proxy) return undefined;
  const { isLossless, height } = proxy.kind;
  const isProxy = !isLossless || height < stream.height;
  return { ...framed(proxy.bitmap, stream, panel), hasAlpha: isLossless && stream.hasAlpha, isProxy };
}

export function proxyKindFor(
  stream: PanelStream,
  drawn: number,
  display: Display | undefined,
  isFootage: boolean,
): ProxyKind {
  const { keepsAlpha = false, isZoomed = false } = display ?? {};
  const height = proxyHeight(stream, drawn);
  // Whoever has zoomed in as far as a take's own pixels is judging its line. Footage is too heavy for that.
  const isClose = isZoomed && height === stream.height && !isFootage;
  return { height, isLossless: isClose || (keepsAlpha && stream.hasAlpha) };
}

function locate(
  { panels }: Streams,
  layout: StripLayout,
  { role, frame }: Need,
): { stream: PanelStream; panel: Panel; picture: number } {
  const stream = panels[role] as PanelStream;
  const panel = layout.panels.find((each) => each.role === role) as Panel;
  return { stream, panel, picture: stream.shown[frame] ?? stream.pictures.start };
}

/** A cropped panel shows only part of its proxy, which must be larger by as much. */
function drawnHeight(stream: PanelStream, panel: Panel, heights: Display['heights']): number {
  return ((heights[panel.role] ?? 0) * stream.height) / panel.height;
}

/** The panel's part of a bitmap of any size, taken for a JPEG proxy. */
function framed(bitmap: ImageBitmap, { width, height, flip }: PanelStream, panel: Rect): PanelPicture {
  const [across, down] = [bitmap.width / width, bitmap.height / height];
  const rect = {
    x: panel.x * across,
    y: panel.y * down,
    width: panel.width * across,
    height: panel.height * down,
  };
  return { bitmap, rect, flip, hasAlpha: false, isProxy: true };
}

/**
 * Lends each picture once, in no set order, from the proxies that play at these `heights`, so that no others
 * are made. Returns a function that stops it.
 */
export function streamStills(
  streams: Streams,
  layout: StripLayout,
  heights: Display['heights'],
  needs: Need[],
  use: StillListener,
): () => void {
  const stopping = new AbortController();
  const stills = needs.map((need, index) => {
    const { stream, panel, picture } = locate(streams, layout, need);
    const kind = { height: proxyHeight(stream, drawnHeight(stream, panel, heights)), isLossless: false };
    const url = segmentUrl({ role: need.role, stream, picture, kind });
    return { index, stream, panel, url, at: picture - segmentAround(stream, kind, picture).start };
  });
  const lendAll = async (): Promise<void> => {
    for (const url of new Set(stills.map((still) => still.url))) {
      const inSegment = stills.filter((still) => still.url === url);
      let next = 0;
      for await (const part of fetchParts(url, stopping.signal)) {
        for (const { index, stream, panel } of inSegment.filter(({ at }) => at === next)) {
          const bitmap = await createImageBitmap(new Blob([part]));
          if (!stopping.signal.aborted) use(framed(bitmap, stream, panel), index);
          bitmap.close();
        }
        next++;
      }
    }
  };
  lendAll().catch(() => {
    // The player asks for the same proxies, and says what is wrong with them.
  });
  return () => stopping.abort();
}
