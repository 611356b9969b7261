// A take's drawings and their holds, and new takes that change only those.
import { drawingsOf, type HeldDrawing, timingOf } from '../../../common/drawings.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import { Refusal } from '../../../common/refusal.ts';
import { sum } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { checkFrames, retimed } from '../../media/index.ts';
import { holdsOf, retimedPoints } from '../../vision/index.ts';
import type { Lot } from '../lot.ts';
import { adoptTake } from '../public/adopt.ts';
import { inheritSlide } from '../source/alignment.ts';
import { type AddedTake, addTake } from './add-take.ts';
import { openWithKeys, readAnnotations, readPoints, savePoints } from './annotations.ts';
import { readStoredTrack, type TrackKind } from './tracks.ts';

/** Adds a take that shows its parent's drawings with other holds. Poses, points, camera and slide go with them. */
export async function retimeTake(lot: Lot, request: Requests['retiming'], work?: Work): Promise<AddedTake> {
  const parent = (await adoptTake(lot, request.parent, work)).record;
  const open = await openWithKeys(lot, parent.name, work);
  const { clip } = open;
  checkTiming(request.timing, clip.frames);
  const points = await retimedPoints(await readPoints(lot, open), clip, request.timing, work);
  const retimedTrack = async (kind: TrackKind): Promise<unknown[] | undefined> => {
    const rows = await readStoredTrack(lot, { name: parent.name, record: parent }, kind);
    return rows ? request.timing.map((frame) => rows[frame]) : undefined;
  };
  const added = await addTake(
    lot,
    {
      ...request,
      action: 'retime',
      media: clip.media.files[0] as string,
      fps: clip.fps,
      cycle: parent.cycle,
      keys: retimed(clip, request.timing).keys,
      timing: request.timing.map((frame) => parent.timing?.[frame] ?? frame),
      poses: await retimedTrack('poses'),
      camera: await retimedTrack('camera'),
    },
    work,
  );
  const { points: own } = await readAnnotations(lot, added.take.name);
  if (!own && points.marks.length > 0) await savePoints(lot, added.take.name, points);
  await inheritSlide(lot, parent.name, added.take);
  return added;
}

/** Found in the take itself, since a strip shows it slid, cut or at another rate. */
export async function findDrawings(lot: Lot, take: string, work?: Work): Promise<HeldDrawing[]> {
  const { clip } = await openWithKeys(lot, take, work);
  const starts = (await holdsOf(clip, work)).map(({ frame }) => frame);
  return drawingsOf(starts, clip.frames);
}

/** The timing that gives a take's drawings these holds: one for them all, or one each. */
export async function timingForHolds(
  lot: Lot,
  take: string,
  holds: number[],
  work?: Work,
): Promise<number[]> {
  const drawings = await findDrawings(lot, take, work);
  if (holds.length !== 1 && holds.length !== drawings.length) {
    throw new Refusal(
      `"${take}" has ${counted(drawings.length, 'drawing')}, held for ${drawings.map(({ hold }) => hold)}. ` +
        `Give one hold for them all or one for each, not ${holds.length}.`,
    );
  }
  if (holds.some((hold) => hold < 0) || sum(holds) === 0)
    throw new Refusal('A hold is a number of frames, or 0 to drop the drawing. Keep one drawing at least.');
  const held = drawings.map((drawing, index) => ({
    ...drawing,
    hold: holds[index % holds.length] as number,
  }));
  checkFrames('The new timing', sum(held.map(({ hold }) => hold)));
  return timingOf(held);
}

export function checkTiming(timing: number[], frames: number): void {
  if (timing.length > 0 && timing.every((frame, at) => frame < frames && frame >= (timing[at - 1] ?? 0)))
    return;
  throw new Refusal(`A timing lists one or more of the take's ${frames} frames, in order.`);
}
