// Those who take turns at the studio's own screen, and one critic's turn there.

import type { Invitation } from '../../common/formats/invitation.ts';
import { Refusal } from '../../common/refusal.ts';
import type { HandedScreenView } from '../../common/review/index.ts';
import type { Lot } from '../lots/index.ts';
import { forgetHanded, noteHanded, noteOnScreen, type SeatAddress, takesAnswers } from '../rounds/index.ts';
import { isAnswered, isLive, liveInvitationTo, nextVacancy } from './invitation-files.ts';
import {
  invite,
  inviteToFreeSeat,
  openSeatsOf,
  requireInvitation,
  revoke,
  seatNamed,
} from './invitations.ts';
import type { LotOfRound } from './seats.ts';
import { spendLink, trialsOf } from './tokens.ts';

export type Queue = { lot: Lot; round: string } | { others: string[] };

export interface Turn {
  invitation: Invitation;
  began: Date;
  /** The trials that had no verdict when it began. Only these can be answered, or corrected, during it. */
  waiting: SeatAddress[];
}

/** The invitation that is named, or the named seat's, or else one to the next free seat. */
export async function nextInQueue(
  queue: Queue,
  who: { seat?: string; invitation?: string },
): Promise<Invitation> {
  if (who.invitation) return requireInvitation(who.invitation);
  if (!('round' in queue)) throw new Refusal('Name a round or an invitation to hand the screen over for.');
  if (!who.seat) return inviteToFreeSeat(queue.lot, queue.round, { via: 'screen' });
  const address = await seatNamed(queue.lot, queue.round, who.seat);
  const held = await liveInvitationTo(address);
  if (!held && (await isAnswered(address))) throw alreadyAnswered();
  return held ?? invite([address], { via: 'screen' });
}

export async function queueStanding(
  queue: Queue,
  lotOfRound: LotOfRound,
): Promise<Pick<HandedScreenView, 'waiting' | 'can_close'>> {
  const waiting: HandedScreenView['waiting'] = [];
  if ('others' in queue) {
    for (const each of await Promise.all(queue.others.map(requireInvitation)))
      if (isLive(each) && !(await isDone(each, lotOfRound)))
        waiting.push({ invitation: each.id, name: each.name });
    return { waiting, can_close: false };
  }
  if (!(await takesAnswers(queue.lot, queue.round))) return { waiting, can_close: false };
  const places = await openSeatsOf(queue.lot, queue.round);
  if (await nextVacancy(places)) waiting.push({ invitation: null, name: null });
  return { waiting, can_close: (await Promise.all(places.map(isAnswered))).every(Boolean) };
}

function alreadyAnswered(): Refusal {
  return new Refusal(
    'That critic has nothing left to answer, and a verdict that was sent cannot be changed from this screen. Hand it over for a seat that is waiting.',
  );
}

export async function beginTurn(invitation: Invitation, lotOfRound: LotOfRound): Promise<Turn> {
  if (!isLive(invitation)) throw new Refusal('That invitation was revoked. Issue it again first.');
  const trials = await trialsOf(invitation.places);
  const waiting: SeatAddress[] = [];
  for (const address of trials) if (await isWaiting(address, lotOfRound)) waiting.push(address);
  if (waiting.length === 0) throw alreadyAnswered();
  // Its link is used up, or whoever holds that could put their answers in place of this critic's.
  if (invitation.via === 'link') await spendLink(invitation);
  await Promise.all(trials.map(noteOnScreen));
  const began = new Date();
  for (const address of invitation.places)
    if (await isWaiting(address, lotOfRound)) await noteHanded(address, began);
  return { invitation, began, waiting };
}

export async function noteProgress({ invitation, began }: Turn, lotOfRound: LotOfRound): Promise<void> {
  for (const address of invitation.places)
    if (!(await isWaiting(address, lotOfRound))) await forgetHanded(address, began);
}

export async function endTurn(turn: Turn, lotOfRound: LotOfRound): Promise<void> {
  await noteProgress(turn, lotOfRound);
  if (turn.invitation.via === 'screen') await revoke(turn.invitation.id);
}

export async function isDone({ places }: Invitation, lotOfRound: LotOfRound): Promise<boolean> {
  for (const address of await trialsOf(places)) if (await isWaiting(address, lotOfRound)) return false;
  return true;
}

async function isWaiting(address: SeatAddress, lotOfRound: LotOfRound): Promise<boolean> {
  if (await isAnswered(address)) return false;
  const lot = await lotOfRound(address.round);
  return lot !== null && takesAnswers(lot, address.round);
}
