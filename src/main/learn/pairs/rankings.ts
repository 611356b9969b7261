// A lot's rankings as preference pairs. They have no ledger entry, so they belong to no episode.
import type { Reason } from '../../../common/formats/data-card.ts';
import { type Lot, namesIn } from '../../lots/index.ts';
import { rankingIds, readEndedRanking } from '../../rankings/index.ts';
import { RANKINGS, takeCitation } from '../../rounds/index.ts';
import { type EpisodeContext, rightsOf } from './episode.ts';
import { pairsOf, whyNoPair } from './rounds.ts';
import type { DraftRanking } from './types.ts';

interface SortedRanking {
  ranking: DraftRanking | null;
  /** One for each verdict that is no pair. */
  reasons: Reason[];
  unknownSigners: string[];
}

/** How many verdicts each ranking has, by their names, since an open one's are sealed. */
export async function countRankingVerdicts(lot: Lot): Promise<Map<string, number>> {
  const verdicts = (await namesIn(lot, RANKINGS)).filter((name) => /-v\d+\.json$/.test(name));
  const ids = await rankingIds(lot);
  return new Map(ids.map((id) => [id, verdicts.filter((name) => name.startsWith(id)).length]));
}

/** Refuses a ranking whose signatures or hashes do not hold. */
export async function sortRanking(
  id: string,
  verdicts: number,
  context: EpisodeContext,
): Promise<SortedRanking> {
  const { lot, name, material, artifacts } = context;
  const leftOut = (reason: Reason): SortedRanking => ({
    ranking: null,
    reasons: Array(verdicts).fill(reason),
    unknownSigners: [],
  });
  const ended = await readEndedRanking(lot, id);
  if (!ended) return leftOut('open_round');
  if (ended.end.outcome === 'cancelled') return leftOut('cancelled_round');
  const hasCheat = ended.ranking.takes.some(
    (pin) => material.stored.get(takeCitation(pin).file)?.take?.synthetic,
  );
  if (ended.ranking.synthetic || hasCheat) return leftOut('synthetic');

  const rights_terms = rightsOf(material.facts, material.design).terms;
  const ranking: DraftRanking = { key: `ranking:${id}`, lot: name, pairs: [] };
  const reasons: Reason[] = [];
  for (const { round, signed, isByAuthor, isByModel } of ended.answers) {
    const reason = whyNoPair(round, signed) ?? (isByAuthor ? 'not_independent' : null);
    if (reason) reasons.push(reason);
    for (const pair of reason
      ? []
      : await pairsOf({ round, signed: [signed], catches: new Map() }, artifacts)) {
      const critic = { ...pair.critic, kind: isByModel ? ('model' as const) : ('human' as const) };
      ranking.pairs.push({ ...pair, critic, ranking: id, rights_terms });
    }
  }
  const all = ended.pairs.flatMap(({ signed }) => signed);
  return {
    ranking,
    reasons: [
      ...reasons,
      ...Array(all.length - ended.answers.length).fill('corrected'),
      ...Array(Math.max(0, verdicts - all.length)).fill('no_receipt'),
    ],
    unknownSigners: all
      .filter(({ trust }) => trust === 'unknown_signer')
      .map(({ receipt }) => receipt.signature.public_key),
  };
}
