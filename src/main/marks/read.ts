// The marks of ended rounds, each on the take that it was made on. No media is opened.

import type { PlacedMark } from '../../common/formats/placed-mark.ts';
import type { Round } from '../../common/formats/round.ts';
import type { CriticMark } from '../../common/formats/verdict.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  gestureOf,
  isByModel,
  isPlaced,
  type MarkView,
  moveFigure,
  type PlacedMarkView,
  sharesOf,
} from '../../common/review/index.ts';
import type { Hashed, Lot } from '../lots/index.ts';
import { snapshotOf } from '../lots/index.ts';
import { spokenName } from '../measure/index.ts';
import {
  readEndedRound,
  readReveal,
  readRound,
  readRounds,
  readSignedVerdict,
  type SignedVerdict,
} from '../rounds/index.ts';

/** Oldest round first. A verdict that was corrected has given way, and its marks with it. */
export async function marksInLot(given: Lot): Promise<MarkView[]> {
  const lot = snapshotOf(given);
  const rounds = await readRounds(lot);
  return (await Promise.all(rounds.map((round) => standingMarks(lot, round)))).flatMap(
    (marks) => marks ?? [],
  );
}

export async function marksOfRound(lot: Lot, id: string): Promise<MarkView[]> {
  const marks = await standingMarks(lot, await readRound(lot, id));
  if (marks) return marks;
  throw new Refusal(`Round ${id} is still open, so its marks are sealed. Close it first.`);
}

/** Reads only its own verdict, since a page asks for each thumbnail by itself. */
export async function findMark(lot: Lot, id: string): Promise<PlacedMarkView | undefined> {
  const round = await readRound(lot, id.replace(/-s\d+-v\d+-m\d+$/, ''));
  const reveal = (await readReveal(lot, round.record.id))?.record;
  const listed = reveal?.verdicts.find((verdict) => id.startsWith(`${verdict.id}-m`));
  if (!reveal || !listed) return undefined;
  const marks = marksOfVerdict(round.record, await readSignedVerdict(lot, round, reveal, listed, []));
  return marks.filter(isPlaced).find((mark) => mark.id === id);
}

/** Null while the round is open. A catch trial shows a real take, so its marks count among its round's. */
async function standingMarks(lot: Lot, round: Hashed<Round>): Promise<MarkView[] | null> {
  const { id, catch_round, after, twin } = round.record;
  const ended = await readEndedRound(lot, id);
  if (!ended) return null;
  const own = ended.signed
    .filter(({ receipt }) => receipt.corrected_by === null)
    .flatMap((each) => marksOfVerdict(round.record, each))
    // What was said of a twin is no fault of any take.
    .filter(({ place }) => !twin || place);
  const caught = catch_round ? await standingMarks(lot, await readRound(lot, catch_round)) : null;
  const adopt = ({ place, summary, ...mark }: MarkView): MarkView => ({
    ...mark,
    round: id,
    summary: `${summary}, in a catch trial`,
    place: place?.take ? { ...place, role: place.take === after.name ? 'after' : 'before' } : place,
  });
  return [...own, ...(caught ?? []).map(adopt)];
}

/** Key presses and waits are left out, unless they come with a note. */
export function marksOfVerdict(round: Round, { verdict, receipt }: SignedVerdict): MarkView[] {
  return (verdict.marks ?? []).flatMap((mark, index) => {
    const placed = receipt.marks?.[index];
    if (!gestureOf(mark) && !mark.note) return [];
    return {
      id: `${receipt.verdict}-m${index + 1}`,
      round: round.id,
      verdict: receipt.verdict,
      critic: isByModel({ verdict, receipt })
        ? { ...verdict.critic, kind: 'model' as const }
        : verdict.critic,
      sent_at: receipt.received_at,
      action: mark.action,
      note: mark.note ?? '',
      summary: summaryOf(mark, placed),
      place: placeOf(round, mark, placed),
    };
  });
}

function placeOf(round: Round, mark: CriticMark, placed?: PlacedMark): MarkView['place'] {
  const gesture = gestureOf(mark);
  if (!gesture || !placed?.placement) return null;
  const { on, spans, first_number, picture } = placed.placement;
  return {
    role: on,
    take: on === 'source' ? null : (round[on]?.name ?? null),
    frame: spans[0]?.first as number,
    spans,
    first_number,
    ...moveFigure(gesture, (point) => sharesOf(picture, point)),
  };
}

function summaryOf({ action }: CriticMark, placed?: PlacedMark): string {
  const resolution = placed?.resolution;
  const what = action === 'drag' ? 'An arrow' : 'A pin';
  if (resolution?.status === 'resolved') {
    const [start, end] = resolution.resolvedPoints.map(({ target }) => target);
    if (start?.kind === 'picture' && (end ?? start).kind === 'picture') return what;
    const [from, to] = [start, end].map((target) =>
      target?.kind === 'joint' ? spokenName(target.id.slice('joint:'.length)) : target?.name,
    );
    return to ? `${what} from ${from} to ${to}` : `${what} on ${from}`;
  }
  if (resolution?.status === 'failed') {
    const where = {
      nothing_near: 'with nothing near it',
      outside_picture: 'outside the picture',
      stale_frame: 'on a frame that could not be found',
    };
    return `${what} ${where[resolution.error.code]}`;
  }
  if (action !== 'sketch' || !resolution) return 'A note with no place';
  return placed?.placement ? 'A sketch' : 'A sketch on a frame that could not be found';
}
