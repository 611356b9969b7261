// The one way in which seats are given out. A seat has one live invitation at most.

import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Invitation, Via } from '../../common/formats/invitation.ts';
import { personKey } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { type InvitationState, type InvitationView, roundOrRanking } from '../../common/review/index.ts';
import type { Lot } from '../lots/index.ts';
import { readRanking } from '../rankings/index.ts';
import {
  hasEndedAt,
  RANKING_ID,
  readRoster,
  readRound,
  readSeal,
  type SeatAddress,
} from '../rounds/index.ts';
import { refuseWriteInBag } from '../system/index.ts';
import {
  addInvitation,
  changingInvitations,
  givesWay,
  isFree,
  isLive,
  lastVerdictsOf,
  latestInvitationTo,
  liveInvitationTo,
  readInvitation,
  requireVacancy,
  saveInvitation,
} from './invitation-files.ts';
import { requireOwnName } from './names.ts';
import { requireSealed } from './seats.ts';
import { linkPath } from './tokens.ts';

export interface InvitationTerms {
  via: Via;
  /** The name that the verdicts must give. Unset to ask the critic. */
  name?: string | null;
  /** For a link that is made for nobody in particular, and so can give way. */
  isSpare?: boolean;
}

export interface LinkRequest {
  /** "s2" or "2". Unset for the next free seat. */
  seat?: string;
  name?: string;
}

/** Gives these seats to one critic. Asking again for the same returns the same invitation. */
export function invite(places: SeatAddress[], terms: InvitationTerms): Promise<Invitation> {
  return changingInvitations(() => issue(places, terms));
}

/** Gives out the next vacant seat. A name that has a seat keeps it. */
export function inviteToFreeSeat(lot: Lot, round: string, terms: InvitationTerms): Promise<Invitation> {
  return changingInvitations(async () => {
    const places = await openSeatsOf(lot, round);
    const isTheirs = (each: Invitation): boolean => isLive(each) && isSameName(each.name, terms.name);
    const theirs = terms.name?.trim() && (await invitationsTo(round)).find(isTheirs);
    return issue(theirs ? theirs.places : [await requireVacancy(places)], terms);
  });
}

/** Its link or packet is refused from now on. Verdicts stay, and its other seats are free again. */
export function revoke(id: string): Promise<Invitation> {
  return changingInvitations(async () => withdraw(await requireInvitation(id)));
}

/** Revokes an invitation, and gives the same critic a new one to the same seats. */
export function reissue(id: string, via?: Via): Promise<Invitation> {
  return changingInvitations(async () => {
    const old = await withdraw(await requireInvitation(id));
    return issue(old.places, { via: via ?? old.via, name: old.name });
  });
}

export async function requireInvitation(id: string): Promise<Invitation> {
  const invitation = await readInvitation(id);
  if (invitation) return invitation;
  throw new Refusal(`There is no invitation "${id}".`, {
    inTerminal: '"sweatbox review status" lists those of a round.',
  });
}

/** Each seat's latest invitation, live or revoked, in the order of the seats. */
export async function invitationsTo(round: string): Promise<Invitation[]> {
  const seats = (await readSeal(round))?.seats ?? [];
  const latest = await Promise.all(seats.map(({ id }) => latestInvitationTo({ round, seat: id })));
  return latest.filter((invitation) => invitation !== null);
}

/** All the seats of a round or a ranking that can still seat critics on this machine. */
export async function openSeatsOf(lot: Lot, round: string): Promise<SeatAddress[]> {
  refuseWriteInBag(lot.path);
  const what = await nameOfSeated(lot, round);
  if (hasEndedAt(lot.path, round)) throw new Refusal(`${what} is over. Open a new one to ask again.`);
  const seal = await readSeal(round);
  if (seal) return seal.seats.map(({ id }) => ({ round, seat: id }));
  throw new Refusal(`${what} was opened on another machine, and only that one can seat its critics.`);
}

