// The studio's memory of its packets, in the user's own folder.
import schema from '../../../../schemas/packet.schema.json' with { type: 'json' };
import type { Invitation } from '../../../common/formats/invitation.ts';
import type { Packet } from '../../../common/formats/packet.ts';
import { OWNER_ONLY, writeOnce } from '../../system/durable.ts';
import { unlessMissing } from '../../system/errors.ts';
import { sha256 } from '../../system/hash.ts';
import { formatJson, readJson } from '../../system/json.ts';
import { homePath } from '../../system/places.ts';
import { checker } from '../../system/schema.ts';

const checkPacket = checker<Packet>(schema);
const recordPath = (id: string): string => homePath('packets', `${id}.json`);

/** The same packet always gets the same id, which nobody can work out from another packet's. */
export async function recordPacket(
  invitation: Invitation,
  terms: Pick<Packet, 'form' | 'model' | 'trials'>,
): Promise<Packet> {
  const id = `p${sha256(JSON.stringify([invitation.secret, terms])).slice(0, 20)}`;
  const packet: Packet = { format_version: 1, id, invitation: invitation.id, ...terms };
  await writeOnce(recordPath(id), formatJson(packet), OWNER_ONLY);
  return packet;
}

/** Null on any machine but the one that made it. */
export function readPacket(id: string): Promise<Packet | null> {
  return unlessMissing(readJson(recordPath(id), checkPacket));
}
