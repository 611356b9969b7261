// Links for a round's seats, as the studio and the command line ask for them.
import { Refusal } from '../../common/refusal.ts';
import type { InvitationView } from '../../common/review/index.ts';
import type { Lot } from '../lots/index.ts';
import type { SeatAddress } from '../rounds/index.ts';
import { isFree, latestInvitationTo, liveInvitationTo } from './invitation-files.ts';
import {
  invitationsTo,
  invite,
  inviteToFreeSeat,
  openSeatsOf,
  revoke,
  viewInvitation,
  viewInvitationsTo,
} from './invitations.ts';

export interface LinkRequest {
  /** "s2" or "2". Unset for the next free seat. */
  seat?: string;
  name?: string;
}

/** Asking for a seat that has a link gives that link again. */
export async function inviteByLink(
  lot: Lot,
  round: string,
  { seat, name }: LinkRequest,
): Promise<InvitationView> {
  const terms = { via: 'link', name } as const;
  if (seat === undefined) return viewInvitation(await inviteToFreeSeat(lot, round, terms));
  const address = await seatNamed(lot, round, seat);
  const held = await liveInvitationTo(address);
  return viewInvitation(
    held?.via === 'link' && !held.is_spare && !name ? held : await invite([address], terms),
  );
}

/** Gives each free seat a spare link, and returns every link that still waits for an answer. */
export async function inviteAllByLink(lot: Lot, round: string): Promise<InvitationView[]> {
  for (const address of await openSeatsOf(lot, round))
    if (await isFree(address)) await invite([address], { via: 'link', isSpare: true });
  return (await viewInvitationsTo(round)).filter(({ path, state }) => path !== null && state !== 'answered');
}

/** `which` is a seat, or the id of one of the round's invitations. */
export async function revokeIn(lot: Lot, round: string, which: string): Promise<InvitationView> {
  const invitation =
    (await invitationsTo(round)).find(({ id }) => id === which.trim()) ??
    (await latestInvitationTo(await seatNamed(lot, round, which)));
  if (invitation) return viewInvitation(await revoke(invitation.id));
  throw new Refusal(`Nobody was invited to seat ${which} of round ${round}, so there is nothing to revoke.`);
}

export async function seatNamed(lot: Lot, round: string, typed: string): Promise<SeatAddress> {
  const places = await openSeatsOf(lot, round);
  const address = places.find(({ seat }) => seat === `s${typed.trim().replace(/^s/i, '')}`);
  if (address) return address;
  throw new Refusal(`Round ${round} has no seat "${typed}". Give a number from 1 to ${places.length}.`);
}
