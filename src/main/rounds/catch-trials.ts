// A catch trial shows one take on both sides, or against a cheat that is made from it. It is a round of its own,
// so that a critic cannot tell it from the real one.

import { randomInt } from 'node:crypto';
import type { Round, Twin } from '../../common/formats/round.ts';
import { personKey } from '../../common/names.ts';
import { framesPerSecond, type Rate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import type { VerdictView } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import type { Lot } from '../lots/index.ts';
import { stripTerms } from './lineup.ts';
import type { Terms } from './records.ts';
import { readEndedRound } from './signed.ts';
import { type SignedVerdict, unblind } from './tally.ts';

/** The take is drawn by lot. Were it always the new one, a critic would know that take in the real pair. */
export async function catchTermsFor(lot: Lot, terms: Terms, kind: true | Twin, work?: Work): Promise<Terms> {
  if (!terms.before)
    throw new Refusal('A catch trial needs a round that compares two takes. Name an old take.');
  const take = randomInt(2) === 0 ? terms.before : terms.after;
  const twins: Terms = {
    ...terms,
    before: take,
    after: take,
    is_catch: true,
    ...(kind !== true && { twin: kind }),
    train_eligible: false,
    warnings: [],
  };
  const { strip: own } = await stripTerms(lot, { ...twins, strip: undefined }, work);
  // It shows the same footage as the real pair, or it would stand out.
  return { ...twins, strip: terms.source ? atRate(terms.strip, own.fps) : own };
}

function atRate({ fps: given, from, frames }: Round['strip'], fps: Rate): Round['strip'] {
  const pace = framesPerSecond(fps) / framesPerSecond(given);
  return {
    fps,
    ...(from && { from: Math.floor(from * pace) }),
    frames: Math.max(1, Math.round(frames * pace)),
  };
}

/** By seat, for each critic who answered theirs. */
export async function catchResults(
  lot: Lot,
  { catch_round }: Round,
): Promise<Map<string, VerdictView['catch_trial']>> {
  const ended = catch_round && (await readEndedRound(lot, catch_round));
  if (!ended) return new Map();
  const { twin } = ended.round.record;
  return new Map(
    ended.signed
      .filter(({ receipt }) => receipt.corrected_by === null)
      .map((each) => {
        const { preferred } = unblind(each);
        const outcome = twin ? { twin, guessed: preferred === 'before' } : { guessed: preferred !== 'same' };
        const { seat, verdict } = each.receipt;
        return [seat, { verdict, critic: each.verdict.critic.name, ...outcome }];
      }),
  );
}

/** A seat can change hands between its two trials, and nobody answers for another's guess. */
export function ownCatchTrial(
  caught: Map<string, VerdictView['catch_trial']>,
  { receipt, verdict }: SignedVerdict,
): VerdictView['catch_trial'] {
  const trial = caught.get(receipt.seat);
  return trial && personKey(trial.critic) === personKey(verdict.critic.name) ? trial : null;
}
