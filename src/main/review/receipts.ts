// What the studio attests about each verdict when a round ends.

import type { FreshnessReason, IndependenceReason, Receipt } from '../../common/formats/receipt.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Side } from '../../common/formats/seal.ts';
import type { Verdict } from '../../common/formats/verdict.ts';
import { personKey } from '../../common/names.ts';
import { shareWatched } from '../../common/review/index.ts';
import { addFile, findTake, type Hashed, type Lot, namesIn, readTake, takeNames } from '../lots/index.ts';
import type { ResolvedMarks } from '../marks/index.ts';
import { readRankings } from '../rankings/index.ts';
import {
  type FilledSeat,
  firstShownAt,
  holderOf,
  RANKINGS,
  REVIEWS,
  readReceipt,
  readRounds,
  readVerdict,
  receiptFile,
  verdictOf,
} from '../rounds/index.ts';
import { everyInvitation, rolesShown } from '../seats/index.ts';
import { canonicalJson, formatJson, sha256, signText, unlessRefused } from '../system/index.ts';

const DEPENDENT: IndependenceReason[] = ['is_an_author', 'shares_a_name', 'saw_the_studio'];

type Freshness = Required<Pick<Receipt, 'fresh' | 'freshness_reasons' | 'seen_in'>>;

interface Sighting {
  name: string;
  reason: FreshnessReason;
  round?: string;
  /** ISO 8601. */
  at: string;
}

/** Ed25519 is deterministic, so a closing that is run again issues the very same receipts. */
export async function receiptsFor(
  lot: Lot,
  round: Hashed<Round>,
  seats: FilledSeat[],
  marks: ResolvedMarks['byVerdict'],
): Promise<Receipt[]> {
  const { before, after } = round.record;
  const takes = await Promise.all([before, after].map((pin) => pin && findTake(lot, pin.name)));
  const authors = takes.flatMap((take) => take?.record.author ?? []);
  const freshness = await judgeFreshness(lot, round.record.id, seats);
  const verdicts = seats.map(({ received }) => received.map(verdictOf));
  // Every name that a seat gave counts, so that a correction cannot shed one.
  const names = verdicts.map((own) => own.map(({ critic }) => critic.name));
  const independence = judgeIndependence(names, authors);
  const receipts: Receipt[] = [];
  for (const [place, { id: seat, after_side, received }] of seats.entries()) {
    const reasons = independence[place] as IndependenceReason[];
    if (received[0]?.saw_the_studio) reasons.push('saw_the_studio');
    for (const [index, sent] of received.entries()) {
      const facts: Omit<Receipt, 'signature'> = {
        format_version: 1,
        verdict: sent.id,
        sha256: sha256(Buffer.from(sent.base64, 'base64')),
        round: round.record.id,
        round_sha256: round.sha256,
        seat,
        received_at: sent.received_at,
        after_side,
        corrected_by: received[index + 1]?.id ?? null,
        ...(sent.packet && { packet: sent.packet }),
        // Nothing logs the viewing of a folder, whatever its verdict claims.
        watched:
          sent.packet?.form === 'folder'
            ? []
            : whatWasWatched(round.record, verdicts[place]?.[index] as Verdict, after_side),
        independent: !DEPENDENT.some((reason) => reasons.includes(reason)),
        independence_reasons: reasons,
        ...freshness.get(seat),
        marks: marks.get(sent.id),
      };
      receipts.push({ ...facts, signature: await signText(canonicalJson(facts)) });
    }
  }
  return receipts;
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

function whatWasWatched(round: Round, { watch }: Verdict, afterSide: Side): Receipt['watched'] {
  return rolesShown(round)
    .filter((role) => shareWatched(watch[role], round.strip) === 1)
    .map((role) => (role === 'source' ? role : role === afterSide ? 'after' : 'before'))
    .sort();
}

/** The receipts of a round that is ending, from what the lot knows of its authors and critics. */
export async function writeReceipts(
  lot: Lot,
  round: Hashed<Round>,
  seats: FilledSeat[],
  marks: ResolvedMarks,
): Promise<void> {
  for (const [file, bytes] of marks.files) await addFile(lot, file, bytes);
  for (const receipt of await receiptsFor(lot, round, seats, marks.byVerdict)) {
    await addFile(lot, receiptFile(receipt.verdict), formatJson(receipt));
  }
}

/** By seat, for those that answered: whether the studio's records show that its critic had seen this lot. */
async function judgeFreshness(lot: Lot, round: string, seats: FilledSeat[]): Promise<Map<string, Freshness>> {
  const records = [...(await readRounds(lot)), ...(await readRankings(lot))];
  const others = new Map(records.map(({ record }) => [record.id, record.opened_at]));
  others.delete(holderOf({ round, seat: '' }).round);
  const sightings = [
    ...(await authors(lot)),
    ...(await Array.fromAsync(critics(lot, others))),
    ...(await Array.fromAsync(invitees(others))),
  ];
  const byPerson = Map.groupBy(sightings, ({ name }) => personKey(name));
  const judged = new Map<string, Freshness>();
  for (const { id, received } of seats) {
    const answeredAt = received[0]?.received_at;
    if (!answeredAt) continue;
    const earlier = received
      .flatMap((sent) => byPerson.get(personKey(verdictOf(sent).critic.name)) ?? [])
      .filter(({ at }) => at < answeredAt);
    const reasons = [...new Set(earlier.map(({ reason }) => reason))];
    judged.set(id, {
      fresh: reasons.length === 0,
      freshness_reasons: reasons.length === 0 ? ['no_record_of_a_showing'] : reasons,
      seen_in: [...new Set(earlier.flatMap((sighting) => sighting.round ?? []))].sort(),
    });
  }
  return judged;
}

async function authors(lot: Lot): Promise<Sighting[]> {
  const takes = await Promise.all((await takeNames(lot)).map((name) => unlessRefused(readTake(lot, name))));
  return takes.flatMap((take) =>
    take ? { name: take.record.author, reason: 'made_a_take', at: take.record.added_at } : [],
  );
}

/** Of a round that is still open, only the names are used. */
async function* critics(lot: Lot, rounds: Map<string, string>): AsyncGenerator<Sighting> {
  for (const file of [...(await namesIn(lot, REVIEWS)), ...(await namesIn(lot, RANKINGS))]) {
    const [, id = '', round = '', seat = ''] = /^((.+)-(s\d+)-v\d+)\.json$/.exec(file) ?? [];
    const held = holderOf({ round, seat }).round;
    const openedAt = rounds.get(held);
    const verdict = openedAt && (await unlessRefused(readVerdict(lot, id)));
    if (!verdict) continue;
    const at =
      (await firstShownAt(round, seat))?.toISOString() ??
      (await unlessRefused(readReceipt(lot, id)))?.record.received_at ??
      openedAt;
    yield { name: verdict.record.critic.name, reason: 'gave_a_verdict', round: held, at };
  }
}

/** A packet may have been watched from the day that it was made. A link that was never started showed nothing. */
async function* invitees(rounds: Map<string, string>): AsyncGenerator<Sighting> {
  if (rounds.size === 0) return;
  for await (const { name, places, via, claim, issued_at } of everyInvitation()) {
    if (name === null || (via === 'link' && claim === null)) continue;
    for (const { round, seat } of places.filter((place) => rounds.has(place.round))) {
      const shownAt = via === 'packet' ? issued_at : (await firstShownAt(round, seat))?.toISOString();
      // A seat's first showing may have been to someone invited before.
      const at = shownAt && [shownAt, issued_at].sort().at(-1);
      if (at) yield { name, reason: 'was_invited', round, at };
    }
  }
}
