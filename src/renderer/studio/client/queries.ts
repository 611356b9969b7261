// The queries that several features share.
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Exports, FolderView, LotCheck, LotPageView, LotView, RackLot } from '../../../common/lot.ts';
import { api, follow, lotApi, queries, queryOf } from './server.ts';

/** Critics and the command line change a lot behind the studio's back. */
export const LOOK_AGAIN_MS = 2000;

const LOOK_FOR_DRAFT_MS = 400;

export type OpenFolder = Omit<FolderView, 'lots'> & { lots: RackLot[] };

export function useFolder({ isLive = true }: { isLive?: boolean } = {}): UseQueryResult<OpenFolder> {
  const queryKey = [api.folder.$path()];
  return useQuery({
    queryKey,
    queryFn: async (context): Promise<OpenFolder> => {
      const last = queries.getQueryData<OpenFolder>(queryKey);
      const next = await queryOf(api.folder, { query: { known: last?.version } }).queryFn(context);
      return { ...next, lots: next.lots ?? last?.lots ?? [] };
    },
    refetchInterval: ({ state }) => isLive && (state.data?.look_again_ms ?? LOOK_AGAIN_MS),
  });
}

export function useLot(lot: string): UseQueryResult<LotPageView> {
  return useQuery({ ...queryOf(lotApi, { param: { lot } }), refetchInterval: LOOK_AGAIN_MS });
}

export function useExports(lot: string): UseQueryResult<Exports> {
  const { queryKey, queryFn } = queryOf(lotApi.exports, { param: { lot } });
  return useQuery({
    queryKey,
    queryFn: async (context): Promise<Exports> => {
      const next = await queryFn(context);
      // The last draft stays up while the next is being written.
      return next.is_writing
        ? { ...next, draft: queries.getQueryData<Exports>(queryKey)?.draft ?? null }
        : next;
    },
    refetchInterval: ({ state }) => state.data?.folder !== null && LOOK_FOR_DRAFT_MS,
    // The animator is in the drawing program when an export lands.
    refetchIntervalInBackground: true,
  });
}

/** Hashes every file, so it runs when a lot is opened or changed rather than on a timer. */
export function useLotCheck({ key: lot, ledger, approvals, problems }: LotView): UseQueryResult<LotCheck> {
  return useQuery({
    queryKey: [lotApi.check.$path({ param: { lot } }), ledger.at(-1)?.id, approvals.length, problems],
    queryFn: ({ signal }) => follow(lotApi.check.$post({ param: { lot } }), { signal }),
    meta: { isSlow: true },
    refetchOnWindowFocus: false,
  });
}
