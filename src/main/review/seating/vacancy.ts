// Which seats can still be given out.
import type { Invitation } from '../../../common/formats/invitation.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Place } from '../judging/seats.ts';
import { readIntakes, readRoster } from '../vault.ts';
import { latestInvitationTo } from './invitation-files.ts';

export function isLive(invitation: Invitation | null): boolean {
  return invitation?.revoked_at === null;
}

export async function liveInvitationTo(place: Place): Promise<Invitation | null> {
  const latest = await latestInvitationTo(place);
  return isLive(latest) ? latest : null;
}

export async function isAnswered({ round, seat }: Place): Promise<boolean> {
  return (await readIntakes(round, seat)).length > 0;
}

export async function isFree(place: Place): Promise<boolean> {
  if (place.seat in (await readRoster(place.round))) return false;
  return !(await liveInvitationTo(place)) && !(await isAnswered(place));
}

export function givesWay(invitation: Invitation | null): boolean {
  return invitation?.is_spare === true && isLive(invitation) && invitation.claim === null;
}

/** The first free seat, or else the last with a spare link, since people hand those out from the top. */
export async function nextVacancy(places: Place[]): Promise<Place | null> {
  for (const place of places) if (await isFree(place)) return place;
  for (const place of places.toReversed())
    if (givesWay(await latestInvitationTo(place)) && !(await isAnswered(place))) return place;
  return null;
}

export async function requireVacancy(places: Place[]): Promise<Place> {
  const place = await nextVacancy(places);
  if (place) return place;
  const round = places[0]?.round ?? '';
  if (Object.keys(await readRoster(round)).length > 0) {
    throw new Refusal(
      `Round ${round} has no free seat, since each belongs to someone on a screening's roster. Invite them from the screening. To hear a guest, open a round of your own on the lot.`,
    );
  }
  throw new Refusal(
    `Round ${round} has no free seat. Revoke an invitation that has not been answered, beside its seat or with "sweatbox review revoke", or open a round with more critics.`,
  );
}
