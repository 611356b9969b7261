// Taking back the verdicts of packets.
import type { Packet } from '../../../common/formats/packet.ts';
import type { Verdict } from '../../../common/formats/verdict.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Imported, ImportedVerdict } from '../../../common/review/packets.ts';
import { inNaturalOrder } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { sha256 } from '../../system/hash.ts';
import { parseJson } from '../../system/json.ts';
import { MAX_VERDICT_BYTES, parseVerdict, requireWatched, storeVerdict } from '../judging/intake.ts';
import { type LotOfRound, type Seat, SeatRefusal, seatAt } from '../judging/seats.ts';
import { checkVerdict } from '../rounds.ts';
import { readIntakes } from '../vault.ts';
import { packetAnswered, requireInvited } from './provenance.ts';
import { verdictsIn } from './replies.ts';
import type { ReturnedFile } from './returned.ts';

interface Checked {
  bytes: Buffer;
  verdict: Verdict;
  packet: Packet;
  /** Or why this one shot cannot be taken, which is no fault of its file. */
  seat: Seat | Refusal;
}

/**
 * A file with any unsound verdict is refused whole. A shot whose seat has another verdict or whose lot is
 * elsewhere is refused alone. Throws where every verdict was refused.
 */
export async function importVerdicts(
  files: ReturnedFile[],
  lotOfRound: LotOfRound,
  { signal, report }: Work = {},
): Promise<Imported> {
  const imported: Imported = { verdicts: [], refused: [] };
  for (const [done, { name: file, bytes }] of files.entries()) {
    signal?.throwIfAborted();
    report?.({ label: 'Importing verdicts', done, total: files.length });
    const checked = await checkFile(bytes, lotOfRound).catch(asRefusal);
    for (const outcome of checked instanceof Refusal ? [checked] : await storeEach(checked)) {
      if (outcome instanceof Refusal) imported.refused.push({ file, error: outcome.message });
      else imported.verdicts.push({ file, ...outcome });
    }
  }
  if (imported.verdicts.length > 0) return imported;
  throw new Refusal(imported.refused.map(({ file, error }) => `${file}: ${error}`).join('\n'));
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
  return (await readIntakes(round, seat)).find((intake) => intake.base64 === base64)?.id;
}

/** A seat's refusals are worded for its critic. */
function aboutShot({ round, seat, critic }: Verdict, refusal: Refusal): Refusal {
  const words: Record<string, string> = {
    round_over: `Round ${round} has ended, and seat ${seat} has sent as many late verdicts as are kept.`,
    unknown_seat: `This verdict is for another round, ${round}. Import it into that round's lot, or into the folder that holds all the lots.`,
    name_taken: `Seat ${seat} of round ${round} cannot take a verdict from "${critic.name}": another seat has that name, or this seat has another. For a second critic of one name, revoke the packet, send a new one and ask for a fuller name.`,
    already_answered: `Seat ${seat} of round ${round} has another verdict, and this is no correction of it. Where the round takes corrections, save the seat's packet again for the critic.`,
  };
  const fault = refusal instanceof SeatRefusal ? refusal.fault : '';
  return new Refusal(words[fault] ?? `Seat ${seat} of round ${round}: ${refusal.message}`);
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}
