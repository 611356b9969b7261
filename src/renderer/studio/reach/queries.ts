import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Requests } from '../../../common/formats/requests.ts';
import type { InvitationView, SharingView } from '../../../common/review/reach.ts';
import type { Work } from '../../../common/work.ts';
import { LOOK_AGAIN_MS, refresh } from '../queries.ts';
import { getJson, runTask } from '../server.ts';

export function useSharing(): SharingView | undefined {
  return useQuery({ queryKey: ['sharing'], queryFn: ({ signal }) => getJson<SharingView>('sharing', signal) })
    .data;
}

export function useInvitations(lot: string, round: string): UseQueryResult<InvitationView[]> {
  return useQuery({
    queryKey: ['invitations', round],
    queryFn: ({ signal }) => getJson<InvitationView[]>(`lots/${lot}/rounds/${round}/invitations`, signal),
    refetchInterval: LOOK_AGAIN_MS,
  });
}

/** Asks for a change to sharing or to an invitation, and shows its effect. */
export async function change(path: string, body: Requests['sharing'], work: Work): Promise<void> {
  await runTask(path, body, work);
  await refresh();
}

/** While sharing is off, a link works on this machine alone. */
export function linkTo(path: string, sharing: SharingView | undefined): string {
  return (sharing?.url ?? `${location.origin}/`) + path;
}
