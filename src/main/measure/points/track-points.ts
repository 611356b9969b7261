import { between } from '../../../common/geometry.ts';
import { rigOf, type TrackedPoints } from '../../../common/points.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { readMarks } from '../../lots/marks.ts';
import type { OpenTake } from '../../lots/shelf.ts';
import { pictureOnFrame } from '../../media/schedule.ts';

/** Where the marked points are on every frame of a take. Null when none is marked. */
export async function trackPoints(lot: Lot, take: OpenTake, work: Work = {}): Promise<TrackedPoints | null> {
  const { points } = await readMarks(lot, take.name);
  if (!points?.marks.some(({ at }) => at)) return null;
  work.signal?.throwIfAborted();
  const { starts, frames } = take.clip;
  const marks = points.marks.toSorted((a, b) => a.frame - b.frame);
  const poses = Array.from({ length: frames }, (_, shown) => {
    const frame = starts[pictureOnFrame(starts, shown)] as number;
    const places = points.rig.flatMap(({ name }) => {
      const own = marks.filter(({ point }) => point === name);
      const before = own.findLast((mark) => mark.frame <= frame) ?? own[0];
      const after = own.find((mark) => mark.frame > frame) ?? before;
      if (!before?.at) return [];
      if (!after?.at || after === before) return [[name, before.at]];
      return [[name, between(before.at, after.at, (frame - before.frame) / (after.frame - before.frame))]];
    });
    return Object.fromEntries(places);
  });
  return { rig: rigOf(points), poses, marked: [...new Set(marks.map(({ frame }) => frame))], doubtful: [] };
}
