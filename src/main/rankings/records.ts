// A ranking's files. Its pairs are ordinary rounds, which lie beside it and so are in no list of a lot's rounds.
import schema from '../../../schemas/ranking.schema.json' with { type: 'json' };
import endSchema from '../../../schemas/ranking-end.schema.json' with { type: 'json' };
import type { Ranking } from '../../common/formats/ranking.ts';
import type { RankingEnd } from '../../common/formats/ranking-end.ts';
import type { Round } from '../../common/formats/round.ts';
import { personKey } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { type Hashed, type Lot, namesIn, readRecord } from '../lots/index.ts';
import {
  holderOf,
  RANKING_ID,
  RANKINGS,
  ROUND_ID,
  readRound,
  revealFile,
  roundFile,
} from '../rounds/index.ts';
import { checker } from '../system/index.ts';

export const checkRanking = checker<Ranking>(schema);
const checkEnd = checker<RankingEnd>(endSchema);

export async function rankingIds(lot: Lot): Promise<string[]> {
  return (await stemsIn(lot)).filter((id) => RANKING_ID.test(id));
}

export async function readRanking(lot: Lot, id: string): Promise<Hashed<Ranking>> {
  const ranking = RANKING_ID.test(id) && (await readRecord(lot, roundFile(id), checkRanking));
  if (ranking && ranking.record.id === id) return ranking;
  throw new Refusal(`${lot.path} has no ranking "${id}".`, {
    inTerminal: '"sweatbox rank status" lists its rankings.',
  });
}

/** Oldest first. */
export async function readRankings(lot: Lot): Promise<Hashed<Ranking>[]> {
  const rankings = await Promise.all((await rankingIds(lot)).map((id) => readRanking(lot, id)));
  return rankings.sort((a, b) => a.record.opened_at.localeCompare(b.record.opened_at));
}

/** Null while it is open. */
export function readRankingEnd(lot: Lot, id: string): Promise<Hashed<RankingEnd> | null> {
  return readRecord(lot, revealFile(id), checkEnd);
}

export async function dealtPairs(lot: Lot, ranking: string): Promise<Hashed<Round>[]> {
  const ids = (await stemsIn(lot)).filter((id) => ROUND_ID.test(id));
  const own = ids.filter((round) => holderOf({ round, seat: '' }).round === ranking);
  return Array.fromAsync(own, (id) => readRound(lot, id));
}

export function isAuthorIn({ authors }: Ranking, name: string): boolean {
  return authors.some((author) => personKey(author) === personKey(name));
}

async function stemsIn(lot: Lot): Promise<string[]> {
  return (await namesIn(lot, RANKINGS)).map((name) => name.replace(/\.json$/, ''));
}
