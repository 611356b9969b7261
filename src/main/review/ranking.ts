// Opening and ending a ranking. It accepts nothing, so it never writes to the ledger.
import { isDeepStrictEqual } from 'node:util';
import type { Ranking } from '../../common/formats/ranking.ts';
import { RANKED_TAKES, type RankingResults, type RankingStatus } from '../../common/ranking.ts';
import { framesPerSecond } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { framesToWatch } from '../../common/review/index.ts';
import { lowest } from '../../common/statistics.ts';
import { counted } from '../../common/words.ts';
import { eachReported, type Work } from '../../common/work.ts';
import { addFile, type Lot, lockLot, requireTake, snapshotOf } from '../lots/index.ts';
import { buildStrip } from '../media/index.ts';
import {
  checkRanking,
  dealtPairs,
  rankingResults,
  rankingStatus,
  readRanking,
  readRankingEnd,
  readRankings,
  runLength,
  signRankingEnd,
} from '../rankings/index.ts';
import {
  blindRequests,
  describeCopy,
  drawSeats,
  type Lineup,
  lockRound,
  newId,
  readLineup,
  readReceived,
  readSeal,
  revealFile,
  writeSealed,
} from '../rounds/index.ts';
import { invitationsTo, isLive } from '../seats/index.ts';
import { formatJson, refuseWriteInBag, sha256OfFile } from '../system/index.ts';
import { finishRound } from './close.ts';
import { fixLineup } from './fix-lineup.ts';
import { nothingToJudge } from './open.ts';

const MAX_CRITICS = 100;
const USUAL_CRITICS = 5;

export interface NewRanking {
  takes: string[];
  critics?: number;
  /** As in a round. */
  sound?: boolean;
}

/** A take beside the footage, with no rival yet. */
interface Entrant {
  lineup: Lineup;
  author: string;
  added_at: string;
  /** To watch it and a rival. A phone cannot show the footage at the same time, so that is a second viewing. */
  seconds: number;
}

/** Asking again for one that is still open returns that one. */
export async function openRanking(given: Lot, request: NewRanking, work: Work = {}): Promise<RankingStatus> {
  const lot = snapshotOf(given);
  refuseWriteInBag(lot.path);
  const { critics = USUAL_CRITICS } = request;
  if (!Number.isInteger(critics) || critics < 1 || critics > MAX_CRITICS)
    throw new Refusal(`A ranking has from 1 to ${MAX_CRITICS} critics, not ${critics}.`);
  const entrants = (await enter(lot, request, work)).sort((a, b) => a.added_at.localeCompare(b.added_at));
  const pairs_each = runLength(entrants.length, Math.max(...entrants.map(({ seconds }) => seconds)));
  const fewest = Math.ceil((entrants.length - 1) / pairs_each);
  if (critics < fewest) {
    throw new Refusal(
      `Each critic sees ${pairs_each} pairs, so ${entrants.length} takes need at least ${fewest} critics. Ask more, or rank fewer takes.`,
    );
  }
  // The sound keeps time with whichever take starts first, as it does in a round.
  const { source, soundtrack } = (lowest(entrants, ({ lineup }) => lineup.after.slide) as Entrant).lineup;
  const terms = {
    takes: entrants.map(({ lineup }) => lineup.after),
    authors: [...new Set(entrants.map(({ author }) => author))],
    source,
    ...(soundtrack && { soundtrack }),
    critics,
    pairs_each,
    ...(lot.item.synthetic && { synthetic: true as const }),
  };
  return rankingStatus(lot, await lockLot(lot, (locked) => sealRanking(locked, terms)));
}

