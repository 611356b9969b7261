// What there is to show of a take's points, hold by hold.
import type { Mark, Marking, RigPoint } from '../../../common/formats/marks.ts';
import { distance, type Point } from '../../../common/geometry.ts';
import { type Hold, holdOnFrames, pinsOnHolds, ROUNDING } from '../../../common/measure/points.ts';
import type { OpenMarking } from './useMarking.ts';

export type Standing = 'marked' | 'tracked' | 'doubtful' | 'hidden' | 'unmarked';

export interface ShownPoint extends RigPoint {
  at: Point | null;
  standing: Standing;
}

export interface Board {
  /** The first frame of the hold that a frame is in. Marks are made there. */
  startOf: (frame: number) => number;
  pointsOn: (frame: number) => ShownPoint[];
  /** A mark that comes from another hold of the same drawing is not its own. */
  hasOwnMark: (frame: number, point: string) => boolean;
  firstUnmarked: (frame: number) => string | undefined;
  /** The doubtful points of each hold that has any, by its first frame, in order. */
  doubts: Map<number, string[]>;
  /** With these points marked anew on a frame's hold. A place that is undefined removes the mark. */
  marked: (frame: number, places: [point: string, at: Mark['at'] | undefined][]) => Marking;
}

export function boardOf({ holds, frames, marking, tracked }: OpenMarking): Board {
  const { rig, marks } = marking;
  const holdOn = holdOnFrames(holds, frames);
  const pins = pinsOnHolds(marks, holds, frames);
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
      const isReplaced = (mark: Mark): boolean =>
        startOf(mark.frame) === start && places.some(([point]) => point === mark.point);
      const isUnmoved = places.every(([point, at]) => {
        const shown = pointsOn(frame).find(({ name }) => name === point);
        return at && shown?.at
          ? distance(at, shown.at) <= ROUNDING
          : at === null && shown?.standing === 'hidden';
      });
      const made = places.flatMap(([point, at]): Mark[] => {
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

function standingOf({ at, unchecked }: Mark): Standing {
  if (!at) return 'hidden';
  return unchecked ? 'doubtful' : 'marked';
}
