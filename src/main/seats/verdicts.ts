// Taking a verdict: checked, then kept byte for byte, before the critic is told so.

import type { ReceivedVerdict } from '../../common/formats/intake.ts';
import type { Question, Round } from '../../common/formats/round.ts';
import type { Side } from '../../common/formats/seal.ts';
import type { Verdict } from '../../common/formats/verdict.ts';
import { personKey } from '../../common/names.ts';
import { framesPerSecond } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  type BlindRole,
  framesToWatch,
  type ImportedVerdict,
  isOptional,
  MAX_VERDICTS_PER_SEAT,
  optionsOf,
  shareWatched,
  type TakenVerdict,
  verdictId,
} from '../../common/review/index.ts';
import { addFile, type Lot, lotFile } from '../lots/index.ts';
import {
  checkVerdict,
  firstShownAt,
  holderOf,
  keepLateVerdict,
  lockRound,
  readReceived,
  sawTheStudio,
  takesAnswers,
  verdictFile,
  writeReceived,
} from '../rounds/index.ts';
import { parseJson, sha256, sha256OfFile } from '../system/index.ts';
import { requireOwnName } from './names.ts';
import { roundOver, type Seat, SeatRefusal, whyFinal } from './seats.ts';

export const MAX_VERDICT_BYTES = 1024 * 1024;
/** A browser's playback clock can run a little ahead of ours. */
const CLOCK_TOLERANCE = 0.9;

type StoredVerdict = TakenVerdict & Pick<ImportedVerdict, 'is_new' | 'late'>;

const SIDE_QUESTIONS = ['ready', 'event', 'identity'] as const;

export const NOTE_QUESTIONS = ['gap', 'repair', 'protect'] as const;

export async function takeVerdict(seat: Seat, bytes: Buffer): Promise<TakenVerdict> {
  const verdict = parseVerdict(seat, bytes);
  if (seat.name && personKey(seat.name) !== personKey(verdict.critic.name))
    throw new SeatRefusal(
      'bad_verdict',
      `This invitation is for ${seat.name}, so its verdicts must give that name.`,
    );
  await requireWatched(seat, verdict);
  const { late, is_new: _, ...taken } = await storeVerdict(seat, verdict, bytes);
  if (!late) return taken;
  throw new SeatRefusal(
    'round_over',
    'This review is over. Your answers were kept and will be read, but they came too late to be counted.',
  );
}

/** Keeps a verdict that has been checked. `packet` is the one that it came back from. */
export function storeVerdict(
  seat: Seat,
  verdict: Verdict,
  bytes: Buffer,
  packet?: ReceivedVerdict['packet'],
): Promise<StoredVerdict> {
  const { round, sealed } = seat;
  return lockRound(seat.lot, round.id, async (lot) => {
    const earlier = await readReceived(round.id, sealed.id);
    const base64 = bytes.toString('base64');
    let sent = earlier.find((each) => each.base64 === base64);
    const is_new = !sent;
    if (!sent && !(await takesAnswers(lot, round.id))) {
      const kept = await keepLateVerdict(lot, verdict, bytes);
      if (!kept) throw roundOver();
      return { verdict: kept.id, sha256: sha256(bytes), is_new: kept.isNew, late: true };
    }
    if (!sent) {
      requireRightTurn(verdict, earlier, seat);
      // A catch trial goes by the names of its round, and a refusal of its own would give it away.
      if (!round.is_catch || earlier.length > 0) await requireOwnName(holderOf(verdict), verdict.critic.name);
      const number = earlier.length + 1;
      const id = verdictId(round.id, sealed.id, number);
      sent = {
        format_version: 1,
        id,
        seat: sealed.id,
        number,
        received_at: new Date().toISOString(),
        base64,
        packet,
        ...((await sawTheStudio(verdict, seat.handedAt)) && { saw_the_studio: true }),
      };
      await writeReceived(round.id, sent);
    }
    return { verdict: sent.id, sha256: await copyIntoLot(lot, sent), is_new, late: false };
  });
}

/** Makes sure that the lot holds the verdict as it arrived, and returns its hash. */
export async function copyIntoLot(lot: Lot, { id, base64 }: ReceivedVerdict): Promise<string> {
  const bytes = Buffer.from(base64, 'base64');
  const path = await lotFile(lot, verdictFile(id));
  if ((await addFile(lot, verdictFile(id), bytes)) || (await sha256OfFile(path)) === sha256(bytes))
    return sha256(bytes);
  throw new Refusal(
    `${path} is not what the critic sent. Delete it and try again: the original is put back.`,
  );
}

export function rolesShown({ before, source }: Round): BlindRole[] {
  return (['A', before && 'B', source && 'source'] as const).filter((role) => role !== null);
}

