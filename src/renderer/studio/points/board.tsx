// What there is to show of a take's points, hold by hold.

import type { ReactElement } from 'react';
import type { FigurePoints, PointPosition, RigPoint } from '../../../common/formats/marks.ts';
import { distance, type Point } from '../../../common/geometry.ts';
import { type Hold, holdOnFrames, pointsOnHolds, ROUNDING } from '../../../common/measure/index.ts';
import type { OpenPoints } from './usePointsFile.ts';

type PointState = 'marked' | 'tracked' | 'doubtful' | 'hidden' | 'unmarked';

interface ShownPoint extends RigPoint {
  at: Point | null;
  standing: PointState;
}

export interface PointsBoard {
  /** The first frame of the hold that a frame is in. Marks are made there. */
  startOf: (frame: number) => number;
  pointsOn: (frame: number) => ShownPoint[];
  /** A mark that comes from another hold of the same drawing is not its own. */
  hasOwnMark: (frame: number, point: string) => boolean;
  firstUnmarked: (frame: number) => string | undefined;
  /** The doubtful points of each hold that has any, by its first frame, in order. */
  doubts: Map<number, string[]>;
  /** With these points marked anew on a frame's hold. A place that is undefined removes the mark. */
  marked: (frame: number, places: [point: string, at: PointPosition['at'] | undefined][]) => FigurePoints;
}

/** Each is about 12 pixels across, round its origin. */
const SHAPES: Record<PointState, string> = {
  marked: 'M0-6 6 0 0 6-6 0Z',
  tracked: 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  doubtful: 'M0-8 7.5 5h-15Z',
  hidden: 'M-4-4 4 4M4-4-4 4',
  unmarked: 'M-4 0h8',
};

export function boardOf({ holds, frames, points, tracked }: OpenPoints): PointsBoard {
  const { rig, marks } = points;
  const holdOn = holdOnFrames(holds, frames);
  const pins = pointsOnHolds(marks, holds, frames);
  const flagged = new Set(tracked?.doubtful.map(({ frame, point }) => `${frame} ${point}`));
  const startOf = (frame: number): number => (holds[holdOn[frame] ?? 0] as Hold).frame;
  const own = Map.groupBy(marks, ({ frame }) => startOf(frame));
  const hasOwnMark = (frame: number, name: string): boolean =>
    own.get(startOf(frame))?.some(({ point }) => point === name) ?? false;

  const pointsOn = (frame: number): ShownPoint[] =>
    rig.map((point) => {
      const pin = pins[holdOn[frame] ?? 0]?.get(point.name);
      if (pin) return { ...point, at: pin.at, standing: standingOf(pin) };
      const at = (marks.length > 0 && tracked?.poses[frame]?.[point.name]) || null;
      const isDoubtful = flagged.has(`${startOf(frame)} ${point.name}`);
      return { ...point, at, standing: !at ? 'unmarked' : isDoubtful ? 'doubtful' : 'tracked' };
    });
  const doubts = holds.flatMap(({ frame }) => {
    const names = pointsOn(frame).flatMap(({ name, standing }) => (standing === 'doubtful' ? name : []));
    return names.length > 0 ? [[frame, names] as const] : [];
  });
  return {
    startOf,
    pointsOn,
    doubts: new Map(doubts),
    hasOwnMark,
    firstUnmarked: (frame) => rig.find(({ name }) => !hasOwnMark(frame, name))?.name,
    marked: (frame, places) => {
      const start = startOf(frame);
      const isReplaced = (mark: PointPosition): boolean =>
        startOf(mark.frame) === start && places.some(([point]) => point === mark.point);
      const isUnmoved = places.every(([point, at]) => {
        const shown = pointsOn(frame).find(({ name }) => name === point);
        return at && shown?.at
          ? distance(at, shown.at) <= ROUNDING
          : at === null && shown?.standing === 'hidden';
      });
      const made = places.flatMap(([point, at]): PointPosition[] => {
        const isPlaced = own.get(start)?.some((mark) => mark.point === point && !mark.confirmed);
        return at === undefined
          ? []
          : [{ frame: start, point, at, ...(at && !isPlaced && { confirmed: true }) }];
      });
      const all = [...marks.filter((mark) => !isReplaced(mark)), ...made];
      // After a correction the points are followed again, and then every mark is one to follow from.
      return { rig, marks: isUnmoved ? all : all.map(({ confirmed: _, ...mark }) => mark) };
    },
  };
}

function standingOf({ at, unchecked }: PointPosition): PointState {
  if (!at) return 'hidden';
  return unchecked ? 'doubtful' : 'marked';
}

/** A point's standing as a shape and a colour, edged so that it shows on ink and on paper. */
export function GlyphShape({ standing }: { standing: PointState }): ReactElement {
  return (
    <g className={`point-shape ${standing}`}>
      <path className="point-edge" d={SHAPES[standing]} />
      <path d={SHAPES[standing]} />
    </g>
  );
}

export function Glyph({ standing }: { standing: PointState }): ReactElement {
  return (
    <svg className="point-glyph" viewBox="-10 -10 20 20" aria-hidden>
      <GlyphShape standing={standing} />
    </svg>
  );
}
