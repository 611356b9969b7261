import type { Invitation } from '../../common/formats/invitation.ts';
import type { HandedOut } from '../../common/review/screening.ts';
import type { Work } from '../../common/work.ts';
import { lotOfRoundIn } from '../catalog/lot-of-round.ts';
import { writePacket } from '../review/packets/write.ts';
import { handOut } from './hand-out.ts';
import type { Screening } from './record.ts';
import { type Audience, inviteAudience, requireOpened } from './seating.ts';

/** One packet for each person, in `folder`. */
export async function writePackets(
  screening: Screening,
  { folder, ...audience }: Audience & { folder: string },
  work: Work = {},
): Promise<HandedOut> {
  const { invitations, warnings } = await inviteAudience(screening, 'packet', audience);
  const byName = new Map(invitations.map((invitation) => [String(invitation.name), invitation]));
  const lotOfRound = await lotOfRoundIn(screening.folder);
  const write = async (name: string, output: string, inner: Work): Promise<string[]> =>
    (await writePacket(byName.get(name) as Invitation, lotOfRound, { output }, inner)).warnings;
  const everyone = requireOpened(screening).people.map(({ name }) => name);
  const order = { folder, title: screening.name, everyone, label: 'Writing the packets' };
  const handed = await handOut(order, [...byName.keys()], write, work);
  return { ...handed, warnings: [...warnings, ...handed.warnings] };
}
