// One critic's turn at the studio's own screen.
import { randomBytes } from 'node:crypto';
import type { Invitation } from '../../../common/formats/invitation.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { LotOfRound, Place } from '../judging/seats.ts';
import { readReveal } from '../rounds.ts';
import { claim, tokenOf } from './admission.ts';
import { forgetHanded, noteHanded } from './handed.ts';
import { revoke } from './invitations.ts';
import { trialsOf } from './trials.ts';
import { isAnswered, isLive } from './vacancy.ts';

export interface Turn {
  invitation: Invitation;
  began: Date;
}

export async function beginTurn(invitation: Invitation, lotOfRound: LotOfRound): Promise<Turn> {
  if (!isLive(invitation)) throw new Refusal('That invitation was revoked. Issue it again first.');
  // Its link is used up, or whoever holds that could put their answers in place of this critic's.
  if (invitation.via === 'link' && invitation.claim === null)
    await claim(tokenOf(invitation), randomBytes(16).toString('hex'));
  const began = new Date();
  for (const place of invitation.places)
    if (await isWaiting(place, lotOfRound)) await noteHanded(place, began);
  return { invitation, began };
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
