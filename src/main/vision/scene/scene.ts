// A take as its character, scenery and camera, and which drawing is shown when.
import type { Shot } from '../../../common/formats/shot.ts';
import type { Drawing, Point } from '../../../common/geometry.ts';
import type { Trace } from '../trace/trace.ts';

/** One distinct drawing, on screen. */
export interface Cel {
  character: Drawing;
  /** Null in a vector take and a painted one, which are not traced. */
  trace: Omit<Trace, 'strokes'> | null;
}

export interface Camera {
  /** For each frame, how far still scenery has moved on screen since frame 0. World = screen − camera. */
  path: Point[];
  origin: 'given' | 'estimated' | 'footage' | 'assumed_still';
}

/** Scenery with a timing of its own: an object of a vector take, or all that was traced in a raster take. */
export interface Scenery {
  name: string;
  drawings: Drawing[];
  /** For each frame, which of them it shows. */
  exposure: number[];
  /** The paths along which its lines are meant to move from drawing to drawing. Each has a point a frame. */
  planes: Point[][];
  /** The share of the camera's path that is added to a drawing to put it on screen. */
  parallax: number;
}

export interface Scene {
  cels: Cel[];
  /** For each frame, which cel it shows. */
  exposure: number[];
  /** The take's keys or, where none is marked, each frame on which the cel changes. Never empty. */
  keys: number[];
  camera: Camera;
  /** Empty where the take has none. */
  scenery: Scenery[];
  /** The take is paint or rough pencil, so the character's strokes are the edge of its silhouette. */
  isPainted?: true;
  /** That edge was followed from a click, so it is a pixel or two out. */
  isFollowed?: true;
}

export interface ShownShot extends Shot {
  /** For each frame of the take, which may be retimed, the shot's own frame. */
  shown: number[];
}

/** Which drawing is shown when. */
export function celOn({ cels, exposure }: Scene, frame: number): Cel {
  return cels[exposure[frame] as number] as Cel;
}

/** Each different item once, and for each of the items which of those it is. */
export function distinct<T>(items: T[]): { kinds: T[]; exposure: number[] } {
  const places = new Map<string, number>();
  const kinds: T[] = [];
  const exposure = items.map((item) => {
    const text = JSON.stringify(item);
    if (!places.has(text)) places.set(text, kinds.push(item) - 1);
    return places.get(text) as number;
  });
  return { kinds, exposure };
}

/** The frames that do not hold the drawing before. */
export function changes(exposure: number[]): number[] {
  return [...exposure.keys()].filter((frame) => exposure[frame] !== exposure[frame - 1]);
}

export function sceneKeys(marked: number[], exposure: number[]): number[] {
  return marked.length > 0 ? marked : changes(exposure);
}
