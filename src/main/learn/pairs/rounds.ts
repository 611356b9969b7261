// A lot's rounds, checked from their files: which verdicts are preference pairs, and why the others are not.

import type { StoredInput } from '../../../common/decision.ts';
import type { Reason } from '../../../common/formats/data-card.ts';
import type { Episode } from '../../../common/formats/episode.ts';
import type { Round } from '../../../common/formats/round.ts';
import type { SideAnswers } from '../../../common/formats/verdict.ts';
import { personKey } from '../../../common/names.ts';
import { isByModel, KINDS } from '../../../common/review/index.ts';
import { sum } from '../../../common/statistics.ts';
import type { Inspection } from '../../catalog/index.ts';
import {
  type Citation,
  cite,
  FOOTAGE_FILE,
  type Hashed,
  type Lot,
  namesIn,
  reviewFiles,
} from '../../lots/index.ts';
import type { Tally } from '../../rounds/index.ts';
import {
  AlteredEvidence,
  type CheckedVerdict,
  catchResults,
  REVIEWS,
  readEndedRound,
  readReveal,
  readRound,
  revealFile,
  roundIds,
  takeCitation,
  takesAnswers,
  unblind,
} from '../../rounds/index.ts';
import { unlessRefused } from '../../system/index.ts';
import type { Artifacts } from './artifacts.ts';
import type { DraftPair } from './types.ts';

export interface CheckedRound {
  /** Unset while it is open. */
  tally?: Tally;
  round: Round;
  outcome: 'open' | 'closed' | 'cancelled';
  signed: CheckedVerdict[];
  catches: Awaited<ReturnType<typeof catchResults>>;
}

export interface VerdictCounts {
  /** A round that cannot be read is null. */
  rounds: Map<string, { round: Hashed<Round> | null; verdicts: number }>;
  /** Other tools' reviews. */
  unreceipted: number;
  verdicts: number;
}

const VERDICT_FILE = /^((r\d{8}-[0-9a-f]{8})-[a-z0-9-]+)\.json$/;

/** Refuses a round whose signatures, hashes or commitments do not hold. */
export async function checkRoundFiles(
  lot: Lot,
  round: Hashed<Round>,
  trustedKeys: string[],
): Promise<CheckedRound> {
  const { id, catch_round } = round.record;
  const ended = await readEndedRound(lot, id, trustedKeys);
  if (!ended) return { round: round.record, outcome: 'open', signed: [], catches: new Map() };
  if (catch_round && (await takesAnswers(lot, catch_round)))
    throw new AlteredEvidence(revealFile(catch_round), 'is missing');
  const catches = await catchResults(lot, round.record);
  return { ...ended, round: round.record, outcome: ended.reveal.record.outcome, catches };
}

/** Every name that a seat gave, if it failed its catch trial. */
export function guessersIn({ signed, catches }: CheckedRound): string[] {
  return signed
    .filter(({ receipt }) => catches.get(receipt.seat)?.guessed)
    .map(({ verdict }) => personKey(verdict.critic.name));
}

export function whyNoPair(round: Round, { receipt, trust, verdict }: CheckedVerdict): Reason | null {
  if (!round.before || !round.source || !verdict.preference) return 'not_a_comparison';
  if (receipt.corrected_by !== null) return 'corrected';
  if (receipt.packet?.form === 'folder') return 'folder_packet';
  if (!receipt.independent) return 'not_independent';
  if (new Set(receipt.watched).size < 3) return 'not_watched';
  return trust === 'trusted' ? null : 'unknown_signer';
}

export async function pairsOf(
  { round, signed, catches }: Omit<CheckedRound, 'outcome'>,
  artifacts: Artifacts,
): Promise<DraftPair[]> {
  if (!round.before || !round.source) return [];
  const shown = {
    before: await artifacts.recorded(takeCitation(round.before)),
    after: await artifacts.recorded(takeCitation(round.after)),
    source: await artifacts.recorded({ file: FOOTAGE_FILE, sha256: round.source.sha256 }),
  };
  // A correction cannot turn a model into a person.
  const models = new Set(signed.filter(isByModel).map(({ receipt }) => receipt.seat));
  const pairOf = (each: CheckedVerdict): DraftPair => {
    const { receipt, verdict, evidence } = each;
    const { preferred, answers } = unblind(each);
    const trial = catches.get(receipt.seat);
    return {
      id: receipt.sha256,
      round: round.id,
      ranking: null,
      ...shown,
      preferred: preferred as DraftPair['preferred'],
      after_side: receipt.after_side,
      answers: { before: inFull(answers.before), after: inFull(answers.after) },
      receipt: { sha256: (evidence[1] as Citation).sha256, signer: receipt.signature.public_key },
      critic: {
        person: personKey(verdict.critic.name),
        kind: models.has(receipt.seat) ? 'model' : 'human',
        catch_trial: trial ? (trial.guessed ? 'failed' : 'passed') : 'none',
      },
    };
  };
  return signed.filter((each) => !whyNoPair(round, each)).map(pairOf);
}

/** Anyone can record an entry that cites a round. It is verified only if it says what the receipts say. */
export function provenanceOf(
  input: StoredInput,
  { round, signed, tally: found }: CheckedRound,
): Episode['provenance'] {
  const agrees =
    found &&
    input.after_refs.join() === cite(takeCitation(round.after)) &&
    input.claims.join() === KINDS[round.kind].claims.join() &&
    input.train_eligible === round.train_eligible &&
    input.critic.verdict === found.bar &&
    input.critic.independent === found.independent &&
    (found.comparedPlayback || !input.critic.compared_playback) &&
    input.drawing_identity_preserved === found.identity &&
    (input.source_event_preserved === found.event || !input.claims.includes('motion'));
  if (!agrees) return 'reported';
  return signed.every(({ trust }) => trust === 'trusted') ? 'verified' : 'unknown_signer';
}

function inFull(answers: Partial<SideAnswers> | null): DraftPair['answers']['after'] {
  const { ready = 'unknown', event = 'unknown', identity = 'unknown' } = answers ?? {};
  return { ready, event, identity };
}

/** Verdicts are counted by name, since an open round's are sealed. One that a reveal lists counts even if it is lost. */
export async function countVerdicts(inspection: Inspection): Promise<VerdictCounts> {
  const { lot } = inspection;
  const names = (await inspection.attempt(namesIn(lot, REVIEWS))) ?? [];
  const filed = Map.groupBy(names, (name) => VERDICT_FILE.exec(name)?.[2]);
  const ids = new Set([...((await inspection.attempt(roundIds(lot))) ?? []), ...filed.keys()]);
  const rounds: VerdictCounts['rounds'] = new Map();
  for (const id of [...ids].filter((each) => each !== undefined).sort()) {
    const verdicts = new Set([...(filed.get(id) ?? []), ...(await listedFiles(lot, id))]).size;
    rounds.set(id, { round: await unlessRefused(readRound(lot, id)), verdicts });
  }
  const unreceipted = (await inspection.attempt(reviewFiles(lot)))?.length ?? 0;
  return {
    rounds,
    unreceipted,
    verdicts: unreceipted + sum([...rounds.values()].map((each) => each.verdicts)),
  };
}

async function listedFiles(lot: Lot, round: string): Promise<string[]> {
  const reveal = await unlessRefused(readReveal(lot, round));
  return reveal?.record.verdicts.map(({ id }) => `${id}.json`) ?? [];
}
