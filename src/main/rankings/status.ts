// How far a ranking has come. Nothing here shows an answer, or which pairs were dealt.
import type { RankingStatus } from '../../common/ranking.ts';
import { Refusal } from '../../common/refusal.ts';
import { isUnfinished, verdictId } from '../../common/review/index.ts';
import { listed } from '../../common/words.ts';
import { type Lot, namesIn, snapshotOf } from '../lots/index.ts';
import { describeCopy, pairsOfSeat, RANKINGS, readSeal, seatLink } from '../rounds/index.ts';
import { readRanking, readRankingEnd, readRankings } from './records.ts';

export async function rankingStatus(given: Lot, id: string): Promise<RankingStatus> {
  const lot = snapshotOf(given);
  const { opened_at, takes, critics, pairs_each } = (await readRanking(lot, id)).record;
  const end = (await readRankingEnd(lot, id))?.record;
  const seal = lot.bag ? null : await readSeal(id);
  const files = new Set(await namesIn(lot, RANKINGS));
  const firstVerdict = (round: string): string => verdictId(round, 's1', 1);
  const isEnded = (round: string): boolean =>
    files.has(`${round}.reveal.json`) &&
    (!seal || files.has(`${firstVerdict(round)}.receipt.json`) === files.has(`${firstVerdict(round)}.json`));
  const state = !end ? 'open' : end.pairs.every(({ round }) => isEnded(round)) ? end.outcome : 'closing';
  const live = state === 'open' ? seal : null;
  const seats = Array.from({ length: critics }, (_, index) => {
    const [seat, sealed] = [`s${index + 1}`, live?.seats[index]];
    const run = pairsOfSeat({ round: id, seat }, pairs_each);
    const pairs_answered = run.filter(({ round }) => files.has(`${firstVerdict(round)}.json`)).length;
    return {
      id: seat,
      answered: pairs_answered === pairs_each,
      pairs_answered,
      link: sealed ? seatLink(id, sealed) : null,
    };
  });
  const copy = describeCopy(lot, id, live);
  return {
    ranking: id,
    state,
    opened_at,
    takes: takes.map(({ name }) => name),
    pairs_each,
    sealed_here: seal !== null,
    seats,
    warnings: copy ? [copy] : [],
  };
}

/** Oldest first. */
export async function allRankingStatuses(given: Lot): Promise<RankingStatus[]> {
  const lot = snapshotOf(given);
  return Promise.all((await readRankings(lot)).map(({ record }) => rankingStatus(lot, record.id)));
}

/** The one that a command means when it names none: the latest of those that are as wanted, or else the latest of all. */
export async function latestRanking(lot: Lot, wanted: 'open' | 'closed'): Promise<string> {
  const all = await allRankingStatuses(lot);
  const fitting = all.filter((each) => (wanted === 'open' ? isUnfinished(each) : each.state === 'closed'));
  if (wanted === 'open' && fitting.length > 1) {
    const ids = listed(fitting.map(({ ranking }) => ranking));
    throw new Refusal(`${lot.path} has several open rankings: ${ids}.`, {
      inTerminal: 'Name one with --ranking.',
    });
  }
  const latest = fitting.at(-1) ?? all.at(-1);
  if (latest) return latest.ranking;
  throw new Refusal(`${lot.path} has no ranking yet.`, { inTerminal: 'Open one with "sweatbox rank open".' });
}
