// A raster take is read by its lines where they draw the character, and otherwise by its silhouette's edge.
import { type Drawing, type Point, samplesOf, scaled } from '../../../common/geometry.ts';
import { mean } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import type { Clip } from '../../media/index.ts';
import { type Figures, findFigures, heldFigures, mediumOf } from '../figure/find-figures.ts';
import { grown } from '../masks/blobs.ts';
import { type Matte, outlineOf } from '../masks/silhouette.ts';
import { spread } from '../sampling.ts';
import { scaleOf } from '../scale.ts';
import { isNotLineArt } from '../trace/line-art.ts';
import { traceClip } from '../trace/trace-clip.ts';
import { fromFirst, stillPath } from './camera/pan.ts';
import { rasterScene } from './raster-scene.ts';
import { type Scene, sceneKeys } from './scene.ts';

/** Lines draw the character if this share of its edge is within so many pixels of one. */
const OUTLINED = { share: 0.7, within: 4 };
const FRAMES_COMPARED = 5;

/** Null where the character cannot be told from its background. */
export async function takeScene(clip: Clip, camera: Point[] | null, work: Work): Promise<Scene | null> {
  if (await isLineArt(clip, work)) return rasterScene(clip, camera, work);
  const figures = await findFigures(clip, work);
  if (figures && (await mediumOf(clip, work)) === 'paint') return edgeScene(figures, clip, camera);
  const lines = await linesOf(clip, work);
  if (figures && !(lines && isOutlined(figures, lines, scaleOf(clip))))
    return edgeScene(figures, clip, camera);
  return lines && rasterScene(clip, camera, work);
}

/** `matte` is the character, as it was followed from a click. */
export async function followedScene(
  clip: Clip,
  matte: Matte,
  camera: Point[] | null,
  work: Work,
): Promise<Scene> {
  return { ...edgeScene(await heldFigures(clip, matte, work), clip, camera), isFollowed: true };
}

/** Thin dark lines on plain paper, and nothing else. */
export async function isLineArt(clip: Clip, work: Work): Promise<boolean> {
  const lines = (await mediumOf(clip, work)) === 'lines' ? await linesOf(clip, work) : null;
  return lines?.some((strokes) => strokes.length > 0) ?? false;
}

/** Each frame's, or null where the tracer will not have them. */
async function linesOf(clip: Clip, work: Work): Promise<Drawing[] | null> {
  const traced = await traceClip(clip, work).catch((error: unknown) =>
    isNotLineArt(error) ? null : Promise.reject(error),
  );
  return traced?.exposure.map((drawing) => traced.traces[drawing]?.strokes ?? []) ?? null;
}

function edgeScene(figures: Figures, clip: Clip, camera: Point[] | null): Scene {
  const { silhouettes, exposure } = figures;
  const enlarged = (point: Point): Point => scaled(point, scaleOf(clip));
  return {
    cels: silhouettes.map((silhouette) => ({
      character: outlineOf(silhouette, figures).map((stroke) => stroke.map(enlarged)),
      trace: null,
    })),
    exposure,
    keys: sceneKeys(clip.keys, exposure),
    camera: camera
      ? { path: fromFirst(camera), origin: 'given' }
      : { path: stillPath(clip.frames), origin: 'assumed_still' },
    scenery: [],
    isPainted: true,
  };
}

/** `lines` are each frame's. */
function isOutlined(figures: Figures, lines: Drawing[], scale: number): boolean {
  const { width, height, silhouettes, exposure } = figures;
  const placeOf = ([x, y]: Point): number => Math.max(0, Math.floor(y)) * width + Math.max(0, Math.floor(x));
  const drawn = [...exposure.keys()].filter((frame) => silhouettes[exposure[frame] as number]?.length);
  const isNearInk = spread(drawn, FRAMES_COMPARED).flatMap((frame) => {
    const ink = new Uint8Array(width * height);
    for (const point of (lines[frame] ?? []).flatMap((stroke) => samplesOf(stroke, scale)))
      ink[placeOf(scaled(point, 1 / scale))] = 1;
    const near = grown(ink, figures, OUTLINED.within);
    return outlineOf(silhouettes[exposure[frame] as number] ?? [], figures)
      .flatMap((stroke) => samplesOf(stroke))
      .map((point) => near[placeOf(point)] ?? 0);
  });
  return mean(isNearInk) >= OUTLINED.share;
}
