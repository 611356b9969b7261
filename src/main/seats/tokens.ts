// An invitation from its holder's side: its token, the one browser that may use it, and the order of its trials.

import { randomBytes } from 'node:crypto';
import type { Invitation } from '../../common/formats/invitation.ts';
import { RANKING_ID, readReceived, readSeal, type SeatAddress, seatsHeldBy } from '../rounds/index.ts';
import { isSameSecret, sha256 } from '../system/index.ts';
import {
  changingInvitations,
  isLive,
  latestInvitationTo,
  readInvitation,
  saveInvitation,
} from './invitation-files.ts';
import { noSuchSeat, requireSealed, SeatRefusal } from './seats.ts';

export function tokenOf({ id, secret }: Invitation): string {
  return `${id}.${secret}`;
}

/** Relative to the address at which the studio is shared. */
export function linkPath(invitation: Invitation): string {
  return `join/${tokenOf(invitation)}/`;
}

/** Refuses a token that is forged or revoked. */
export async function invitationOfToken(token: string): Promise<Invitation> {
  const invitation = await readInvitation(token.split('.')[0] ?? '');
  if (!invitation || !isSameSecret(tokenOf(invitation), token)) throw noSuchSeat();
  if (isLive(invitation)) return invitation;
  throw new SeatRefusal('revoked', 'This invitation was withdrawn. Ask whoever sent it for a new one.');
}

/**
 * Ties an invitation to the first browser that starts it. The browser makes up `key` and keeps it before it
 * asks, so it can ask again when the answer is lost.
 */
export function claim(token: string, key: string): Promise<Invitation> {
  return changingInvitations(async () => {
    const invitation = await invitationOfToken(token);
    if (invitation.claim === null) return saveInvitation({ ...invitation, claim: sha256(key) });
    requireClaimant(invitation, key);
    return invitation;
  });
}

/** Takes a link away from every browser, for a critic who answers on the studio's screen instead. */
export function spendLink(invitation: Invitation): Promise<Invitation> {
  return changingInvitations(async () =>
    saveInvitation({ ...(await invitationOfToken(tokenOf(invitation))), claim: sha256(randomBytes(16)) }),
  );
}

export function requireClaimant({ claim }: Invitation, key: string): void {
  if (claim === null) throw new SeatRefusal('unknown_seat', 'This link has not been started. Open it again.');
  if (isSameSecret(claim, sha256(key))) return;
  throw new SeatRefusal(
    'link_used',
    'This link was already started in another browser. Carry on there, or ask whoever sent it for a new one.',
  );
}

/** The order comes from the seats' secrets, so it is the same at every visit and nobody can foresee it. */
export async function trialsOf(places: SeatAddress[]): Promise<SeatAddress[]> {
  // A ranking's pairs are dealt as they are reached.
  if (places[0] && RANKING_ID.test(places[0].round)) return seatsHeldBy(places[0]);
  const trials = (await Promise.all(places.map(withCatchTrial))).flat();
  const drawn = await Promise.all(
    trials.map(async (address) => ({
      address,
      ticket: sha256(`order:${(await requireSealed(address)).secret}`),
    })),
  );
  return drawn.sort((a, b) => a.ticket.localeCompare(b.ticket)).map(({ address }) => address);
}

/** A catch trial that the seat's last holder answered is left out, or this one would be shown their answers. */
async function withCatchTrial(address: SeatAddress): Promise<SeatAddress[]> {
  const round = (await readSeal(address.round))?.catch_round;
  if (!round) return [address];
  const [first] = await readReceived(round, address.seat);
  const since = first && (await latestInvitationTo(address))?.issued_at;
  return since && first.received_at < since ? [address] : [address, { ...address, round }];
}