export function parseVerdict({ round, sealed }: Seat, bytes: Buffer): Verdict {
  try {
    const verdict = parseJson(bytes, 'The verdict', checkVerdict);
    if (verdict.round !== round.id || verdict.seat !== sealed.id) {
      throw new Refusal('The verdict is for another seat or another round.');
    }
    if (personKey(verdict.critic.name) === '') throw new Refusal("The verdict needs the critic's name.");
    requireAnswers(verdict, round);
    return verdict;
  } catch (error) {
    throw error instanceof Refusal ? new SeatRefusal('bad_verdict', error.message) : error;
  }
}

/** The log comes from the critic's browser, so our own clock must agree that there was time to watch. */
export async function requireWatched({ round, sealed }: Seat, { watch, replayed }: Verdict): Promise<void> {
  const logged = rolesShown(round).every((role) => shareWatched(watch[role], round.strip) === 1);
  const shown = await firstShownAt(round.id, sealed.id);
  const elapsed = shown ? (Date.now() - shown.getTime()) / 1000 : 0;
  const needed = ((replayed ? 2 : 1) * framesToWatch(round.strip)) / framesPerSecond(round.strip.fps);
  if (logged && elapsed >= needed * CLOCK_TOLERANCE) return;
  throw new SeatRefusal(
    'not_watched',
    logged && shown
      ? `The verdict came too soon: the pictures take ${needed.toFixed(1)} seconds to watch, and were given out more recently than that. Try again in a moment.`
      : `Watch every picture right through at normal speed, for ${framesToWatch(round.strip)} frames at least, then send again.`,
  );
}

function requireRightTurn({ corrects = null }: Verdict, earlier: ReceivedVerdict[], seat: Seat): void {
  const last = earlier.at(-1)?.id ?? null;
  const finality = last && whyFinal(seat);
  if (finality) throw new SeatRefusal('already_answered', `This seat has already answered, and ${finality}.`);
  if (earlier.length >= MAX_VERDICTS_PER_SEAT) {
    throw new SeatRefusal('already_answered', `A seat takes ${MAX_VERDICTS_PER_SEAT} verdicts at most.`);
  }
  if (corrects === last) return;
  throw last === null
    ? new SeatRefusal('bad_verdict', 'This seat has no verdict to correct yet.')
    : new SeatRefusal('already_answered', `This seat has already answered. A correction must name ${last}.`);
}

function asks({ questions }: Round, id: string): boolean {
  return questions.some((question) => question.id === id);
}

/** Those that a verdict's `sides` must have. */
function sidesAsked(round: Round): Side[] {
  if (!SIDE_QUESTIONS.some((id) => asks(round, id))) return [];
  return round.before ? ['A', 'B'] : ['A'];
}

export function requireAnswers(verdict: Verdict, round: Round): void {
  const fault = faultIn(verdict, round);
  if (fault)
    throw new Refusal(`The verdict must answer each question that was asked, and no other. ${fault}`);
}

function faultIn(verdict: Verdict, round: Round): string | undefined {
  const { preference, sides, answers = {}, replayed, interruptions } = verdict;
  const expect = (field: string, isGiven: boolean, isAsked: boolean): string | undefined =>
    isGiven === isAsked
      ? undefined
      : isAsked
        ? `It lacks ${field}.`
        : `This round does not ask for ${field}.`;
  const typed = round.questions.filter(({ type }) => type);
  return [
    expect('a preference', preference !== null, asks(round, 'preference')),
    ...(['A', 'B'] as const).flatMap((side) =>
      SIDE_QUESTIONS.map((id) =>
        expect(
          `sides.${side}.${id}`,
          sides[side]?.[id] !== undefined,
          sidesAsked(round).includes(side) && asks(round, id),
        ),
      ),
    ),
    ...NOTE_QUESTIONS.filter((id) => id in verdict).map((id) => expect(id, true, asks(round, id))),
    expect('"replayed"', replayed !== undefined, round.strip.viewing === 'once'),
    interruptions ? expect('"interruptions"', true, round.strip.viewing === 'once') : undefined,
    ...Object.keys(answers).map((id) =>
      expect(
        `answers.${id}`,
        true,
        typed.some((question) => question.id === id),
      ),
    ),
    ...typed.map((question) => faultInAnswer(question, answers[question.id])),
  ].find(Boolean);
}

function faultInAnswer(question: Question, given: string | Record<Side, string> = ''): string | undefined {
  const { id, text, each_side = false } = question;
  const options = optionsOf(question);
  const fits = (answer: string): boolean =>
    options?.includes(answer) ?? (isOptional(question) || answer.trim() !== '');
  const isSound =
    typeof given === 'string' ? !each_side && fits(given) : each_side && fits(given.A) && fits(given.B);
  if (isSound) return undefined;
  const wanted = options ? `one of ${JSON.stringify(options)}` : 'some words';
  return `For "${text}", answers.${id} needs ${wanted}${each_side ? ' under each of A and B' : ''}.`;
}
