// masks.json: the subject's polygons on each frame of the footage, by its number from 0 or in a list.
import type { Drawing } from '../../../common/geometry.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import { parseJson } from '../../system/json.ts';
import { forgivingChecker } from '../../system/schema.ts';
import { requirePixels } from '../pixels.ts';

const POINT = { type: 'array', items: { type: 'number' }, minItems: 2, maxItems: 2 };
const checkPolygons = forgivingChecker<Drawing>({ type: 'array', items: { type: 'array', items: POINT } });

/** One list for each of the footage's frames, which is empty where the file has none. */
export function parsePolygons(bytes: Uint8Array, path: string, frames: number): Drawing[] {
  const file = parseJson(bytes, path, (value) => value);
  const polygons = Array.from({ length: frames }, (): Drawing => []);
  for (const [key, value] of Object.entries(file instanceof Object ? file : {})) {
    if (!/^\s*\d+\s*$/.test(key)) {
      throw new Refusal(
        `${path} has "${key}" where a frame number should be. Give masks as {"0": [[[x, y], …]], "1": …}.`,
      );
    }
    const frame = Number(key);
    if (frame >= frames) {
      throw new Refusal(
        `${path} has a mask for frame ${frame}, but the footage has ${counted(frames, 'frame')}. Number them from 0.`,
      );
    }
    polygons[frame] = checkPolygons(value ?? [], `${path}, in the polygons of frame ${frame}`);
  }
  requirePixels(polygons.flat(2), path);
  if (polygons.some((frame) => frame.some((corners) => corners.length > 2))) return polygons;
  throw new Refusal(`${path} holds no polygon of three corners or more. Export the masks again.`);
}
