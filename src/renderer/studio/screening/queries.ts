import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Requests } from '../../../common/formats/requests.ts';
import { freeName } from '../../../common/names.ts';
import type { ScreeningSummary, ScreeningView } from '../../../common/review/index.ts';
import type { Work } from '../../../common/work.ts';
import { getJson, LOOK_AGAIN_MS, refresh, runTask, withQuery } from '../client/index.ts';

export const ALL_SCREENINGS = { title: 'Screenings', href: '/screenings' };

export const pageOf = (name: string, view?: 'sheet'): string => withQuery('/screening', { name, view });
export const routeOf = (name: string): string => `screenings/${encodeURIComponent(name)}`;

export function useScreenings(): UseQueryResult<ScreeningSummary[]> {
  return useQuery({
    queryKey: ['screenings'],
    queryFn: ({ signal }) => getJson<ScreeningSummary[]>('screenings', signal),
  });
}

/** A name that no screening has, or undefined until that is known. */
export function useFreeName(): string | undefined {
  const taken = useScreenings().data?.map(({ name }) => name);
  return taken && freeName('Screening 1', taken);
}

export function useScreening(name: string): UseQueryResult<ScreeningView> {
  return useQuery({
    queryKey: ['screening', name],
    queryFn: ({ signal }) => getJson<ScreeningView>(routeOf(name), signal),
    refetchInterval: ({ state }) => state.data?.state !== 'closed' && LOOK_AGAIN_MS,
  });
}

/** Asks for a change and shows its effect. One that fails may have got part of the way. */
export function changeScreening<Result>(
  name: string,
  change: string,
  body: Requests[keyof Requests],
  work: Work,
): Promise<Result> {
  return runTask<Result>(`${routeOf(name)}/${change}`, body, work).finally(refresh);
}
