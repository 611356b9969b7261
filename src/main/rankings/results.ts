// What an ended ranking comes to, from its signed receipts alone.
import type { Ranking } from '../../common/formats/ranking.ts';
import type { RankingEnd } from '../../common/formats/ranking-end.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Leaderboard, RankingResults, Vote } from '../../common/ranking.ts';
import { Refusal } from '../../common/refusal.ts';
import { isByModel } from '../../common/review/index.ts';
import { counted } from '../../common/words.ts';
import { type Hashed, type Lot, readPolicy, snapshotOf } from '../lots/index.ts';
import {
  AlteredEvidence,
  type CheckedVerdict,
  type EndedRound,
  holderOf,
  readEndedRound,
  readLateVerdicts,
  readRound,
  requireAsCited,
  revealFile,
  type Sided,
  unblind,
} from '../rounds/index.ts';
import { canonicalJson, checkSignature, signText } from '../system/index.ts';
import { leaderboardOf } from '../votes/index.ts';
import { isAuthorIn, readRanking, readRankingEnd } from './records.ts';

export interface EndedRanking {
  ranking: Ranking;
  end: RankingEnd;
  pairs: EndedRound[];
  /** Each pair's last verdict, where it has one. */
  answers: RankingAnswer[];
}

interface RankingAnswer {
  round: Round;
  signed: CheckedVerdict;
  /** True of a whole run if it is true of any answer in it. */
  isByModel: boolean;
  isByAuthor: boolean;
}

export function voteOf({ before, after }: Round, sided: Sided): Vote {
  const [a, b] = [before?.name ?? '', after.name];
  const winner = { before: a, after: b, same: null }[unblind(sided).preferred ?? 'same'];
  return { a, b, winner, critic: sided.verdict.critic.name };
}

export async function signRankingEnd(
  ranking: Hashed<Ranking>,
  outcome: RankingEnd['outcome'],
  pairs: Hashed<Round>[],
): Promise<RankingEnd> {
  const facts = {
    format_version: 1 as const,
    ranking: ranking.record.id,
    ranking_sha256: ranking.sha256,
    outcome,
    ended_at: new Date().toISOString(),
    pairs: pairs.map(({ record, sha256 }) => ({ round: record.id, sha256 })),
  };
  return { ...facts, signature: await signText(canonicalJson(facts)) };
}

/** Null while it is open. Refuses one whose files do not agree with its signatures. */
export async function readEndedRanking(lot: Lot, id: string): Promise<EndedRanking | null> {
  const [ranking, end] = [await readRanking(lot, id), await readRankingEnd(lot, id)];
  if (!end) return null;
  const { trusted_keys } = await readPolicy(lot);
  const { signature, ...facts } = end.record;
  if ((await checkSignature(canonicalJson(facts), signature, trusted_keys)) === 'invalid')
    throw new AlteredEvidence(end.file, 'has changed since it was signed');
  requireAsCited({ file: ranking.file, sha256: facts.ranking_sha256 }, ranking.sha256);
  const pairs: EndedRound[] = [];
  for (const { round, sha256 } of facts.pairs) {
    const found = await readRound(lot, round);
    requireAsCited({ file: found.file, sha256 }, found.sha256);
    const ended = await readEndedRound(lot, round, trusted_keys);
    if (!ended)
      throw new AlteredEvidence(revealFile(round), 'is missing', 'Close the ranking again to finish it.');
    pairs.push(ended);
  }
  return { ranking: ranking.record, end: end.record, pairs, answers: answersIn(ranking.record, pairs) };
}

function answersIn(ranking: Ranking, pairs: EndedRound[]): RankingAnswer[] {
  const all = pairs.flatMap(({ round, signed }) =>
    signed.map((each) => ({ round: round.record, signed: each })),
  );
  const runs = Map.groupBy(all, ({ signed }) => holderOf(signed.receipt).seat);
  return [...runs.values()].flatMap((run) => {
    const who = {
      isByModel: run.some(({ signed }) => isByModel(signed)),
      isByAuthor: run.some(({ signed }) => isAuthorIn(ranking, signed.verdict.critic.name)),
    };
    return run
      .filter(({ signed }) => signed.receipt.corrected_by === null)
      .map((answer) => ({ ...answer, ...who }));
  });
}

export async function rankingResults(given: Lot, id: string): Promise<RankingResults> {
  const lot = snapshotOf(given);
  const ended = await readEndedRanking(lot, id);
  if (!ended) throw new Refusal(`Ranking ${id} is still open, so its votes are sealed. Close it first.`);
  const { ranking, end, pairs, answers } = ended;
  const takes = ranking.takes.map(({ name }) => name);
  const votes = answers.map(({ round, signed, isByModel, isByAuthor }) => ({
    ...voteOf(round, signed),
    kind: isByModel ? ('model' as const) : ('human' as const),
    counted: !isByAuthor && end.outcome === 'closed',
  }));
  const board = (kind: 'human' | 'model'): Leaderboard | null => {
    const own = votes.filter((vote) => vote.counted && vote.kind === kind);
    return own.length > 0 ? leaderboardOf(takes, own) : null;
  };
  const [people, models] = [board('human'), board('model')];
  const late = await Array.fromAsync(pairs, ({ round, reveal }) =>
    readLateVerdicts(lot, round.record, reveal.record),
  );
  const none = end.outcome === 'cancelled' ? 'The ranking was cancelled.' : 'No answer could be counted.';
  return {
    ranking: id,
    state: end.outcome,
    takes,
    headline: people?.sentence ?? (models ? `Only models answered. By them, ${models.sentence}` : none),
    people,
    models,
    votes,
    warnings: warningsAbout(answers, late.flat().length),
  };
}

function warningsAbout(answers: RankingAnswer[], late: number): string[] {
  const authors = answers
    .filter(({ isByAuthor }) => isByAuthor)
    .map(({ signed }) => signed.verdict.critic.name);
  const isForeign = answers.some(({ signed }) => signed.trust !== 'trusted');
  return [
    ...[...new Set(authors)].map(
      (name) => `${name} made one of the takes, so their answers are not counted.`,
    ),
    ...(late > 0
      ? [`${counted(late, 'answer')} came after the end. Such answers are kept, and not counted.`]
      : []),
    ...(isForeign ? ['Its receipts were signed by a studio that this one does not know.'] : []),
  ];
}
