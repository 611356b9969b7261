// All that is read from a lot to make a closed round's ledger entry.
import type { Framing } from '../../../common/formats/alignment.ts';
import type { Reveal } from '../../../common/formats/reveal.ts';
import type { Round } from '../../../common/formats/round.ts';
import { KINDS } from '../../../common/review/kinds.ts';
import type { Citation } from '../../lots/citation.ts';
import { type Hashed, isOurs, type Lot } from '../../lots/lot.ts';
import { readSourceRecord } from '../../lots/public/source-record.ts';
import { readAlignment } from '../../lots/source/alignment.ts';
import { readSource } from '../../lots/source/source.ts';
import { lineageOf, offeredTakes, type TakeOf, takeFinder } from '../../lots/takes/shelf.ts';
import { readSubjects, type Subjects } from '../judging/subjects.ts';
import { readBallots } from './ballots.ts';
import { type Measured, readMeasured } from './measured.ts';
import { type Tally, tally } from './tally.ts';

export interface ClosedRound {
  lot: Lot;
  round: Hashed<Round>;
  reveal: Citation;
  subjects: Subjects;
  /** The after take's name, then its ancestors'. */
  lineage: string[];
  takeOf: TakeOf;
  footage: { identity: string; frames: number; trim: Framing['trim'] } | null;
  /** A public lot's interval within its clip, which its other entries give too. */
  seconds: { start: number; end: number } | null;
  /** Every verdict and receipt, counted or not. */
  evidence: Citation[];
  measured: Measured;
  tally: Tally;
}

export async function readClosedRound(
  lot: Lot,
  round: Hashed<Round>,
  reveal: Hashed<Reveal>,
): Promise<ClosedRound> {
  const subjects = await readSubjects(lot, round.record);
  const ballots = await readBallots(lot, round, reveal.record, []);
  return {
    lot,
    round,
    reveal,
    subjects,
    lineage: await lineageOf(lot, subjects.after.record),
    takeOf: await takeFinder(lot, await offeredTakes(lot)),
    footage: await footageOf(lot, round.record, subjects),
    seconds: isOurs(lot) ? null : ((await readSourceRecord(lot))?.interval ?? null),
    evidence: ballots.flatMap((ballot) => ballot.evidence),
    measured: await readMeasured(lot, round.record),
    tally: tally(ballots, { ...round.record, models_apart: reveal.record.models_apart }),
  };
}

/** An entry says what its take was drawn from, even where critics were not shown it. */
async function footageOf(lot: Lot, round: Round, subjects: Subjects): Promise<ClosedRound['footage']> {
  const source = KINDS[round.kind].companions.includes('source') ? subjects.source : await readSource(lot);
  if (!source) return null;
  const { identity, framing } = round.source ?? {
    identity: source.identity,
    framing: (await readAlignment(lot)).source,
  };
  return { identity, frames: source.record.footage.frames, trim: framing.trim };
}
