// Which frames of a take show the same drawing, and carrying points to another take's drawings.

import type { FigurePoints, PointPosition } from '../../../common/formats/marks.ts';
import { type Hold, holdOnFrames } from '../../../common/measure/index.ts';
import { lowest } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import {
  byteLength,
  type Clip,
  cachedJson,
  decodedPictures,
  differsVisibly,
  picturesOnFrames,
} from '../../media/index.ts';
import { sha256 } from '../../system/index.ts';
import { standardSize } from '../scale.ts';

export async function holdsOf(clip: Clip, work: Work = {}): Promise<Hold[]> {
  const recipe = ['drawings', clip.digest, clip.starts.length];
  const drawings = await cachedJson(recipe, () => findDrawings(clip, work), work.signal);
  const holds: Hold[] = [];
  for (const [frame, picture] of picturesOnFrames(clip).entries()) {
    const drawing = drawings[picture] as string;
    if (drawing !== holds.at(-1)?.drawing) holds.push({ frame, drawing });
  }
  return holds;
}

async function findDrawings(clip: Clip, { signal, report }: Work): Promise<string[]> {
  const look = standardSize(clip);
  const total = clip.starts.length;
  const bytes = byteLength(look);
  const cut = { clip, look, pictures: { start: 0, end: total } };
  const held = Buffer.alloc(bytes);
  const drawings: string[] = [];
  for await (const picture of decodedPictures(cut, 'yuv420p', bytes, signal)) {
    const last = drawings.at(-1);
    const isHeld = last !== undefined && clip.coding.isNoisy && !differsVisibly(held, picture, look);
    drawings.push(isHeld ? last : sha256(picture).slice(0, 16));
    if (!isHeld) picture.copy(held);
    report?.({ label: 'Finding the drawings', done: drawings.length, total });
  }
  return drawings;
}

/** `timing` gives the clip's frame for each new frame. The marks of a drawing that it drops go with it. */
export async function retimedPoints(
  marking: FigurePoints,
  clip: Clip,
  timing: number[],
  work?: Work,
): Promise<FigurePoints> {
  if (marking.marks.length === 0) return marking;
  const holdOn = holdOnFrames(await holdsOf(clip, work), clip.frames);
  const landings = new Map(timing.map((own, frame) => [holdOn[own], frame] as const).reverse());
  const marks = marking.marks.flatMap((mark) => {
    const frame = landings.get(holdOn[mark.frame]);
    return frame === undefined ? [] : { ...mark, frame };
  });
  return { ...marking, marks };
}

/**
 * A mark goes to the nearest hold of its own drawing. If that was redrawn, it stays on its frame, unchecked:
 * taken on trust, it would hide the very change that the new take was made for.
 */
export async function inheritedPoints(
  marking: FigurePoints,
  from: Clip,
  to: Clip,
  work?: Work,
): Promise<FigurePoints> {
  const [old, holds] = [await holdsOf(from, work), await holdsOf(to, work)];
  const [oldHoldOn, holdOn] = [holdOnFrames(old, from.frames), holdOnFrames(holds, to.frames)];
  const byDrawing = Map.groupBy(holds, ({ drawing }) => drawing);
  const moved = marking.marks.flatMap((mark): PointPosition[] => {
    const { frame: start, drawing } = old[oldHoldOn[mark.frame] as number] as Hold;
    const same = lowest(byDrawing.get(drawing) ?? [], ({ frame }) => Math.abs(frame - start));
    const at: PointPosition['at'] = mark.at && [
      fitted(mark.at[0], from.width, to.width),
      fitted(mark.at[1], from.height, to.height),
    ];
    if (same) return [{ ...mark, at, frame: same.frame }];
    return mark.frame < to.frames ? [{ ...mark, at, unchecked: true }] : [];
  });
  const surestLast = moved.toSorted((a, b) => Number(!a.unchecked) - Number(!b.unchecked));
  const single = new Map(surestLast.map((mark) => [`${holdOn[mark.frame]} ${mark.point}`, mark]));
  return { ...marking, marks: [...single.values()] };
}

function fitted(place: number, from: number, to: number): number {
  return Math.round((100 * place * to) / from) / 100;
}
