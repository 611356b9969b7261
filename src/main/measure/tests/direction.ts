// G2: whether the take fits the footage far better when it is played backwards, or seen in a mirror.
import type { Bar } from '../../../common/formats/measurements.ts';
import type { Point } from '../../../common/geometry.ts';
import { highest, mean } from '../../../common/statistics.ts';
import {
  backwardCourse,
  type Contours,
  contoursOf,
  forwardCourse,
  likenessAnywhere,
  likenesses,
  mirrored,
  overlapping,
  scatter,
} from '../../vision/index.ts';
import { type Finding, judged, LOOSE, meets, notApplicable } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

const FOOTAGE_FRAMES = 64;
const FEWEST_FRAMES = 6;
/** Pictures that have nothing to do with each other fit less well than this. */
const FOLLOWS = 0.12;
/** A take passes if it fits this many times better than it would the wrong way. */
const CLEARLY = 1.15;
const POSES_TRIED = 8;
/** Footage that is not known to be matched needs stronger evidence. A ball's poses fit alike either way. */
const POSE_GAIN = { matched: 0.95, unknown: 1.25 };

/** Unrelated moves fit the subject's poses by half of this at most. */
const POSES_FOLLOW = 0.75;

const SUMMARIES = {
  forwards: 'The take runs the way that the footage does.',
  backwards: 'The take runs backwards: its drawings match the footage in the opposite order.',
  mirrored: 'The take goes the other way: it matches the footage only in a mirror.',
};

export function runsForwards({ glimpses }: Specimen<'glimpses'>, bar: Bar): Finding {
  if (glimpses.reference === 'loose') return LOOSE;
  const { forwards = 0, backwards = 0 } = glimpses.poses ?? {};
  // Poses show a reversed take wherever it is staged, as on the spot.
  if (backwards >= POSES_FOLLOW && !meets(forwards / backwards, bar))
    return {
      ...judged(forwards / backwards, bar),
      summary: SUMMARIES.backwards,
      details: { forwards, backwards },
    };
  const [take, footage] = overlapping(glimpses.take, scatter(glimpses.footage, FOOTAGE_FRAMES));
  if (Math.min(take.length, footage.length) < FEWEST_FRAMES)
    return notApplicable('There are too few frames to tell which way the take runs.');
  const [drawn, filmed] = [take.map(contoursOf), footage.map(contoursOf)];
  const inMirror = take.map(mirrored).map(contoursOf);
  const likeness = likenesses(drawn, filmed);
  const courses = {
    forwards: forwardCourse(likeness),
    backwards: backwardCourse(likeness),
    mirrored: forwardCourse(likenesses(inMirror, filmed)),
  };
  const wrong = highest(['backwards', 'mirrored'] as const, (way) => courses[way].fit) ?? 'backwards';
  const [right, other] = [courses.forwards.fit, courses[wrong].fit];
  const details = { forwards: right, backwards: courses.backwards.fit, mirrored: courses.mirrored.fit };
  const cannotTell = (summary: string): Finding => ({ ...notApplicable(summary), details });
  if (Math.max(right, other) < FOLLOWS)
    return cannotTell('The take does not follow the footage closely enough to tell which way it runs.');

  const verdict = judged(right / Math.max(other, FOLLOWS / 2), bar);
  if (verdict.status === 'pass' && verdict.value < CLEARLY)
    return cannotTell('The take fits the footage about as well either way, as a symmetric move does.');
  if (verdict.status === 'fail') {
    // Another camera can carry an honest take across the picture the other way, so its poses must agree.
    const { columns } = courses[wrong];
    const inOrder = columns.toSorted((a, b) => a - b);
    const asSlid = glimpses.opposite.map((at, row) =>
      at === undefined ? (inOrder[row] as number) : footage.findLastIndex(({ frame }) => frame <= at),
    );
    const gain =
      poseFit(wrong === 'mirrored' ? inMirror : drawn, filmed, columns) /
      Math.max(poseFit(drawn, filmed, inOrder), poseFit(drawn, filmed, asSlid));
    if (gain < POSE_GAIN.matched)
      return cannotTell(
        'The take crosses the picture the other way, but its poses do not. Its camera may differ.',
      );
    if (glimpses.reference !== 'matched' && (wrong === 'mirrored' || gain < POSE_GAIN.unknown)) {
      return cannotTell(
        'The take goes the other way, which may be its staging. To hold it to the footage, mark that as matched.',
      );
    }
  }
  const way = verdict.status === 'pass' ? 'forwards' : wrong;
  const points = courses[way].columns.map(
    (column, row): Point => [
      take[row]?.frame ?? 0,
      glimpses.filmed.firstNumber + (footage[column]?.frame ?? 0),
    ],
  );
  return {
    ...verdict,
    summary: SUMMARIES[way],
    details,
    plot: { label: "The footage's frame that each drawing is most like", bar: {}, points },
  };
}

/** How well the drawings fit those frames of the footage, wherever each is laid. */
function poseFit(drawn: Contours[], filmed: Contours[], columns: number[]): number {
  const fit = (row: number): number =>
    likenessAnywhere(drawn[row] as Contours, filmed[columns[row] as number] as Contours);
  return mean(scatter([...drawn.keys()], POSES_TRIED).map(fit));
}
