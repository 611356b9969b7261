// A packet for one seat of one round.
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Invitation } from '../../common/formats/invitation.ts';
import { Refusal } from '../../common/refusal.ts';
import type { WrittenPacket } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import type { Lot } from '../lots/index.ts';
import type { SeatAddress } from '../rounds/index.ts';
import {
  giveName,
  givesWay,
  invitationsTo,
  invite,
  inviteToFreeSeat,
  isLive,
  latestInvitationTo,
  openSeatsOf,
  readInvitation,
  revoke,
  seatNamed,
} from '../seats/index.ts';
import { homePath, oneAtATime, replaceFile, sha256, unlessMissing } from '../system/index.ts';
import { type PacketRequest, writePacket } from './write.ts';

interface SeatPacketRequest extends PacketRequest {
  round: string;
  /** Unset for the seat whose packet was last saved as `output`, or else the next free one. */
  seat?: string;
}

export function writeSeatPacket(
  lot: Lot,
  request: SeatPacketRequest,
  work?: Work,
): Promise<WrittenPacket & SeatAddress> {
  const { round, seat } = request;
  const note = homePath('rounds', round, 'packed', sha256(resolve(request.output)));
  return oneAtATime(note, async () => {
    await openSeatsOf(lot, round);
    const named = seat === undefined ? undefined : await seatNamed(lot, round, seat);
    const last = await (named ? latestInvitationTo(named) : invitationIn(note));
    const held = last?.via === 'packet' && isLive(last) ? last : null;
    if (held && held.places.length > 1) {
      throw new Refusal(`Seat ${seat} is part of a screening's packet. Save that one from the screening.`);
    }
    const spares = (await invitationsTo(round)).filter(givesWay).flatMap(({ places }) => places);
    const terms = { via: 'packet' } as const;
    const invitation = held ?? (await (named ? invite([named], terms) : inviteToFreeSeat(lot, round, terms)));
    try {
      await replaceFile(note, invitation.id);
      if (request.model?.trim()) await giveName(invitation.places, request.model);
      const written = await writePacket(invitation, async () => lot, request, work);
      const address = invitation.places[0] as SeatAddress;
      const again = `Seat ${address.seat} had a packet already, and this is for the same critic. For another critic, save another seat's packet under another name.`;
      const replaced = `Seat ${address.seat} had a link that nobody had begun. That link no longer works.`;
      const hadLink = spares.some((spare) => spare.seat === address.seat);
      const warnings = [...(held ? [again] : []), ...(hadLink ? [replaced] : []), ...written.warnings];
      return { ...written, ...address, warnings };
    } catch (error) {
      // A packet that was never written keeps no seat.
      if (!held) await revoke(invitation.id);
      throw error;
    }
  });
}

async function invitationIn(note: string): Promise<Invitation | null> {
  return readInvitation((await unlessMissing(readFile(note, 'utf8'))) ?? '');
}
