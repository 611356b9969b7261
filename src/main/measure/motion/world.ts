import { minus, type Point, plus } from '../../../common/geometry.ts';
import type { Motion } from './types.ts';

/** Where a point is on each frame with the camera taken out, or undefined where it is hidden. */
export function worldPath({ poses, camera }: Motion, name: string): (Point | undefined)[] {
  return poses.map((pose, frame) => pose[name] && minus(pose[name], camera.path[frame] ?? [0, 0]));
}

/** Where a place in the world is on the screen at one frame. */
export function onScreen({ camera }: Motion, place: Point, frame: number): Point {
  return plus(place, camera.path[frame] ?? [0, 0]);
}

/** "hooves.0" is "hoof 1" to an animator. */
export function spokenName(point: string): string {
  const [, group = point, index] = /^(.+)\.(\d+)$/.exec(point) ?? [];
  const singular = { hooves: 'hoof', feet: 'foot' }[group] ?? group.replace(/s$/, '');
  return index === undefined ? `the ${point.replaceAll('_', ' ')}` : `${singular} ${Number(index) + 1}`;
}
