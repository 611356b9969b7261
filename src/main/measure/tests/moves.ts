// G1: whether anything in the take moves, where something happens in the footage.

import type { Bar } from '../../../common/formats/measurements.ts';
import type { Point } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { clamp, highest, percentile } from '../../../common/statistics.ts';
import {
  cameraShift,
  contrastOf,
  type Glimpse,
  halved,
  isSameDrawing,
  movedShare,
  shiftBetween,
  softened,
} from '../../vision/index.ts';
import { type Finding, judged, LOOSE, notApplicable, notRun } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

/** In shades of 255. A pale take is allowed less, in step with its contrast. */
const GRAIN = { take: 8, footage: 12 };
const FAINTEST = 8;
/** A shake of the whole take by this many pixels of a glimpse is no movement. */
const SHAKE = 2;
/** The share of the footage that must move, for there to be an event. */
const EVENT = 0.003;
/** Footage that moves more than this share asks no more of the take: the rest is mostly leaves, water or parallax. */
const BUSY = 0.03;

/** A subject whose shape changes by this share is no ball or car, which one drawing could play. */
const ACTING = 0.12;
/** Of a glimpse. The limbs of a smaller figure are too fine to be seen moving. */
const LEAST_FIGURE = 0.01;

const MEANT =
  'If the hold is meant, trim the footage to where it holds too, or mark it as a loose reference.';

export function takeMoves({ glimpses, take }: Specimen<'glimpses'>, bar: Bar): Finding {
  if (glimpses.reference === 'loose') return LOOSE;
  const isActing = (glimpses.poses?.change ?? 0) >= ACTING;
  if (isActing && isOneDrawing(glimpses.take)) {
    return {
      ...judged(0, bar),
      summary:
        `The take ${take.frames === 1 ? 'is a single still' : 'never leaves its first drawing'}, while the subject changes its pose. ` +
        MEANT,
      details: { subject_changed: glimpses.poses?.change },
    };
  }
  if (take.frames === 1) return notApplicable('The take is a still, which is not meant to move.');
  const event = percentile(glimpses.moments.map(movedBesidesCamera), 85);
  if (event < EVENT) {
    return {
      ...notApplicable(
        'Little but the camera moves in the footage while the take plays, so a hold is no fault.',
      ),
      details: { footage_moved: event },
    };
  }
  const pictures = glimpses.take.map(softened);
  const contrast = Math.max(...pictures.map(contrastOf));
  if (contrast === 0) return notRun('The take is blank paper, with nothing on it to move.');
  if (contrast < FAINTEST) return notApplicable('The take is too faint to tell whether it moves.');

  const first = pictures[0] as Glimpse;
  const grain = clamp(contrast / 10, 2, GRAIN.take);
  const points = pictures.map((picture): Point => {
    const moved = movedShare(first, picture, shiftBetween(first, picture, SHAKE), grain);
    return [picture.frame, (100 * moved) / Math.min(event, BUSY)];
  });
  const [frame, most] = highest(points, ([, moved]) => moved) as Point;
  const verdict = judged(most, bar);
  return {
    ...verdict,
    summary:
      verdict.status === 'pass'
        ? `The take moves, and is farthest from its first drawing on frame ${take.firstNumber + frame}.`
        : `The take never leaves its first drawing, while ${figure(100 * event)}% of the footage's picture moves. ` +
          MEANT,
    details: { footage_moved: event },
    plot: { label: "Moved since the first frame, % of the footage's movement", bar, points },
  };
}

/** However it is slid about, faded or flashed. */
function isOneDrawing(glimpses: Glimpse[]): boolean {
  const drawn = glimpses.map(softened).filter((picture) => contrastOf(picture) >= FAINTEST);
  const boldest = highest(drawn, contrastOf);
  if (!boldest) return false;
  const { data } = boldest;
  const marked = data.filter((shade) => Math.abs(shade - (data[0] as number)) >= FAINTEST).length;
  return marked >= LEAST_FIGURE * data.length && drawn.every((picture) => isSameDrawing(boldest, picture));
}

function movedBesidesCamera(moment: [Glimpse, Glimpse]): number {
  const [before, after] = [halved(moment[0]), halved(moment[1])];
  return movedShare(before, after, cameraShift(before, after), GRAIN.footage);
}
