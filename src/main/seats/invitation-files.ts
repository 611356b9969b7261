// Invitations in the user's own folder, and which seats they leave free. Each seat notes its latest.
import { readFile } from 'node:fs/promises';
import schema from '../../../schemas/invitation.schema.json' with { type: 'json' };
import type { ReceivedVerdict } from '../../common/formats/intake.ts';
import type { Invitation } from '../../common/formats/invitation.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  privatePath,
  RANKING_ID,
  readReceived,
  readRoster,
  type SeatAddress,
  seatsHeldBy,
} from '../rounds/index.ts';
import {
  checker,
  formatJson,
  homePath,
  namesInFolder,
  oneAtATime,
  PRIVATE,
  readJson,
  replaceFile,
  unlessMissing,
  unlessRefused,
} from '../system/index.ts';

const INVITATION_ID = /^i[0-9a-f]{10}$/;

const checkInvitation = checker<Invitation>(schema);
const recordPath = (id: string): string => homePath('invitations', `${id}.json`);
const notePath = ({ round, seat }: SeatAddress): string => privatePath(round, 'invited', seat);

/** Every change happens in here, so that two processes cannot give out one seat. */
export function changingInvitations<T>(task: () => Promise<T>): Promise<T> {
  return oneAtATime('invitations', task);
}

export async function readInvitation(id: string): Promise<Invitation | null> {
  return INVITATION_ID.test(id) ? unlessMissing(readJson(recordPath(id), checkInvitation)) : null;
}

/** With those that were revoked and replaced, one at a time. */
export async function* everyInvitation(): AsyncGenerator<Invitation> {
  for (const name of await namesInFolder(homePath('invitations'))) {
    const invitation = await unlessRefused(readInvitation(name.replace(/\.json$/, '')));
    if (invitation) yield invitation;
  }
}

/** The last invitation to a seat, which may have been revoked. */
export async function latestInvitationTo(address: SeatAddress): Promise<Invitation | null> {
  return readInvitation((await unlessMissing(readFile(notePath(address), 'utf8'))) ?? '');
}

/** The record goes last. After a crash the notes name nothing, and the seats are still free. */
export async function addInvitation(invitation: Invitation): Promise<Invitation> {
  checkInvitation(invitation, 'The invitation');
  await Promise.all(invitation.places.map((address) => replaceFile(notePath(address), invitation.id)));
  return saveInvitation(invitation);
}

export async function saveInvitation(invitation: Invitation): Promise<Invitation> {
  await replaceFile(recordPath(invitation.id), formatJson(invitation), { mode: PRIVATE });
  return invitation;
}

export function isLive(invitation: Invitation | null): boolean {
  return invitation?.revoked_at === null;
}

export async function liveInvitationTo(address: SeatAddress): Promise<Invitation | null> {
  const latest = await latestInvitationTo(address);
  return isLive(latest) ? latest : null;
}

/** For each place where the seat's holder gives a verdict, the last that they gave. */
export async function lastVerdictsOf(address: SeatAddress): Promise<(ReceivedVerdict | undefined)[]> {
  const seats = await seatsHeldBy(address);
  return Promise.all(seats.map(async ({ round, seat }) => (await readReceived(round, seat)).at(-1)));
}

export async function isAnswered(address: SeatAddress): Promise<boolean> {
  return (await lastVerdictsOf(address)).some(Boolean);
}

export async function isFree(address: SeatAddress): Promise<boolean> {
  if (address.seat in (await readRoster(address.round))) return false;
  return !(await liveInvitationTo(address)) && !(await isAnswered(address));
}

export function givesWay(invitation: Invitation | null): boolean {
  return invitation?.is_spare === true && isLive(invitation) && invitation.claim === null;
}

/** The first free seat, or else the last with a spare link, since people hand those out from the top. */
export async function nextVacancy(places: SeatAddress[]): Promise<SeatAddress | null> {
  for (const address of places) if (await isFree(address)) return address;
  for (const address of places.toReversed())
    if (givesWay(await latestInvitationTo(address)) && !(await isAnswered(address))) return address;
  return null;
}

export async function requireVacancy(places: SeatAddress[]): Promise<SeatAddress> {
  const address = await nextVacancy(places);
  if (address) return address;
  const round = places[0]?.round ?? '';
  if (Object.keys(await readRoster(round)).length > 0) {
    throw new Refusal(
      `Round ${round} has no free seat, since each belongs to someone on a screening's roster. Invite them from the screening. To hear a guest, open a round of your own on the lot.`,
    );
  }
  if (RANKING_ID.test(round)) {
    throw new Refusal(
      'The ranking has no free seat. A seat stays with a critic who has answered any of its pairs. Revoke an invitation that has no answer yet, or close the ranking and open one with more critics.',
    );
  }
  throw new Refusal(
    `Round ${round} has no free seat. Revoke an invitation that has not been answered, or open a round with more critics.`,
    { inTerminal: 'Use "sweatbox review revoke".' },
  );
}
