// A verdict's marks, joined with what its receipt says of each.

import type { PlacedMark } from '../../../common/formats/placed-mark.ts';
import type { Round } from '../../../common/formats/round.ts';
import type { CriticMark } from '../../../common/formats/verdict.ts';
import { gestureOf, type MarkView, moveFigure, sharesOf } from '../../../common/review/critic-marks.ts';
import { isByModel } from '../../../common/review/packets.ts';
import type { Ballot } from '../closing/tally.ts';

/** Key presses and waits are left out, unless they come with a note. */
export function marksOfVerdict(round: Round, { verdict, receipt }: Ballot): MarkView[] {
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
    return end ? `${what} from ${start?.name} to ${end.name}` : `${what} on ${start?.name}`;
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
