// Whether a critic had been shown this lot before they answered, as far as the studio's records go.
import type { FreshnessReason, Receipt } from '../../../common/formats/receipt.ts';
import { personKey } from '../../../common/names.ts';
import { type Lot, namesIn } from '../../lots/lot.ts';
import { readTake, takeNames } from '../../lots/takes/takes.ts';
import { unlessRefused } from '../../system/errors.ts';
import { REVIEWS, readReceipt, readRounds, readVerdict } from '../rounds.ts';
import { everyInvitation } from '../seating/invitation-files.ts';
import { firstShowing } from '../vault.ts';
import { type FilledSeat, verdictOf } from './receipts.ts';

export type Freshness = Required<Pick<Receipt, 'fresh' | 'freshness_reasons' | 'seen_in'>>;

interface Sighting {
  name: string;
  reason: FreshnessReason;
  round?: string;
  /** ISO 8601. */
  at: string;
}

/** By seat, for those that answered. */
export async function judgeFreshness(
  lot: Lot,
  round: string,
  seats: FilledSeat[],
): Promise<Map<string, Freshness>> {
  const others = new Map((await readRounds(lot)).map(({ record }) => [record.id, record.opened_at]));
  others.delete(round);
  const sightings = [
    ...(await authors(lot)),
    ...(await Array.fromAsync(critics(lot, others))),
    ...(await Array.fromAsync(invitees(others))),
  ];
  const byPerson = Map.groupBy(sightings, ({ name }) => personKey(name));
  const judged = new Map<string, Freshness>();
  for (const { id, intakes } of seats) {
    const answeredAt = intakes[0]?.received_at;
    if (!answeredAt) continue;
    const earlier = intakes
      .flatMap((intake) => byPerson.get(personKey(verdictOf(intake).critic.name)) ?? [])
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
  for (const file of await namesIn(lot, REVIEWS)) {
    const [, id = '', round = '', seat = ''] = /^((.+)-(s\d+)-v\d+)\.json$/.exec(file) ?? [];
    const openedAt = rounds.get(round);
    const verdict = openedAt && (await unlessRefused(readVerdict(lot, id)));
    if (!verdict) continue;
    const at =
      (await firstShowing(round, seat))?.toISOString() ??
      (await unlessRefused(readReceipt(lot, id)))?.record.received_at ??
      openedAt;
    yield { name: verdict.record.critic.name, reason: 'gave_a_verdict', round, at };
  }
}

/** A packet may have been watched from the day that it was made. A link that was never started showed nothing. */
async function* invitees(rounds: Map<string, string>): AsyncGenerator<Sighting> {
  if (rounds.size === 0) return;
  for await (const { name, places, via, claim, issued_at } of everyInvitation()) {
    if (name === null || (via === 'link' && claim === null)) continue;
    for (const { round, seat } of places.filter((place) => rounds.has(place.round))) {
      const shownAt = via === 'packet' ? issued_at : (await firstShowing(round, seat))?.toISOString();
      // A seat's first showing may have been to someone invited before.
      const at = shownAt && [shownAt, issued_at].sort().at(-1);
      if (at) yield { name, reason: 'was_invited', round, at };
    }
  }
}
