// Those who take turns at the studio's screen: a round's free seats, or the holders of some invitations.

import type { Invitation } from '../../../common/formats/invitation.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Desk } from '../../../common/review/reach.ts';
import type { Lot } from '../../lots/lot.ts';
import type { LotOfRound } from '../judging/seats.ts';
import { readReveal } from '../rounds.ts';
import { invite, inviteToFreeSeat, placesOf, requireInvitation } from './invitations.ts';
import { placeNamed } from './links.ts';
import { alreadyAnswered, isDone } from './turn.ts';
import { isAnswered, isLive, liveInvitationTo, nextVacancy } from './vacancy.ts';

export type Line = { lot: Lot; round: string } | { others: string[] };

/** The invitation that is named, or the named seat's, or else one to the next free seat. */
export async function nextInLine(
  line: Line,
  who: { seat?: string; invitation?: string },
): Promise<Invitation> {
  if (who.invitation) return requireInvitation(who.invitation);
  if (!('round' in line)) throw new Refusal('Name a round or an invitation to hand the screen over for.');
  if (!who.seat) return inviteToFreeSeat(line.lot, line.round, { via: 'screen' });
  const place = await placeNamed(line.lot, line.round, who.seat);
  const held = await liveInvitationTo(place);
  if (!held && (await isAnswered(place))) throw alreadyAnswered();
  return held ?? invite([place], { via: 'screen' });
}

export async function standingOf(
  line: Line,
  lotOfRound: LotOfRound,
): Promise<Pick<Desk, 'waiting' | 'can_close'>> {
  const waiting: Desk['waiting'] = [];
  if ('others' in line) {
    for (const each of await Promise.all(line.others.map(requireInvitation)))
      if (isLive(each) && !(await isDone(each, lotOfRound)))
        waiting.push({ invitation: each.id, name: each.name });
    return { waiting, can_close: false };
  }
  if (await readReveal(line.lot, line.round)) return { waiting, can_close: false };
  const places = await placesOf(line.lot, line.round);
  if (await nextVacancy(places)) waiting.push({ invitation: null, name: null });
  return { waiting, can_close: (await Promise.all(places.map(isAnswered))).every(Boolean) };
}
