import {
  keepPreviousData,
  type Query,
  QueryClient,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import type { Requests } from '../../../common/formats/requests.ts';
import type {
  Exports,
  FolderView,
  LotCheck,
  LotPageView,
  LotView,
  RackLot,
  SearchHit,
} from '../../../common/lot.ts';
import type { TestsView } from '../../../common/measure/index.ts';
import type { Work } from '../../../common/work.ts';
import { withQuery } from './location.ts';
import { getJson, runTask } from './server.ts';

/** Critics and the command line change a lot behind the studio's back. */
export const LOOK_AGAIN_MS = 2000;

// The server is on this machine, so being offline must not pause anything.
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' } },
});

const LOOK_FOR_DRAFT_MS = 400;
const LOOK_AT_PROGRESS_MS = 400;

export type OpenFolder = Omit<FolderView, 'lots'> & { lots: RackLot[] };

export function useFolder({ isLive = true }: { isLive?: boolean } = {}): UseQueryResult<OpenFolder> {
  const queryKey = ['folder'];
  const queryFn = async ({ signal }: { signal: AbortSignal }): Promise<OpenFolder> => {
    const last = queries.getQueryData<OpenFolder>(queryKey);
    const next = await getJson<FolderView>(withQuery('folder', { known: last?.version }), signal);
    return { ...next, lots: next.lots ?? last?.lots ?? [] };
  };
  return useQuery({
    queryKey,
    queryFn,
    refetchInterval: ({ state }) => isLive && (state.data?.look_again_ms ?? LOOK_AGAIN_MS),
  });
}

export function useSearch(words: string, version: string): UseQueryResult<SearchHit[]> {
  return useQuery({
    queryKey: ['search', words, version],
    queryFn: ({ signal }) => getJson<SearchHit[]>(withQuery('search', { q: words }), signal),
    enabled: words !== '',
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });
}

export function useLot(key: string, everyMs: number = LOOK_AGAIN_MS): UseQueryResult<LotPageView> {
  return useQuery({
    queryKey: ['lot', key],
    queryFn: ({ signal }) => getJson<LotPageView>(`lots/${key}`, signal),
    refetchInterval: everyMs,
  });
}

export function useExports(key: string): UseQueryResult<Exports> {
  const queryKey = ['exports', key];
  const queryFn = async ({ signal }: { signal: AbortSignal }): Promise<Exports> => {
    const next = await getJson<Exports>(`lots/${key}/exports`, signal);
    // The last draft stays up while the next is being written.
    return next.is_writing
      ? { ...next, draft: queries.getQueryData<Exports>(queryKey)?.draft ?? null }
      : next;
  };
  return useQuery({
    queryKey,
    queryFn,
    refetchInterval: ({ state }) => state.data?.folder !== null && LOOK_FOR_DRAFT_MS,
    // The animator is in the drawing program when an export lands.
    refetchIntervalInBackground: true,
  });
}

/** Asking has the server measure whatever is missing or stale. */
export function useTests(key: string, take: string): UseQueryResult<TestsView> {
  return useQuery({
    queryKey: ['tests', key, take],
    queryFn: ({ signal }) => getJson<TestsView>(withQuery(`lots/${key}/tests`, { take }), signal),
    refetchInterval: ({ state }) => (state.data?.measuring ? LOOK_AT_PROGRESS_MS : LOOK_AGAIN_MS),
  });
}

export function useLotPart<Part>(key: string, path: string | null): UseQueryResult<Part> {
  return useQuery({
    queryKey: ['part', key, path],
    enabled: path !== null,
    queryFn: ({ signal }) => getJson<Part>(`lots/${key}/${path}`, signal),
  });
}

/** Hashes every file, so it runs when a lot is opened or changed rather than on a timer. */
export function useLotCheck({ key, ledger, problems }: LotView): UseQueryResult<LotCheck> {
  return useQuery({
    queryKey: ['check', key, ledger.at(-1)?.id, problems],
    queryFn: ({ signal }) => runTask<LotCheck>(`lots/${key}/check`, {}, { signal }),
    refetchOnWindowFocus: false,
  });
}

/** Call after changing anything. Nothing slow is waited for. */
export async function refresh(): Promise<void> {
  const isSlow = ({ queryKey }: Query): boolean => queryKey[0] === 'check';
  void queries.invalidateQueries({ predicate: isSlow });
  await queries.invalidateQueries({ predicate: (query) => !isSlow(query) });
}

/** Asks for a change to a lot, and shows its effect. */
export async function changeLot<Result>(
  key: string,
  path: string,
  body: Requests[keyof Requests],
  work: Work = {},
): Promise<Result> {
  const result = await runTask<Result>(`lots/${key}/${path}`, body, work);
  await refresh();
  return result;
}
