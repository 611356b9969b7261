// Talking to the main process, through a client that is inferred from its routes.
import { type Query, QueryClient } from '@tanstack/react-query';
import { type ClientRequestOptions, type ClientResponse, hc } from 'hono/client';
import { HANDED_OVER } from '../../../common/review/index.ts';
import { JOB_HEADER, type TaskLine, TOUCHES_HEADER, type Work } from '../../../common/work.ts';
import type { StudioRoutes } from '../../../main/server/index.ts';

export const UNREACHABLE = 'Sweatbox is no longer running. Start it again, and use the link that it prints.';

/** The reason with which a signal stops a job. Aborted for any other, it only ceases to follow it. */
export const STOPPED = new Error('Cancelled.');

// The page's own path holds the token.
export const { api, uploads } = hc<StudioRoutes>(new URL('.', location.href).href, { fetch: request });
export const lotApi = api.lots[':lot'];
export const roundApi = lotApi.rounds[':round'];

/** What a route's `$get` or `$post` results in. */
export type ResultOf<Method> = Method extends (...args: never) => Promise<ClientResponse<infer Result>>
  ? Result
  : never;

// The server is on this machine, so being offline must not pause anything.
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' } },
});

interface Readable<Input, Result> {
  $get: (input: Input, options?: ClientRequestOptions) => Promise<ClientResponse<Result, number, 'json'>>;
  $path: (input: never) => string;
}

interface QueryOptions<Result> {
  queryKey: unknown[];
  queryFn: (context: { signal?: AbortSignal }) => Promise<Result>;
}

/** What `useQuery` needs in order to read a route. A key starts with its path, by which a change finds it. */
export function queryOf<Input extends object, Result>(
  route: Readable<Input, Result>,
  input: NoInfer<Input>,
): QueryOptions<Result> {
  return {
    queryKey: [route.$path({ ...input, query: undefined } as never), input],
    queryFn: async ({ signal }) => (await route.$get(input, { init: { signal } })).json().catch(unreachable),
  };
}

/** The jobs whose changes `follow` has had the page show. */
export const jobsSeenThrough = new Set<string>();

/** Follows a `$post` to its result, and has the page show what it changed. */
export async function follow<Result>(
  asked: Promise<ClientResponse<Result, 200, 'lines'>>,
  { signal, report }: Work = {},
): Promise<Result> {
  const { body, headers } = await asked;
  const id = headers.get(JOB_HEADER);
  const reader = (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  // A job that is stopped is followed on, since it may finish all the same.
  const letGo = (): void => {
    const isStopped = id !== null && signal?.reason === STOPPED;
    (isStopped ? api.jobs[':id'].stop.$post({ param: { id } }) : reader.cancel()).catch(() => {});
  };
  if (signal?.aborted) letGo();
  signal?.addEventListener('abort', letGo);
  try {
    for await (const text of linesOf(reader)) {
      const line: TaskLine<Result> = JSON.parse(text);
      if (id !== null && !('progress' in line)) jobsSeenThrough.add(id);
      if ('result' in line) return line.result;
      if ('error' in line) throw new Error(line.error);
      report?.(line.progress);
    }
    throw signal?.reason ?? new Error(UNREACHABLE);
  } finally {
    signal?.removeEventListener('abort', letGo);
    // One that failed may have got part of the way.
    await refresh([...(headers.get(TOUCHES_HEADER)?.split(' ') ?? []), ...(id ? ['jobs'] : [])]);
  }
}

/** Asks again for the routes that fit these patterns. A query whose `meta` says `isSlow` is not waited for. */
export async function refresh(touches: string[]): Promise<void> {
  const touched = new RegExp(`^/api/(${touches.join('|').replaceAll('*', '.*')})$`);
  const invalidate = (isSlow?: true): Promise<void> =>
    queries.invalidateQueries({
      predicate: ({ queryKey, meta }: Query) => meta?.isSlow === isSlow && touched.test(String(queryKey[0])),
    });
  void invalidate(true);
  await invalidate();
}

async function request(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(unreachable);
  if (response.ok) return response;
  if (response.status === HANDED_OVER) leaveForCritic();
  throw new Error((await response.json()).error);
}

async function* linesOf(reader: ReadableStreamDefaultReader<string>): AsyncGenerator<string> {
  const read = (): Promise<ReadableStreamReadResult<string>> => reader.read().catch(unreachable);
  let unfinished = '';
  for (let chunk = await read(); !chunk.done; chunk = await read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
}

/** A browser's own words for a lost connection, such as "network error", say nothing of what to do. */
function unreachable(error: unknown): never {
  throw error instanceof TypeError ? new Error(UNREACHABLE) : error;
}

/** The studio's other tabs would go on showing what they had already drawn. */
const tabs = new BroadcastChannel('handed-over');
tabs.addEventListener('message', leave);

let isLeaving = false;
/** Nothing may then offer to stay on the page. */
export const isLeavingForCritic = (): boolean => isLeaving;

function leave(): void {
  isLeaving = true;
  location.reload();
}

/** While the screen is handed over, the server sends a page that loads afresh on to the critic's. */
export function leaveForCritic(): void {
  tabs.postMessage(null);
  leave();
}
