// One round, checked from its files: which of its verdicts are preference pairs, and why the others are not.
import type { StoredInput } from '../../../common/decision.ts';
import type { Reason } from '../../../common/formats/data-card.ts';
import type { Episode } from '../../../common/formats/episode.ts';
import type { Reveal } from '../../../common/formats/reveal.ts';
import type { Round } from '../../../common/formats/round.ts';
import type { SideAnswers } from '../../../common/formats/verdict.ts';
import { personKey } from '../../../common/names.ts';
import { KINDS } from '../../../common/review/kinds.ts';
import { isByModel } from '../../../common/review/packets.ts';
import { type Citation, cite } from '../../lots/citation.ts';
import type { Hashed, Lot } from '../../lots/lot.ts';
import { FOOTAGE_FILE } from '../../lots/source/source.ts';
import { TAKES } from '../../lots/takes/takes.ts';
import { catchResults } from '../../review/catch-trials.ts';
import { AlteredEvidence, readBallots, type SoundBallot } from '../../review/closing/ballots.ts';
import { tally, unblind } from '../../review/closing/tally.ts';
import { readReveal, revealFile } from '../../review/rounds.ts';
import type { Artifacts } from './artifacts.ts';
import type { DraftPair } from './types.ts';

export interface Hearing extends Pick<Reveal, 'models_apart'> {
  round: Round;
  outcome: 'open' | 'closed' | 'cancelled';
  ballots: SoundBallot[];
  catches: Awaited<ReturnType<typeof catchResults>>;
}

/** Refuses a round whose signatures, hashes or commitments do not hold. */
export async function hear(lot: Lot, round: Hashed<Round>, trustedKeys: string[]): Promise<Hearing> {
  const { id, catch_round } = round.record;
  const reveal = (await readReveal(lot, id))?.record;
  if (!reveal) return { round: round.record, outcome: 'open', ballots: [], catches: new Map() };
  if (catch_round && !(await readReveal(lot, catch_round)))
    throw new AlteredEvidence(revealFile(catch_round), 'is missing');
  return {
    round: round.record,
    outcome: reveal.outcome,
    models_apart: reveal.models_apart,
    ballots: await readBallots(lot, round, reveal, trustedKeys),
    catches: await catchResults(lot, round.record),
  };
}

/** Every name that a seat gave, if it failed its catch trial. */
export function guessersIn({ ballots, catches }: Hearing): string[] {
  return ballots
    .filter(({ receipt }) => catches.get(receipt.seat)?.guessed)
    .map(({ verdict }) => personKey(verdict.critic.name));
}

export function whyNoPair(round: Round, { receipt, trust, verdict }: SoundBallot): Reason | null {
  if (!round.before || !round.source || !verdict.preference) return 'not_a_comparison';
  if (receipt.corrected_by !== null) return 'corrected';
  if (receipt.packet?.form === 'folder') return 'folder_packet';
  if (!receipt.independent) return 'not_independent';
  if (new Set(receipt.watched).size < 3) return 'not_watched';
  return trust === 'trusted' ? null : 'unknown_signer';
}

export async function pairsOf(
  { round, ballots, catches }: Hearing,
  artifacts: Artifacts,
): Promise<DraftPair[]> {
  if (!round.before || !round.source) return [];
  const shown = {
    before: await artifacts.recorded(takeCitation(round.before)),
    after: await artifacts.recorded(takeCitation(round.after)),
    source: await artifacts.recorded({ file: FOOTAGE_FILE, sha256: round.source.sha256 }),
  };
  // A correction cannot turn a model into a person.
  const models = new Set(ballots.filter(isByModel).map(({ receipt }) => receipt.seat));
  const pairOf = (ballot: SoundBallot): DraftPair => {
    const { receipt, verdict, evidence } = ballot;
    const { preferred, answers } = unblind(ballot);
    const trial = catches.get(receipt.seat);
    return {
      id: receipt.sha256,
      round: round.id,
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
  return ballots.filter((ballot) => !whyNoPair(round, ballot)).map(pairOf);
}

/** Anyone can record an entry that cites a round. It is verified only if it says what the receipts say. */
export function provenanceOf(
  input: StoredInput,
  { round, ballots, models_apart }: Hearing,
): Episode['provenance'] {
  const found = tally(ballots, { ...round, models_apart });
  const agrees =
    input.after_refs.join() === cite(takeCitation(round.after)) &&
    input.claims.join() === KINDS[round.kind].claims.join() &&
    input.train_eligible === round.train_eligible &&
    input.critic.verdict === found.bar &&
    input.critic.independent === found.independent &&
    (found.comparedPlayback || !input.critic.compared_playback) &&
    input.drawing_identity_preserved === found.identity &&
    (input.source_event_preserved === found.event || !input.claims.includes('motion'));
  if (!agrees) return 'reported';
  return ballots.every(({ trust }) => trust === 'trusted') ? 'verified' : 'unknown_signer';
}

export function takeCitation({ name, sha256 }: Round['after']): Citation {
  return { file: `${TAKES}/${name}/take.json`, sha256 };
}

function inFull(answers: Partial<SideAnswers> | null): DraftPair['answers']['after'] {
  const { ready = 'unknown', event = 'unknown', identity = 'unknown' } = answers ?? {};
  return { ready, event, identity };
}
