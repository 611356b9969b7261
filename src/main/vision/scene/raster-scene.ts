// A raster take is traced, and its character, scenery and camera are then told apart.
import { boxOf, type Point } from '../../../common/geometry.ts';
import { median } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, cachedJson } from '../../media/index.ts';
import { runInWorker } from '../../system/index.ts';
import { scaleOf } from '../scale.ts';
import type { Trace } from '../trace/trace.ts';
import { traceClip } from '../trace/trace-clip.ts';
import { estimatePan, groundSpeed, type Pan, SHORTEST_PAN } from './camera/estimate-pan.ts';
import { atSpeed, extentOf, fromFirst, stillPath } from './camera/pan.ts';
import { type Camera, type Cel, type Scene, sceneKeys } from './scene.ts';
import type { Exposed, Split } from './split/split.worker.ts';

/** Raise this when the same strokes would be split otherwise. */
const VERSION = 2;
/** A long take is split a run of drawings at a time, since a pan leaves its first scenery behind. */
const LONGEST_RUN = 96;

export async function rasterScene(clip: Clip, given: Point[] | null, work: Work): Promise<Scene> {
  const { traces, exposure } = await traceClip(clip, work);
  const pan = given || traces.length < 3 ? null : await estimatePan(clip, work);
  const path = fromFirst(given ?? pan?.path ?? stillPath(clip.frames));
  const firstFrames = new Map([...exposure.entries()].map(([frame, cel]) => [cel, frame] as const).reverse());
  // A retimed take may leave some drawings out.
  const shown = [...firstFrames].sort((a, b) => a[1] - b[1]);
  const exposed = shown.map(([cel, frame]) => ({
    strokes: traces[cel]?.strokes ?? [],
    camera: path[frame] as Point,
  }));
  const { drawings, speeds } = await splitAll(exposed, clip, work);
  const places = new Map(shown.map(([cel], place) => [cel, place]));
  const renumbered = exposure.map((cel) => places.get(cel) as number);
  const cels = shown.map(([cel], place): Cel => {
    const { strokes: _, ...trace } = traces[cel] as Trace;
    return { character: drawings[place]?.character ?? [], trace };
  });
  const scenery = {
    name: 'the scenery',
    drawings: drawings.map((drawing) => drawing.scenery),
    exposure: renumbered,
    planes: (speeds.length > 0 ? speeds : [0]).map((speed) => atSpeed(path, speed)),
    parallax: 0,
  };
  return {
    cels,
    exposure: renumbered,
    keys: sceneKeys(clip.keys, exposure),
    camera: given ? { path, origin: 'given' } : cameraOnGround(pan, cels, clip),
    scenery: scenery.drawings.some((drawing) => drawing.length > 0) ? [scenery] : [],
  };
}

async function splitAll(
  exposed: Exposed[],
  { width, height }: Clip,
  { signal, report }: Work,
): Promise<Split> {
  const length = Math.ceil(exposed.length / Math.ceil(exposed.length / LONGEST_RUN));
  const splits: Split[] = [];
  for (let start = 0; start < exposed.length; start += length) {
    report?.({ label: 'Telling the character from the scenery', done: start, total: exposed.length });
    const run = { drawings: exposed.slice(start, start + length), size: { width, height } };
    const find = (): Promise<Split> => runInWorker('split', run, signal);
    splits.push(await cachedJson(['split', VERSION, run], find, signal));
  }
  return {
    drawings: splits.flatMap(({ drawings }) => drawings),
    speeds: [...new Set(splits.flatMap(({ speeds }) => speeds))],
  };
}

/** Clouds may drift over ground that stays where it is. */
function cameraOnGround(pan: Pan | null, cels: Cel[], clip: Clip): Camera {
  const soles = cels.flatMap(({ character }) => (character.length > 0 ? boxOf(character.flat()).bottom : []));
  const path =
    pan && atSpeed(fromFirst(pan.path), groundSpeed(pan, soles.length > 0 ? median(soles) : clip.height));
  if (path && extentOf(path) >= SHORTEST_PAN * scaleOf(clip)) return { path, origin: 'estimated' };
  return { path: stillPath(clip.frames), origin: 'assumed_still' };
}
