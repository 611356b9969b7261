import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { freeName } from '../../../common/names.ts';
import type { ScreeningSummary, ScreeningView } from '../../../common/review/index.ts';
import { api, LOOK_AGAIN_MS, queryOf, withQuery } from '../client/index.ts';

export const ALL_SCREENINGS = { title: 'Screenings', href: '/screenings' };

export const pageOf = (name: string, view?: 'links'): string => withQuery('/screening', { name, view });

export const screeningApi = api.screenings[':name'];
/** The client puts a parameter into the path as it is. With none, the path would be the list's. */
export const paramOf = (name: string): { name: string } => ({ name: encodeURIComponent(name || ' ') });

export function useScreenings(): UseQueryResult<ScreeningSummary[]> {
  return useQuery(queryOf(api.screenings, {}));
}

/** A name that no screening has, or undefined until that is known. */
export function useFreeName(): string | undefined {
  const taken = useScreenings().data?.map(({ name }) => name);
  return taken && freeName('Screening 1', taken);
}

export function useScreening(name: string): UseQueryResult<ScreeningView> {
  return useQuery({
    ...queryOf(screeningApi, { param: paramOf(name) }),
    refetchInterval: ({ state }) => state.data?.state !== 'closed' && LOOK_AGAIN_MS,
  });
}
