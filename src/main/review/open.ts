import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { RoundStatus } from '../../common/api.ts';
import type { PinnedTake } from '../../common/formats/round.ts';
import type { Take } from '../../common/formats/take.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { adoptFootageAndDoodle, adoptTake } from '../lots/adopt.ts';
import { readAlignment, slideOf } from '../lots/alignment.ts';
import { readDesign } from '../lots/design.ts';
import { readHistory, soundEntries } from '../lots/history.ts';
import { type Hashed, keepBytesInGit, type Lot, lotFile } from '../lots/lot.ts';
import { readPolicy } from '../lots/policy.ts';
import { requireShelved } from '../lots/shelf.ts';
import { readSource } from '../lots/source.ts';
import { sourceRejection } from '../lots/source-changes.ts';
import { contentIdentity } from '../lots/stored-media.ts';
import { oneAtATime } from '../lots/turns.ts';
import { writeOnce } from '../system/durable.ts';
import { sha256 } from '../system/hash.ts';
import { formatJson } from '../system/json.ts';
import { catchTermsFor } from './catch-trials.ts';
import { questionsFor } from './questions.ts';
import { checkRound, REVIEWS, ROUNDS, readReveal, readRounds, roundFile, type Terms } from './rounds.ts';
import { commitmentOf, drawSeats } from './sides.ts';
import { roundStatus } from './status.ts';
import { blindStrips, type Pins, readSubjects } from './subjects.ts';
import { readSeal, writeSeal } from './vault.ts';

export const MAX_SEATS = 1000;

export interface NewRound {
  after: string;
  /** Unset for the after take's parent; null to show the after take alone. */
  before?: string | null;
  critics?: number;
  /** Let critics hear the source. */
  sound?: boolean;
  trainEligible?: boolean;
  /** Also show each critic one take on both sides. */
  catchTrials?: boolean;
}

/** Opens a blind round. Asking again for one that is still open returns that one. */
export async function openRound(lot: Lot, request: NewRound, work?: Work): Promise<RoundStatus> {
  const critics = request.critics ?? (await readPolicy(lot)).panel_size;
  if (!Number.isInteger(critics) || critics < 1 || critics > MAX_SEATS) {
    throw new Refusal(`A round has from 1 to ${MAX_SEATS} critics, not ${critics}.`);
  }
  if (request.trainEligible && lot.item.synthetic) {
    throw new Refusal(`${lot.path} is synthetic, so its rounds cannot be offered for training.`);
  }
  // Critics are not asked for a decision that could not be recorded.
  await soundEntries(lot);
  const pins = await pinSubjects(lot, request, work);
  const { fps, frames, warnings } = (await blindStrips(lot, pins, work)).A;
  const terms: Terms = {
    format_version: 1,
    kind: 'ab',
    ...pins,
    strip: { fps, frames },
    questions: questionsFor(pins),
    train_eligible: request.trainEligible ?? false,
    warnings: [...(await cautions(lot, pins)), ...warnings],
  };
  const catchTerms = request.catchTrials ? await catchTermsFor(lot, terms, work) : undefined;
  const id = await oneAtATime(lot.path, async () => {
    const open = await findOpen(lot, terms, critics, catchTerms !== undefined);
    return (
      open ??
      seal(lot, { ...terms, catch_round: catchTerms && (await seal(lot, catchTerms, critics)) }, critics)
    );
  });
  return roundStatus(lot, id);
}

async function pinSubjects(lot: Lot, request: NewRound, work?: Work): Promise<Pins> {
  const { name, parent } = await requireShelved(lot, request.after);
  const wanted = request.before === undefined ? parent : request.before;
  const beforeName = wanted === null ? null : (await requireShelved(lot, wanted)).name;
  if (beforeName === name) {
    throw new Refusal(`"${name}" cannot be compared with itself. Choose another take as the old one.`);
  }
  const before = beforeName === null ? null : await adoptTake(lot, beforeName, work);
  const after = await adoptTake(lot, name, work);
  await adoptFootageAndDoodle(lot, work);
  const [alignment, source, design] = await Promise.all([
    readAlignment(lot),
    readSource(lot),
    readDesign(lot),
  ]);
  const pin = ({ record: { name }, sha256 }: Hashed<Take>): PinnedTake => ({
    name,
    sha256,
    slide: slideOf(alignment, name),
  });
  return {
    after: pin(after),
    before: before && pin(before),
    source: source && {
      sha256: source.sha256,
      identity: source.identity,
      framing: alignment.source,
      sound: request.sound ?? false,
    },
    design: design?.sha256 ?? null,
  };
}

async function cautions(lot: Lot, pins: Pins): Promise<string[]> {
  const { after, before, source } = await readSubjects(lot, pins);
  const cannotAccept = 'so this round can gather opinions but cannot accept the take';
  const looks = ({ record }: Hashed<Take>): unknown => [
    contentIdentity(record.media),
    record.media.fps,
    record.timing,
  ];
  const isTwin = before && isDeepStrictEqual(looks(before), looks(after));
  return [
    !source &&
      (lot.item.kind === 'batch'
        ? `A batch holds many subjects and has no one source, ${cannotAccept}. Each subject's own lot has its footage.`
        : `The lot has no footage, ${cannotAccept}. An animatic or a blocking pass can serve as footage.`),
    !before && `There is no old take to compare with, ${cannotAccept}.`,
    sourceRejection((await readHistory(lot)).entries) &&
      "The ledger records that this lot's source was rejected.",
    isTwin && 'Both takes are made of the same pictures.',
  ].filter((caution) => typeof caution === 'string');
}

async function findOpen(
  lot: Lot,
  terms: Terms,
  critics: number,
  hasCatch: boolean,
): Promise<string | undefined> {
  for (const { record } of await readRounds(lot)) {
    const { id, opened_at: _, seats, catch_round, ...theirs } = record;
    const isSame =
      seats.length === critics && Boolean(catch_round) === hasCatch && isDeepStrictEqual(theirs, terms);
    if (isSame && !(await readReveal(lot, id)) && (await readSeal(id))) return id;
  }
  return undefined;
}

async function seal(lot: Lot, terms: Terms, critics: number): Promise<string> {
  const now = new Date().toISOString();
  // Random, so that rounds opened in two copies of a lot can be merged.
  const id = `r${now.slice(0, 10).replaceAll('-', '')}-${randomBytes(4).toString('hex')}`;
  const seats = drawSeats(critics, terms.before !== null);
  const commitments = seats.map((seat) => ({ id: seat.id, commitment: commitmentOf(id, seat) }));
  const text = formatJson(checkRound({ id, opened_at: now, ...terms, seats: commitments }, 'The round'));
  await keepBytesInGit(lot, ROUNDS);
  await keepBytesInGit(lot, REVIEWS);
  // The seal goes first: a round without one could never be closed.
  await writeSeal(id, {
    format_version: 1,
    round_sha256: sha256(text),
    catch_round: terms.catch_round,
    seats,
  });
  await writeOnce(await lotFile(lot, roundFile(id)), text);
  return id;
}
