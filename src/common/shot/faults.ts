import type { Shot } from '../formats/shot.ts';
import { counted } from '../words.ts';
import { CAST_PLANE } from './paint.ts';

/** What a schema cannot check, and would otherwise be painted wrongly without a word. Null if all is well. */
export function shotFault({ cast, planes, camera, objects = [] }: Shot): string | null {
  const frames = cast.frames.length;
  const planeIds = new Set(planes.map(({ id }) => id));
  if (!planeIds.has(CAST_PLANE)) return `it has no plane "${CAST_PLANE}" for the cast to be drawn on`;
  const astray = objects.find(({ plane }) => !planeIds.has(plane));
  if (astray) return `an object is on the plane "${astray.plane}", which is not among its planes`;
  if (camera && camera.length < frames) {
    return `its camera has ${counted(camera.length, 'position')} for ${counted(frames, 'frame')}`;
  }
  const beyond = cast.keys?.find((key) => key >= frames);
  return beyond === undefined ? null : `frame ${beyond} is a key, but the last frame is ${frames - 1}`;
}