/** "Round ID" or "Ranking ID". Refuses one that the lot does not have. */
export async function nameOfSeated(lot: Lot, id: string): Promise<string> {
  if (RANKING_ID.test(id)) return `Ranking ${(await readRanking(lot, id)).record.id}`;
  return `Round ${(await readRound(lot, id)).record.id}`;
}

async function issue(
  wanted: SeatAddress[],
  { via, name: given, isSpare }: InvitationTerms,
): Promise<Invitation> {
  const places = wanted.map(({ round, seat }) => ({ round, seat }));
  const name = await settleName(places, given && personKey(given) ? given.trim() : null);
  for (const address of places) {
    await requireSealed(address);
    const held = await liveInvitationTo(address);
    if (!held) continue;
    if (held.via === via && isSameName(held.name, name) && isDeepStrictEqual(held.places, places))
      return held.is_spare && !isSpare ? saveInvitation({ ...held, is_spare: false }) : held;
    if (!givesWay(held))
      throw new Refusal(
        `Seat ${address.seat} of ${roundOrRanking(address.round)} ${address.round} is already given out by ${held.via}${held.name ? ` to ${held.name}` : ''}. Revoke invitation ${held.id} first.`,
      );
    await withdraw(held);
  }
  return addInvitation({
    format_version: 1,
    id: `i${randomBytes(5).toString('hex')}`,
    secret: randomBytes(16).toString('hex'),
    places,
    via,
    name,
    is_spare: isSpare,
    issued_at: new Date().toISOString(),
    claim: null,
    revoked_at: null,
  });
}

/** A seat on a roster goes to that person, by whatever way it is given out. */
async function settleName(places: SeatAddress[], given: string | null): Promise<string | null> {
  let name = given;
  for (const { round, seat } of places) {
    const owner = (await readRoster(round))[seat];
    name ??= owner ?? null;
    if (owner !== undefined && !isSameName(owner, name))
      throw new Refusal(`Seat ${seat} of round ${round} belongs to ${owner}, on a screening's roster.`);
    if (name !== null) await requireOwnName({ round, seat }, name);
  }
  return name;
}

async function withdraw(invitation: Invitation): Promise<Invitation> {
  if (!isLive(invitation)) return invitation;
  return saveInvitation({ ...invitation, revoked_at: new Date().toISOString() });
}

function isSameName(a: string | null, b: string | null = null): boolean {
  return personKey(a ?? '') === personKey(b ?? '');
}

/** An invitation as its host sees it. Nothing here shows a side or an answer. */
export async function viewInvitation(invitation: Invitation): Promise<InvitationView> {
  const { id, via, name, places } = invitation;
  const verdicts = await Promise.all(places.map(lastVerdictsOf));
  const answered = verdicts.filter((own) => own.every(Boolean)).length;
  const path = via === 'link' && isLive(invitation) ? linkPath(invitation) : null;
  return {
    id,
    via,
    name,
    places,
    state: stateOf(invitation, answered),
    answered,
    path,
    is_spare: givesWay(invitation),
  };
}

/** A turn at the studio's screen leaves nothing to show once it is over. */
export async function viewInvitationsTo(round: string): Promise<InvitationView[]> {
  const shown = (await invitationsTo(round)).filter((each) => each.via !== 'screen' || isLive(each));
  return Promise.all(shown.map(viewInvitation));
}

function stateOf(invitation: Invitation, answered: number): InvitationState {
  if (answered === invitation.places.length) return 'answered';
  if (!isLive(invitation)) return 'revoked';
  return answered > 0 || invitation.claim !== null || invitation.via === 'screen' ? 'opened' : 'invited';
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
  throw new Refusal(
    `Nobody was invited to seat ${which} of ${roundOrRanking(round)} ${round}, so there is nothing to revoke.`,
  );
}

export async function seatNamed(lot: Lot, round: string, typed: string): Promise<SeatAddress> {
  const places = await openSeatsOf(lot, round);
  const address = places.find(({ seat }) => seat === `s${typed.trim().replace(/^s/i, '')}`);
  if (address) return address;
  throw new Refusal(
    `${await nameOfSeated(lot, round)} has no seat "${typed}". Give a number from 1 to ${places.length}.`,
  );
}
