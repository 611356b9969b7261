// What the studio attests about each verdict when a round ends.
import type { Trust } from '../../../common/api.ts';
import type { Intake } from '../../../common/formats/intake.ts';
import type { IndependenceReason, Receipt } from '../../../common/formats/receipt.ts';
import type { Round } from '../../../common/formats/round.ts';
import type { Side } from '../../../common/formats/seal.ts';
import type { Verdict } from '../../../common/formats/verdict.ts';
import { personKey } from '../../../common/names.ts';
import { shareWatched } from '../../../common/review/watch.ts';
import { canonicalJson } from '../../ledger/index.ts';
import type { Hashed } from '../../lots/lot.ts';
import { sha256 } from '../../system/hash.ts';
import { parseJson } from '../../system/json.ts';
import { checkSignature, signText } from '../../system/signing.ts';
import { rolesShown } from '../judging/intake.ts';
import { checkVerdict } from '../rounds.ts';
import type { Freshness } from './freshness.ts';

const DEPENDENT: IndependenceReason[] = ['is_an_author', 'shares_a_name', 'saw_the_studio'];

/** A seat at the end of a round, with its verdicts in the order that they came. */
export interface FilledSeat {
  id: string;
  after_side: Side;
  intakes: Intake[];
}

/** Ed25519 is deterministic, so a closing that is run again issues the very same receipts. */
export async function issueReceipts(
  round: Hashed<Round>,
  authors: string[],
  seats: FilledSeat[],
  marks: Map<string, Receipt['marks']>,
  freshness: Map<string, Freshness>,
): Promise<Receipt[]> {
  const verdicts = seats.map(({ intakes }) => intakes.map(verdictOf));
  // Every name that a seat gave counts, so that a correction cannot shed one.
  const names = verdicts.map((own) => own.map(({ critic }) => critic.name));
  const independence = judgeIndependence(names, authors);
  const receipts: Receipt[] = [];
  for (const [place, { id: seat, after_side, intakes }] of seats.entries()) {
    const reasons = independence[place] as IndependenceReason[];
    if (intakes[0]?.saw_the_studio) reasons.push('saw_the_studio');
    for (const [index, intake] of intakes.entries()) {
      const facts: Omit<Receipt, 'signature'> = {
        format_version: 1,
        verdict: intake.id,
        sha256: sha256(Buffer.from(intake.base64, 'base64')),
        round: round.record.id,
        round_sha256: round.sha256,
        seat,
        received_at: intake.received_at,
        after_side,
        corrected_by: intakes[index + 1]?.id ?? null,
        ...(intake.packet && { packet: intake.packet }),
        // Nothing logs the viewing of a folder, whatever its verdict claims.
        watched:
          intake.packet?.form === 'folder'
            ? []
            : whatWasWatched(round.record, verdicts[place]?.[index] as Verdict, after_side),
        independent: !DEPENDENT.some((reason) => reasons.includes(reason)),
        independence_reasons: reasons,
        ...freshness.get(seat),
        marks: marks.get(intake.id),
      };
      receipts.push({ ...facts, signature: await signText(canonicalJson(facts)) });
    }
  }
  return receipts;
}

export function trustIn({ signature, ...facts }: Receipt, trustedKeys: string[]): Promise<Trust> {
  return checkSignature(canonicalJson(facts), signature, trustedKeys);
}

/** For each seat, why its critic is or is not independent. */
export function judgeIndependence(namesBySeat: string[][], authors: string[]): IndependenceReason[][] {
  const authorKeys = new Set(authors.map(personKey));
  const keysBySeat = namesBySeat.map((names) => [...new Set(names.map(personKey))]);
  const seatsByKey = Map.groupBy(keysBySeat.flat(), (key) => key);
  return keysBySeat.map((keys) => [
    keys.some((key) => authorKeys.has(key)) ? 'is_an_author' : 'not_an_author',
    keys.some((key) => seatsByKey.get(key)?.length !== 1) ? 'shares_a_name' : 'only_seat',
    // No verdict is taken once the sides are revealed.
    'sides_sealed',
  ]);
}

export function verdictOf({ id, base64 }: Intake): Verdict {
  return parseJson(Buffer.from(base64, 'base64'), id, checkVerdict);
}

function whatWasWatched(round: Round, { watch }: Verdict, afterSide: Side): Receipt['watched'] {
  return rolesShown(round)
    .filter((role) => shareWatched(watch[role], round.strip) === 1)
    .map((role) => (role === 'source' ? role : role === afterSide ? 'after' : 'before'))
    .sort();
}
