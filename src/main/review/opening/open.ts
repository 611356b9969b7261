import type { RoundStatus } from '../../../common/api.ts';
import type { OwnQuestion, TypedList } from '../../../common/formats/requests.ts';
import type { RoundKind, Twin } from '../../../common/formats/round.ts';
import { Refusal } from '../../../common/refusal.ts';
import { appendsEntry, KINDS } from '../../../common/review/kinds.ts';
import type { Work } from '../../../common/work.ts';
import { soundEntries } from '../../lots/history.ts';
import type { Lot } from '../../lots/lot.ts';
import { readPolicy } from '../../lots/policy.ts';
import { refuseWriteInBag } from '../../system/bags.ts';
import { sha256OfFile } from '../../system/hash.ts';
import { catchTermsFor } from '../catch-trials.ts';
import { guardWarnings } from '../closing/measured.ts';
import { blindStrips } from '../judging/subjects.ts';
import { parseExpected, requireNoHint } from '../marking/expected.ts';
import type { Terms } from '../rounds.ts';
import { roundStatus } from '../status.ts';
import { cautions } from './cautions.ts';
import { passGates } from './gates.ts';
import { pinSubjects, type Showing } from './pin-subjects.ts';
import { questionsFor } from './questions.ts';
import { sealOnce } from './seal-round.ts';

const MAX_SEATS = 1000;

export interface NewRound extends Showing {
  /** "ab" unless given. */
  kind?: RoundKind;
  /** What the answers of a keys or story round are marked against. */
  expected?: TypedList;
  /** Asked after the kind's own. */
  questions?: OwnQuestion[];
  /** What the take sets out to mend. */
  gap?: string;
  critics?: number;
  trainEligible?: boolean;
  /** Also show each critic one take on both sides, or against this twin of it. */
  catchTrials?: boolean | Twin;
}

/** Opens a blind round. Asking again for one that is still open returns that one. */
export async function openRound(lot: Lot, request: NewRound, work?: Work): Promise<RoundStatus> {
  refuseWriteInBag(lot.path);
  const { kind = 'ab' } = request;
  const { seats, viewing } = KINDS[kind];
  const critics = request.critics ?? seats ?? (await readPolicy(lot)).panel_size;
  if (!Number.isInteger(critics) || critics < 1 || critics > MAX_SEATS) {
    throw new Refusal(`A round has from 1 to ${MAX_SEATS} critics, not ${critics}.`);
  }
  if (request.trainEligible && lot.item.synthetic) {
    throw new Refusal(`${lot.path} is synthetic, so its rounds cannot be offered for training.`);
  }
  // Critics are not asked for a decision that could not be recorded.
  await soundEntries(lot);
  const expected = parseExpected(kind, request.expected);
  const unrunGates = appendsEntry(kind) ? await passGates(lot, request.after, work) : [];
  const pins = await pinSubjects(lot, kind, request, work);
  const questions = questionsFor(kind, pins, request.questions);
  requireNoHint(questions, expected);
  const gap = request.gap?.trim();
  const { A, B } = await blindStrips(lot, pins, work);
  // Swapping the sides changes nothing only where the takes look the same, whatever files they are made of.
  if (pins.before && (await sha256OfFile(A.path)) === (await sha256OfFile(B.path)))
    throw nothingToJudge(pins.before.name, pins.after.name);
  const { fps, frames, warnings } = A;
  const terms: Terms = {
    format_version: 1,
    ...pins,
    strip: { fps, frames, ...(viewing && { viewing }) },
    questions,
    ...(gap && { gap }),
    ...(lot.item.synthetic && { synthetic: true }),
    train_eligible: appendsEntry(kind) && (request.trainEligible ?? false),
    warnings: [
      ...(await cautions(lot, pins, request, expected)),
      ...(await guardWarnings(lot, pins, work)),
      ...unrunGates,
      ...warnings,
    ],
  };
  const catchTerms = request.catchTrials
    ? await catchTermsFor(lot, terms, request.catchTrials, work)
    : undefined;
  return roundStatus(lot, await sealOnce(lot, { terms, critics, expected, catchTerms }));
}

export function nothingToJudge(before: string, after: string): Refusal {
  return new Refusal(
    `"${before}" and "${after}" show the same pictures with the same timing, so critics would have nothing to choose between. Check that the right export was added.`,
  );
}
