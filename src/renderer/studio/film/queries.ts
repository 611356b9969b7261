import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ShotStream } from '../../../common/film.ts';
import { type CutShot, secondsReached } from '../../../common/film.ts';
import type { FilmView, LotPageView } from '../../../common/lot.ts';
import type { Programme } from '../../player/index.ts';
import { api, follow, LOOK_AGAIN_MS, lotApi, queries, queryOf } from '../client/index.ts';

export type OpenFilm = FilmView & NonNullable<FilmView['film']>;

/** Long enough to step from one lot to the next, and too short to open another folder. */
const KEPT_MS = 1000;

/** Its key starts as the folder's does, so whatever changes a lot asks for it again. */
export function useFilm({ isLive }: { isLive: boolean }): UseQueryResult<FilmView> {
  const queryKey = [api.folder.$path(), 'film', isLive];
  return useQuery({
    queryKey,
    queryFn: async (context): Promise<FilmView> => {
      const last = queries.getQueryData<FilmView>(queryKey);
      const next = await queryOf(api.film, { query: { known: last?.version } }).queryFn(context);
      return { ...next, film: next.film ?? last?.film ?? null };
    },
    refetchInterval: ({ state }) =>
      (isLive || !state.data?.film) && (state.data?.look_again_ms ?? LOOK_AGAIN_MS),
    gcTime: KEPT_MS,
    meta: isLive ? undefined : { isSlow: true },
  });
}

/** A shot's lot, for its notes. Until that comes it is the last shot's, which the caller must tell by its key. */
export function useShotLot(lot: string | undefined): LotPageView | undefined {
  const param = { lot: lot ?? '' };
  return useQuery({
    queryKey: [lotApi.$path({ param }), 'film'],
    queryFn: queryOf(api.film.lots[':lot'], { param }).queryFn,
    enabled: lot !== undefined,
    placeholderData: keepPreviousData,
    refetchInterval: LOOK_AGAIN_MS,
    staleTime: LOOK_AGAIN_MS,
  }).data;
}

export function openShotStream(shot: CutShot, { fps }: Programme, signal: AbortSignal): Promise<ShotStream> {
  const { lot, shown } = shot;
  const take = shown.kind === 'take' ? shown.take : undefined;
  const json = { lot: lot?.key, take, is_slate: !shown.clip, seconds: secondsReached(shot, fps) };
  return follow(api.film.stream.$post({ json }), { signal });
}
