// M6: the head moves in arcs.
import type { Bar } from '../../../common/formats/measurements.ts';
import { distance, minus, neighbours, type Point, scaled } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/tests.ts';
import { highest, mean, median } from '../../../common/statistics.ts';
import { atScale, type Finding, judged, meets, notRun } from '../finding.ts';
import { onScreen, worldPath } from '../motion/world.ts';
import type { Specimen } from '../specimen.ts';

interface Stop {
  frame: number;
  place: Point;
}

/** One jerk of this many times the bar is a pop, however smooth the rest. */
const POP = 5;
/** How many drawings of the arc are drawn on each side of the worst. */
const SHOWN = 12;

export default function headArc({ take, motion }: Specimen<'motion'>, stated: Bar): Finding {
  if (motion.rig.head === null) return notRun('No point is known to be the head. Mark it.', 'points');
  const bar = atScale(stated, take.scale);
  const path = worldPath(motion, motion.rig.head);
  // Frame by frame, a take on twos stops and starts all the time. Its arc runs through its drawings.
  const stops = motion.drawn.flatMap((frame) => (path[frame] ? { frame, place: path[frame] } : []));
  const jerks = stops.slice(3).map((_, first) => jerkOf(stops.slice(first, first + 4)));
  const first = highest(jerks.keys(), (index) => jerks[index] as number);
  if (first === undefined) return notRun('An arc needs the head on at least four different drawings.');

  const value = mean(jerks);
  const peak = jerks[first] as number;
  const worst = highest([first + 1, first + 2], (index) => offTrend(stops, index)) as number;
  const { frame, place } = stops[worst] as Stop;
  const where = `frame ${take.firstNumber + frame}`;
  const arc = stops
    .slice(Math.max(0, worst - SHOWN), worst + SHOWN + 1)
    .map((stop) => onScreen(motion, stop.place, frame));
  const hidesPop = meets(value, bar) && peak > POP * bar.max;
  return {
    ...judged(value, bar),
    summary: `The head's path jerks by ${figure(value)} px on average, and most at ${where}, by ${figure(peak)} px.`,
    warnings: [
      ...(hidesPop ? [`The average passes, but the head pops at ${where}.`] : []),
      ...motion.warnings,
    ],
    worst_frame: frame,
    details: { drawings: stops.length, max: peak, point: motion.rig.head },
    plot: {
      label: "Jerk of the head's path, px",
      bar,
      points: jerks.map((jerk, index) => [stops[index + 2]?.frame ?? 0, jerk]),
    },
    overlay: [
      {
        label: "The head's arc, with a tick for each drawing",
        tone: 'take',
        shape: 'ticks',
        frame,
        strokes: [arc],
      },
      {
        label: 'Its sharpest jerk',
        tone: 'fault',
        shape: 'dots',
        frame,
        strokes: [[onScreen(motion, place, frame)]],
      },
    ],
  };
}

/** The third difference of four stops. It is divided by time, so that going from ones to twos is no jerk. */
function jerkOf(stops: Stop[]): number {
  const divided = (some: Stop[]): Point => {
    const [start, end] = [some[0] as Stop, some.at(-1) as Stop];
    if (start === end) return start.place;
    return scaled(minus(divided(some.slice(1)), divided(some.slice(0, -1))), 1 / (end.frame - start.frame));
  };
  const step = Math.min(...neighbours(stops).map(([a, b]) => b.frame - a.frame));
  return 6 * step ** 3 * distance(divided(stops));
}

/** A jerk lies between two drawings. The one to blame is farther from where its neighbours lead. */
function offTrend(stops: Stop[], index: number): number {
  const { frame, place } = stops[index] as Stop;
  const near = stops.slice(Math.max(0, index - 3), index + 4);
  const along = (axis: 0 | 1): number => {
    const speed = median(
      neighbours(near).map(([a, b]) => (b.place[axis] - a.place[axis]) / (b.frame - a.frame)),
    );
    return median(near.map((stop) => stop.place[axis] + speed * (frame - stop.frame)));
  };
  return distance(place, [along(0), along(1)]);
}
