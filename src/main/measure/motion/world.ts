import { minus, type Point, plus, scaled } from '../../../common/geometry.ts';
import { lapOf } from '../scene/camera/paths.ts';
import type { Motion } from './types.ts';

/** The camera on any frame. In a cycle, that can be in another time round. */
function cameraOn({ camera: { path }, drawn }: Motion, frame: number): Point {
  const laps = Math.floor(frame / path.length);
  return plus(path[frame - laps * path.length] ?? [0, 0], scaled(lapOf(path, drawn.at(-1) ?? 0), laps));
}

/** Where a point is with the camera taken out, or undefined where it is hidden. */
export function inWorld(motion: Motion, name: string, frame: number): Point | undefined {
  const place = motion.poses.at(frame % motion.poses.length)?.[name];
  return place && minus(place, cameraOn(motion, frame));
}

/** Where a place in the world is on the screen at one frame. */
export function onScreen(motion: Motion, place: Point, frame: number): Point {
  return plus(place, cameraOn(motion, frame));
}

/** "hooves.0" is "hoof 1" to an animator. */
export function spokenName(point: string): string {
  const [, group = point, index] = /^(.+)\.(\d+)$/.exec(point) ?? [];
  const singular = { hooves: 'hoof', feet: 'foot' }[group] ?? group.replace(/s$/, '');
  return index === undefined ? `the ${point.replaceAll('_', ' ')}` : `${singular} ${Number(index) + 1}`;
}
