import type { Requests } from '../../../common/formats/requests.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { retimedMarking } from '../../measure/points/carry.ts';
import { retimed } from '../../media/index.ts';
import { readJson } from '../../system/json.ts';
import { adoptTake } from '../adopt.ts';
import { type Lot, lotFile } from '../lot.ts';
import { alignLot, readAlignment, slideOf } from '../source/alignment.ts';
import { type AddedTake, addTake } from './add-take.ts';
import { markPoints, openMarked, readMarks, readPoints } from './marks.ts';
import { TAKES } from './takes.ts';
import type { TrackKind } from './tracks.ts';

/** Adds a take that shows its parent's drawings with other holds. Poses, points, camera and slide go with them. */
export async function retimeTake(lot: Lot, request: Requests['retiming'], work?: Work): Promise<AddedTake> {
  const parent = (await adoptTake(lot, request.parent, work)).record;
  const open = await openMarked(lot, parent.name, work);
  const { clip } = open;
  checkTiming(request.timing, clip.frames);
  const points = await retimedMarking(await readPoints(lot, open), clip, request.timing, work);
  const retimedTrack = async (kind: TrackKind): Promise<unknown[] | undefined> => {
    if (!parent[kind]) return undefined;
    const path = await lotFile(lot, `${TAKES}/${parent.name}/${parent[kind].name}`);
    const rows = await readJson(path, (value) => value as unknown[]);
    return request.timing.map((frame) => rows[frame]);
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
  const { points: own } = await readMarks(lot, added.take.name);
  if (!own && points.marks.length > 0) await markPoints(lot, added.take.name, points);
  const slide = slideOf(await readAlignment(lot), parent.name);
  if (slide !== 0 && -slide < request.timing.length) {
    await alignLot(lot, { slides: [{ take: added.take.name, frames: slide }] });
  }
  return added;
}

export function checkTiming(timing: number[], frames: number): void {
  if (timing.length > 0 && timing.every((frame, at) => frame < frames && frame >= (timing[at - 1] ?? 0)))
    return;
  throw new Refusal(`A timing lists one or more of the take's ${frames} frames, in order.`);
}
