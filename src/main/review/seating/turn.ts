// One critic's turn at the studio's own screen.
import type { Invitation } from '../../../common/formats/invitation.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { LotOfRound, Place } from '../judging/seats.ts';
import { readReveal } from '../rounds.ts';
import { spendLink } from './admission.ts';
import { forgetHanded, noteHanded, noteOnScreen } from './handed.ts';
import { revoke } from './invitations.ts';
import { trialsOf } from './trials.ts';
import { isAnswered, isLive } from './vacancy.ts';

export interface Turn {
  invitation: Invitation;
  began: Date;
  /** The trials that had no verdict when it began. Only these can be answered, or corrected, during it. */
  waiting: Place[];
}

export function alreadyAnswered(): Refusal {
  return new Refusal(
    'That critic has nothing left to answer, and a verdict that was sent cannot be changed from this screen. Hand it over for a seat that is waiting.',
  );
}

export async function beginTurn(invitation: Invitation, lotOfRound: LotOfRound): Promise<Turn> {
  if (!isLive(invitation)) throw new Refusal('That invitation was revoked. Issue it again first.');
  const trials = await trialsOf(invitation.places);
  const waiting: Place[] = [];
  for (const place of trials) if (await isWaiting(place, lotOfRound)) waiting.push(place);
  if (waiting.length === 0) throw alreadyAnswered();
  // Its link is used up, or whoever holds that could put their answers in place of this critic's.
  if (invitation.via === 'link') await spendLink(invitation);
  await Promise.all(trials.map(noteOnScreen));
  const began = new Date();
  for (const place of invitation.places)
    if (await isWaiting(place, lotOfRound)) await noteHanded(place, began);
  return { invitation, began, waiting };
}

export async function noteProgress({ invitation, began }: Turn, lotOfRound: LotOfRound): Promise<void> {
  for (const place of invitation.places)
    if (!(await isWaiting(place, lotOfRound))) await forgetHanded(place, began);
}

export async function endTurn(turn: Turn, lotOfRound: LotOfRound): Promise<void> {
  await noteProgress(turn, lotOfRound);
  if (turn.invitation.via === 'screen') await revoke(turn.invitation.id);
}

export async function isDone({ places }: Invitation, lotOfRound: LotOfRound): Promise<boolean> {
  for (const place of await trialsOf(places)) if (await isWaiting(place, lotOfRound)) return false;
  return true;
}

async function isWaiting(place: Place, lotOfRound: LotOfRound): Promise<boolean> {
  if (await isAnswered(place)) return false;
  const lot = await lotOfRound(place.round);
  return lot !== null && !(await readReveal(lot, place.round));
}
