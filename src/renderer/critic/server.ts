// A served page's requests. URLs are relative to the page, whose own path holds the token.
import { type ClientResponse, hc } from 'hono/client';
import type { ReactElement } from 'react';
import type { Brief, SeatFault, TakenVerdict } from '../../common/review/index.ts';
import type { ScreenRoutes, SittingRoutes } from '../../main/server/index.ts';

const UNREACHABLE =
  'The studio cannot be reached. Check your connection and that it is still running, then try again.';

/** A phone cannot hold more than this, so a longer strip is played as it comes. */
const MAX_HELD_BYTES = 200 * 2 ** 20;

/** A network that has gone dead reports nothing. Sending a verdict again cannot count twice. */
const POST_TIMEOUT_MS = 60_000;

export interface Reach {
  isDistant?: boolean;
  isPrivate?: boolean;
  onSent?: () => void;
}

export interface Failure {
  error: string;
  /** Unset when it is not known whether the studio took the request. */
  fault?: SeatFault;
}

/** One shot to judge, whether it comes from a studio or from inside a packet. */
export interface Trial {
  /** Tells its link or packet from any other in this browser, since a seat can change hands. */
  sitting: string;
  brief: () => Promise<Brief | Failure>;
  /** The strip's URL, once the brief has come. */
  strip: () => string;
  /** The URL of one frame without loss. A packet has none. */
  closeUp?: (frame: number) => string;
  /** Whether the strip must cross a network. */
  isDistant?: boolean;
  /** Whether nobody else can open this sitting, so that the browser may keep what they sent for a correction to start from. */
  isPrivate?: boolean;
  /** Holds a name for this critic. Unset where no studio is in reach. */
  giveName?: (name: string) => Promise<{ name: string } | Failure>;
  send: (verdict: string) => Promise<Pick<TakenVerdict, 'verdict'> | Failure>;
  /** Shown in place of the thanks, where sending does not reach a studio. */
  afterword?: ReactElement;
}

export const screenApi = hc<ScreenRoutes>('./', { fetch: request });

/** `base` is the part of the path that a door puts before a sitting's routes. */
export function sittingApi(base: string): ReturnType<typeof hc<SittingRoutes>> {
  return hc<SittingRoutes>(new URL(`./${base}`, location.href).href, { fetch: request });
}

export function servedTrial(base: string, index: number, { isDistant, isPrivate, onSent }: Reach): Trial {
  const { name, trials } = sittingApi(base);
  const trial = trials[':trial{\\d+}'];
  const param = { trial: String(index) };
  return {
    sitting: location.pathname + base,
    giveName: (body) => replyTo(name.$post({}, { init: { body } })),
    isDistant,
    isPrivate,
    brief: () => replyTo(trial.brief.$get({ param })),
    strip: () => trial['strip.mp4'].$url({ param }).href,
    closeUp: (frame) =>
      trial['close-ups'][':frame{\\d+}'].$url({ param: { ...param, frame: String(frame) } }).href,
    // The text goes as it is, since a verdict is kept as it was sent.
    send: (body) => replyTo(trial.verdict.$post({ param }, { init: { body } })).finally(onSent),
  };
}

export async function replyTo<Result>(
  asked: Promise<ClientResponse<Result, number, 'json'>>,
): Promise<Result | Failure> {
  try {
    return await (await asked).json();
  } catch {
    return { error: UNREACHABLE };
  }
}

function request(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  if (init?.method !== 'POST') return fetch(url, init);
  const headers = { 'Content-Type': 'application/json' };
  const signal = AbortSignal.timeout(POST_TIMEOUT_MS);
  // Under the page's own policy of no referrer, some browsers send an Origin of "null".
  return fetch(url, { ...init, headers, signal, referrerPolicy: 'same-origin' });
}

/** Fetches a strip whole, and resolves to the URL to play. */
export async function downloadStrip(
  path: string,
  signal: AbortSignal,
  onShare: (share: number) => void,
): Promise<{ url: string } | Failure> {
  try {
    const response = await fetch(path, { signal });
    if (!response.ok || !response.body) return await response.json();
    const size = Number(response.headers.get('content-length'));
    const reader = response.body.getReader();
    if (size > MAX_HELD_BYTES) return await reader.cancel().then(() => ({ url: path }));
    const parts: BlobPart[] = [];
    let received = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      received += part.value.length;
      if (size > 0) onShare(Math.floor((100 * received) / size) / 100);
    }
    return { url: URL.createObjectURL(new Blob(parts, { type: 'video/mp4' })) };
  } catch {
    return { error: UNREACHABLE };
  }
}
