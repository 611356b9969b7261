// Whether a returned verdict answers a packet that this studio sent out, and still stands by.
import type { Packet } from '../../../common/formats/packet.ts';
import type { Verdict } from '../../../common/formats/verdict.ts';
import { personKey } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { requireInvitation } from '../seating/invitations.ts';
import { isLive } from '../seating/vacancy.ts';
import { readPacket } from './records.ts';

/** `form` is the form of packet that the verdict's wrapping belongs to. */
export async function packetAnswered(verdict: Verdict, form: Packet['form']): Promise<Packet> {
  const { round, seat, packet: named } = verdict;
  if (!named) throw new Refusal('The verdict names no packet. Only the answer to a packet can be imported.');
  const packet = await readPacket(named.id);
  if (!packet) {
    throw new Refusal(
      `Packet ${named.id} was not made here. Import it on the machine that opened the round.`,
    );
  }
  if (packet.form !== form) {
    throw new Refusal(`It is not as packet ${packet.id} hands it back. Import it as it came, unedited.`);
  }
  const trial = packet.trials.find((each) => each.round === round);
  const another = (what: string): Refusal =>
    new Refusal(`The verdict is for another ${what} than packet ${packet.id} held. Import it unedited.`);
  if (!trial) throw another(`round (${round})`);
  if (trial.seat !== seat) throw another(`seat (${seat})`);
  if (trial.strip_sha256 !== named.strip_sha256) throw another('strip');
  return packet;
}

export async function requireInvited({ critic }: Verdict, packet: Packet): Promise<void> {
  const invitation = await requireInvitation(packet.invitation);
  if (!isLive(invitation)) {
    throw new Refusal(
      `Packet ${packet.id} was revoked, with invitation ${invitation.id}. Send a new packet.`,
    );
  }
  if (invitation.name !== null && personKey(invitation.name) !== personKey(critic.name)) {
    throw new Refusal(`Packet ${packet.id} was made for ${invitation.name}, but ${critic.name} answered it.`);
  }
}