/** Each take is encoded once now, which finds one that is damaged or entered twice, and makes every pair quicker. */
async function enter(lot: Lot, { takes, sound }: NewRanking, work: Work): Promise<Entrant[]> {
  const names = [
    ...new Set(await Array.fromAsync(takes, async (name) => (await requireTake(lot, name)).name)),
  ];
  const { least, most } = RANKED_TAKES;
  if (names.length < least || names.length > most) {
    const advice = names.length === 2 ? ' For two, open an ordinary round.' : '';
    throw new Refusal(
      `A ranking has from ${least} to ${most} different takes, not ${names.length}.${advice}`,
    );
  }
  const looks = new Map<string, string>();
  const entrants: Entrant[] = [];
  for (const after of eachReported(names, 'Preparing the takes', work)) {
    const quietly = { signal: work.signal };
    const lineup = await fixLineup(lot, 'ab', { after, before: null, sound }, quietly);
    const strip = await buildStrip(
      { ...(await blindRequests(lot, lineup, quietly)).A, soundtrack: undefined },
      quietly,
    );
    const look = await sha256OfFile(strip.path);
    const twin = looks.get(look);
    if (twin !== undefined) throw nothingToJudge(twin, after);
    looks.set(look, after);
    const { author, added_at } = (await readLineup(lot, lineup)).after.record;
    const seconds = ((lineup.source ? 2 : 1) * framesToWatch(strip)) / framesPerSecond(strip.fps);
    entrants.push({ lineup, author, added_at, seconds });
  }
  return entrants;
}

async function sealRanking(
  lot: Lot,
  terms: Omit<Ranking, 'format_version' | 'id' | 'opened_at'>,
): Promise<string> {
  for (const { record } of await readRankings(lot)) {
    const { format_version: _, id, opened_at: __, ...theirs } = record;
    if (isDeepStrictEqual(theirs, terms) && !(await readRankingEnd(lot, id)) && (await readSeal(id)))
      return id;
  }
  const id = newId('k');
  const ranking = checkRanking(
    { format_version: 1, id, opened_at: new Date().toISOString(), ...terms },
    'The ranking',
  );
  await writeSealed(lot, id, ranking, {
    seats: drawSeats(terms.critics, false),
    pairs_each: terms.pairs_each,
  });
  return id;
}

/** Reveals every pair and signs its receipts. Each step can be run again, so after a crash the same command finishes. */
export async function endRanking(
  given: Lot,
  id: string,
  move: 'close' | 'cancel',
  work: Work = {},
): Promise<RankingResults> {
  await lockRound(given, id, async (lot) => {
    if (!(await readRankingEnd(lot, id))) await stopDealing(lot, id, move);
    const pairs = (await readRankingEnd(lot, id))?.record.pairs ?? [];
    // As with a catch trial, this is the ending that gives receipts and no ledger entry.
    for (const { round } of eachReported(pairs, 'Signing the receipts', { report: work.report }))
      await finishRound(lot, round, { move: 'cancel' });
  });
  const results = await rankingResults(given, id);
  if (move === 'cancel' && results.state === 'closed')
    results.warnings.push('The ranking was closed already, so it was not cancelled, and its result stands.');
  if (move === 'close' && results.votes.length === 0)
    results.warnings.push('No critic had answered, so there is no result.');
  return results;
}

async function stopDealing(lot: Lot, id: string, move: 'close' | 'cancel'): Promise<void> {
  const [ranking, seal, pairs] = [await readRanking(lot, id), await readSeal(id), await dealtPairs(lot, id)];
  const copy = describeCopy(lot, id, seal);
  if (copy) throw new Refusal(copy);
  const received = await Array.fromAsync(pairs, ({ record }) => readReceived(record.id, 's1'));
  const hasAnswers = received.some(({ length }) => length > 0);
  if (move === 'close') {
    if (!seal)
      throw new Refusal(
        `Ranking ${id} was opened on another machine, which keeps its sides. Close it there, or cancel it.`,
      );
    for (const { record, file, sha256 } of [ranking, ...pairs])
      if (sha256 !== (await readSeal(record.id))?.round_sha256)
        throw new Refusal(`${file} has changed since it was written. Restore it, or cancel the ranking.`);
    const out = (await invitationsTo(id)).filter(isLive).length;
    if (!hasAnswers && out > 0)
      throw new Refusal(
        `Ranking ${id} has no answer yet, and ${counted(out, 'critic')} may still send some. Wait, or cancel it.`,
      );
  }
  const outcome = move === 'close' && hasAnswers ? 'closed' : 'cancelled';
  await addFile(lot, revealFile(id), formatJson(await signRankingEnd(ranking, outcome, pairs)));
}
