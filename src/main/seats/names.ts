// Whose each seat is. A seat has one name, and no two seats of a round have the same.

import { readFile } from 'node:fs/promises';
import { personKey } from '../../common/names.ts';
import { privatePath, readRoster, readSeal, type SeatAddress, verdictOf } from '../rounds/index.ts';
import { PRIVATE, replaceFile, unlessMissing } from '../system/index.ts';
import { changingInvitations, lastVerdictsOf, liveInvitationTo } from './invitation-files.ts';
import { SeatRefusal } from './seats.ts';

/** Kept by invitation, so that the name is free again when that is revoked. */
const givenPath = ({ round, seat }: SeatAddress, invitation: string = 'own-link'): string =>
  privatePath(round, 'named', `${seat}.${invitation}`);

/** Holds a name for the critic who is beginning these seats. */
export function giveName(places: SeatAddress[], name: string): Promise<void> {
  return changingInvitations(async () => {
    if (personKey(name) === '') throw new SeatRefusal('bad_verdict', 'Type your name first.');
    for (const address of places) await requireOwnName(address, name);
    for (const address of places) {
      const live = await liveInvitationTo(address);
      await replaceFile(givenPath(address, live?.id), name, { mode: PRIVATE });
    }
  });
}

export async function requireOwnName(address: SeatAddress, name: string): Promise<void> {
  const isSame = (other: string | undefined): boolean => personKey(other ?? '') === personKey(name);
  const roster = await readRoster(address.round);
  const own = roster[address.seat] ?? (await answeredAs(address));
  if (own !== undefined && isSame(own)) return;
  if (own !== undefined) {
    throw new SeatRefusal(
      'name_taken',
      'This seat belongs to a critic of another name, and nobody else can answer in it. If it is yours, give the name that you gave before.',
    );
  }
  const others = ((await readSeal(address.round))?.seats ?? []).filter(({ id }) => id !== address.seat);
  const names = await Promise.all(others.map(({ id }) => nameIn({ round: address.round, seat: id })));
  if (!names.some(isSame)) return;
  throw new SeatRefusal(
    'name_taken',
    `Another critic in this review is already called "${name.trim()}". Give a fuller name, so that both votes count.`,
  );
}

async function nameIn(address: SeatAddress): Promise<string | undefined> {
  const answered = await answeredAs(address);
  if (answered !== undefined) return answered;
  const live = await liveInvitationTo(address);
  return live?.name ?? (await unlessMissing(readFile(givenPath(address, live?.id), 'utf8'))) ?? undefined;
}

async function answeredAs(address: SeatAddress): Promise<string | undefined> {
  const last = (await lastVerdictsOf(address)).find(Boolean);
  return last && verdictOf(last).critic.name;
}
