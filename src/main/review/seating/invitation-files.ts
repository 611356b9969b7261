// Invitations in the user's own folder. Each seat notes its latest, so that finding one reads no others.

import { readFile } from 'node:fs/promises';
import schema from '../../../../schemas/invitation.schema.json' with { type: 'json' };
import type { Invitation } from '../../../common/formats/invitation.ts';
import { oneAtATime } from '../../lots/turns.ts';
import { PRIVATE, replaceFile } from '../../system/durable.ts';
import { unlessMissing, unlessRefused } from '../../system/errors.ts';
import { namesInFolder } from '../../system/folders.ts';
import { formatJson, readJson } from '../../system/json.ts';
import { homePath } from '../../system/places.ts';
import { checker } from '../../system/schema.ts';
import type { Place } from '../judging/seats.ts';
import { vaultPath } from '../vault.ts';

const INVITATION_ID = /^i[0-9a-f]{10}$/;

const checkInvitation = checker<Invitation>(schema);
const recordPath = (id: string): string => homePath('invitations', `${id}.json`);
const notePath = ({ round, seat }: Place): string => vaultPath(round, 'invited', seat);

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
export async function latestInvitationTo(place: Place): Promise<Invitation | null> {
  return readInvitation((await unlessMissing(readFile(notePath(place), 'utf8'))) ?? '');
}

/** The record goes last. After a crash the notes name nothing, and the seats are still free. */
export async function addInvitation(invitation: Invitation): Promise<Invitation> {
  checkInvitation(invitation, 'The invitation');
  await Promise.all(invitation.places.map((place) => replaceFile(notePath(place), invitation.id)));
  return saveInvitation(invitation);
}

export async function saveInvitation(invitation: Invitation): Promise<Invitation> {
  await replaceFile(recordPath(invitation.id), formatJson(invitation), { mode: PRIVATE });
  return invitation;
}
