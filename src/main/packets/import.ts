// Taking back the verdicts of packets.

import { glob, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Packet } from '../../common/formats/packet.ts';
import type { Verdict } from '../../common/formats/verdict.ts';
import { personKey } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { type Imported, type ImportedVerdict, roundOrRanking } from '../../common/review/index.ts';
import { inNaturalOrder } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { eachReported } from '../../common/work.ts';
import { checkVerdict, holderOf, readReceived } from '../rounds/index.ts';
import {
  isLive,
  type LotOfRound,
  MAX_VERDICT_BYTES,
  parseVerdict,
  requireInvitation,
  requireWatched,
  type Seat,
  SeatRefusal,
  seatAt,
  storeVerdict,
} from '../seats/index.ts';
import { parseJson, readSmallFile, sha256 } from '../system/index.ts';
import { verdictsIn } from './replies.ts';
import { readPacket } from './write.ts';

interface Checked {
  bytes: Buffer;
  verdict: Verdict;
  packet: Packet;
  /** Or why this one shot cannot be taken, which is no fault of its file. */
  seat: Seat | Refusal;
}

export interface ReturnedFile {
  /** What messages call it. */
  name: string;
  bytes: Buffer;
}

/**
 * A file with any unsound verdict is refused whole. A shot whose seat has another verdict or whose lot is
 * elsewhere is refused alone. Throws where every verdict was refused.
 */
export async function importVerdicts(
  files: ReturnedFile[],
  lotOfRound: LotOfRound,
  work: Work = {},
): Promise<Imported> {
  const imported: Imported = { verdicts: [], refused: [] };
  for (const { name: file, bytes } of eachReported(files, 'Importing verdicts', work)) {
    const checked = await checkFile(bytes, lotOfRound).catch(asRefusal);
    for (const outcome of checked instanceof Refusal ? [checked] : await storeEach(checked)) {
      if (outcome instanceof Refusal) imported.refused.push({ file, error: outcome.message });
      else imported.verdicts.push({ file, ...outcome });
    }
  }
  if (imported.verdicts.length > 0) return imported;
  // A ranking's pairs are refused in the same words.
  const causes = new Set(imported.refused.map(({ file, error }) => `${file}: ${error}`));
  throw new Refusal([...causes].join('\n'));
}

async function checkFile(file: Buffer, lotOfRound: LotOfRound): Promise<Checked[]> {
  const { form, verdicts } = verdictsIn(file);
  const checked: Checked[] = [];
  for (const bytes of verdicts) {
    if (bytes.length > MAX_VERDICT_BYTES) {
      throw new Refusal(`A verdict is larger than the limit of ${MAX_VERDICT_BYTES / 1024} kB.`);
    }
    const verdict = parseJson(bytes, 'The verdict', checkVerdict);
    const packet = await packetAnswered(verdict, form);
    const seat = await seatAt(verdict, lotOfRound).catch(asRefusal);
    if (!(await storedAs(verdict, bytes))) await requireInvited(verdict, packet);
    if (!(seat instanceof Refusal)) {
      parseVerdict(seat, bytes);
      if (form === 'page') await requireWatched(seat, verdict);
    }
    checked.push({ bytes, verdict, packet, seat });
  }
  return checked;
}

type Stored = Omit<ImportedVerdict, 'file'>;

async function storeEach(checked: Checked[]): Promise<(Stored | Refusal)[]> {
  const outcomes: (Stored | Refusal)[] = [];
  for (const turns of Map.groupBy(checked, ({ verdict }) => `${verdict.round}/${verdict.seat}`).values()) {
    // A thread has its newest message first.
    const turnOf = ({ verdict }: Checked): string => verdict.corrects ?? '';
    for (const each of turns.sort((a, b) => inNaturalOrder(turnOf(a), turnOf(b)))) {
      const outcome = await store(each).catch(asRefusal);
      outcomes.push(outcome instanceof Refusal ? aboutShot(each.verdict, outcome) : outcome);
      // What follows corrects the verdict that was refused, and not the one that the seat has.
      if (outcome instanceof Refusal) break;
    }
  }
  return outcomes;
}

async function store({ bytes, verdict, packet: { id, form, model }, seat }: Checked): Promise<Stored> {
  const about = { round: verdict.round, seat: verdict.seat, critic: verdict.critic.name };
  if (!(seat instanceof Refusal)) {
    return { ...about, ...(await storeVerdict(seat, verdict, bytes, { id, form, model })) };
  }
  const earlier = await storedAs(verdict, bytes);
  if (earlier) return { ...about, verdict: earlier, sha256: sha256(bytes), is_new: false, late: false };
  throw seat;
}

async function storedAs({ round, seat }: Verdict, bytes: Buffer): Promise<string | undefined> {
  const base64 = bytes.toString('base64');
  return (await readReceived(round, seat)).find((sent) => sent.base64 === base64)?.id;
}

/** A seat's refusals are worded for its critic. */
function aboutShot({ critic, ...address }: Verdict, refusal: Refusal): Refusal {
  const { round, seat } = holderOf(address);
  const noun = roundOrRanking(round);
  const words: Record<string, string> = {
    round_over: `The ${noun} ${round} has ended, and seat ${seat} has sent as many late verdicts as are kept.`,
    unknown_seat: `This verdict is for another ${noun}, ${round}. Import it into that ${noun}'s lot, or into the folder that holds all the lots.`,
    name_taken: `Seat ${seat} of ${noun} ${round} cannot take a verdict from "${critic.name}": another seat has that name, or this seat has another. For a second critic of one name, revoke the packet, send a new one and ask for a fuller name.`,
    already_answered: `Seat ${seat} of ${noun} ${round} has another verdict, and this is no correction of it. Where the ${noun} takes corrections, save the seat's packet again for the critic.`,
  };
  const fault = refusal instanceof SeatRefusal ? refusal.fault : '';
  return new Refusal(words[fault] ?? `Seat ${seat} of ${noun} ${round}: ${refusal.message}`);
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** `form` is the form of packet that the verdict's wrapping belongs to. */
async function packetAnswered(verdict: Verdict, form: Packet['form']): Promise<Packet> {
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

async function requireInvited({ critic }: Verdict, packet: Packet): Promise<void> {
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

/** A file, or the answers in a folder packet. */
export async function returnedAt(path: string): Promise<ReturnedFile[]> {
  const names = (await stat(path)).isDirectory()
    ? await Array.fromAsync(glob('{.,shot-*}/answer.json', { cwd: path }), (name) => join(path, name))
    : [path];
  if (names.length === 0)
    throw new Refusal(`${path} has no answer.json yet. Its README.md says how to write one.`);
  return Promise.all(names.sort().map(async (name) => ({ name, bytes: await readSmallFile(name) })));
}
