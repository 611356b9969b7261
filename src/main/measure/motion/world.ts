// A take's points on every frame, on screen and in the world.
import { minus, type Point, plus, scaled } from '../../../common/geometry.ts';
import type { Pose, Rig, TrackedPoints } from '../../../common/measure/index.ts';
import { type Camera, lapOf } from '../../vision/index.ts';

/** Where a take's feet, head and joints are. */
export interface Motion {
  rig: Rig;
  /** One for each frame. */
  poses: Pose[];
  camera: Camera;
  origin: 'marked' | 'filed';
  /** The frames that show a new drawing. The rest are holds. */
  drawn: number[];
  /** Where the tracker is unsure. Each is on the first frame of its hold. */
  doubtful?: TrackedPoints['doubtful'];
  warnings: string[];
}

type Paths = Pick<Motion, 'poses' | 'camera' | 'drawn'>;

/** The camera on any frame. In a cycle, that can be in another time round. */
function cameraOn({ camera: { path }, drawn }: Paths, frame: number): Point {
  const laps = Math.floor(frame / path.length);
  return plus(path[frame - laps * path.length] ?? [0, 0], scaled(lapOf(path, drawn.at(-1) ?? 0), laps));
}

/** Where a point is with the camera taken out, or undefined where it is hidden. */
export function inWorld(motion: Paths, name: string, frame: number): Point | undefined {
  const place = motion.poses.at(frame % motion.poses.length)?.[name];
  return place && minus(place, cameraOn(motion, frame));
}

/** Where a place in the world is on the screen at one frame. */
export function screenPath(motion: Paths, place: Point, frame: number): Point {
  return plus(place, cameraOn(motion, frame));
}

/** "hooves.0" is "hoof 1" to an animator. */
export function spokenName(point: string): string {
  const [, group = point, index] = /^(.+)\.(\d+)$/.exec(point) ?? [];
  const singular = { hooves: 'hoof', feet: 'foot' }[group] ?? group.replace(/s$/, '');
  return index === undefined ? `the ${point.replaceAll('_', ' ')}` : `${singular} ${Number(index) + 1}`;
}
