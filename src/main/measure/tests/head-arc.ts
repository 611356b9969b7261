// M6: the head moves in arcs.
import { isDeepStrictEqual } from 'node:util';
import type { Bar } from '../../../common/formats/measurements.ts';
import { distance, minus, neighbours, type Point, scaled } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { highest, mean, median } from '../../../common/statistics.ts';
import type { TakeFacts } from '../../vision/index.ts';
import { atScale, type Finding, judged, meets, notRun } from '../finding.ts';
import { plotted } from '../mask-comparison.ts';
import { inWorld, type Motion, screenPath } from '../motion/world.ts';
import type { Specimen } from '../specimen.ts';

type HeadMotion = Pick<Motion, 'poses' | 'camera' | 'drawn' | 'warnings'> & {
  rig: Pick<Motion['rig'], 'head'>;
};

interface Stop {
  frame: number;
  place: Point;
}

/** One jerk of this many times the bar is a pop, however smooth the rest. */
export const POP = 5;
/** How many drawings of the arc are drawn on each side of the worst. */
const SHOWN = 12;

export function headArc({ take, motion }: Specimen & { motion: HeadMotion }, stated: Bar): Finding {
  if (motion.rig.head === null) return notRun('No point is known to be the head. Mark it.', 'points');
  const bar = atScale(stated, take.scale);
  const own = (frame: number): number => (frame + take.frames) % take.frames;
  const stops = stopsOf(motion, motion.rig.head, take);
  const jerks = stops.slice(3).map((_, first) => ({
    size: jerkOf(stops.slice(first, first + 4)),
    blamed: highest([first + 1, first + 2], (index) => offTrend(stops, index)) as number,
  }));
  const drawings = new Set(stops.map(({ frame }) => own(frame))).size;
  // A cycle's stops run on at both ends, so that each jerk has its neighbours. Each is counted once.
  const once = jerks.filter((_, first) => own(stops[first + 1]?.frame ?? 0) === stops[first + 1]?.frame);
  if (drawings < 4) return notRun('An arc needs the head on at least four different drawings.');

  const frameOf = ({ blamed }: (typeof jerks)[number]): number => own((stops[blamed] as Stop).frame);
  const value = mean(once.map(({ size }) => size));
  const sharpest = highest(once, ({ size }) => size) as (typeof jerks)[number];
  const { size: peak, blamed: worst } = sharpest;
  const frame = frameOf(sharpest);
  const shown = (stop: Stop): Point => screenPath(motion, stop.place, (stops[worst] as Stop).frame);
  const where = `frame ${take.firstNumber + frame}`;
  const arc = stops.slice(Math.max(0, worst - SHOWN), worst + SHOWN + 1).map(shown);
  const hidesPop = meets(value, bar) && peak > POP * bar.max;
  const pop = hidesPop ? ` That is a pop: no jerk may be over ${figure(POP * bar.max)} px.` : '';
  return {
    ...judged(value, bar, !hidesPop),
    summary: `The head's path jerks by ${figure(value)} px on average, and most at ${where}, by ${figure(peak)} px.${pop}`,
    warnings: motion.warnings,
    worst_frame: frame,
    details: { basis: motion.rig.head, drawings, max: peak, point: motion.rig.head },
    plot: {
      label: "Jerk of the head's path, px",
      bar,
      points: plotted(
        once.map((jerk) => [frameOf(jerk), jerk.size]),
        Math.max,
      ),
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
        strokes: [[shown(stops[worst] as Stop)]],
      },
    ],
  };
}

/** Frame by frame, a take on twos stops and starts all the time. Its arc runs through its drawings. */
function stopsOf(motion: HeadMotion, head: string, { isCycle, frames }: TakeFacts): Stop[] {
  const { drawn, poses } = motion;
  // A drawing that is held over the join is one drawing.
  const lap = isCycle && isDeepStrictEqual(poses[0], poses.at(-1)) ? drawn.slice(1) : drawn;
  const shown = isCycle ? [-frames, 0, frames].flatMap((start) => lap.map((frame) => start + frame)) : lap;
  return shown.flatMap((frame) => {
    const place = inWorld(motion, head, frame);
    return place ? { frame, place } : [];
  });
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
