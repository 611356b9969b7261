// S1: parallax follows depth.

import type { Bar } from '../../../common/formats/measurements.ts';
import type { Plane, SceneObject, Shot } from '../../../common/formats/shot.ts';
import { centroidOf, distance, dot, minus, neighbours, type Point } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { CAST_PLANE } from '../../../common/vector-shot.ts';
import { drawingOf, objectName, speedOf } from '../../vision/index.ts';
import { type Finding, judged, notApplicable } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

export function planesParallax({ shot }: Specimen<'shot'>, bar: Bar): Finding {
  const objects = shot.objects ?? [];
  if (shot.planes.length < 2 || objects.length === 0)
    return notApplicable('The shot has no scenery on planes.');
  const farToNear = shot.planes.toSorted((a, b) => b.z - a.z);
  const faults = [
    ...(shot.z_ref > 0 ? [] : ['Its z_ref is not above 0, so nearer planes do not pan faster.']),
    ...misplacedSky(farToNear),
    ...ties(farToNear),
    ...objects.flatMap((object, index) => outrunning(shot, farToNear, object, objectName(object, index))),
  ];
  return {
    ...judged(faults.length, bar),
    summary: faults[0] ?? 'Each plane pans faster than the one behind it.',
    details: { speeds: farToNear.map(({ id, z }) => ({ plane: id, z, speed: speedOf(shot, id) })), faults },
  };
}

function misplacedSky(farToNear: Plane[]): string[] {
  const isSky = ({ id, label }: Plane): boolean => /(^|[^a-z])sky($|[^a-z])/i.test(`${id} ${label}`);
  const farthest = farToNear.find((plane) => !isSky(plane));
  const ahead = farToNear.filter((plane) => isSky(plane) && farthest && plane.z < farthest.z);
  return ahead.map(
    ({ id }) => `The plane "${id}" pans faster than "${farthest?.id}". Give the sky the largest z.`,
  );
}

/** The ground may share the depth of the cast that stands on it. */
function ties(farToNear: Plane[]): string[] {
  return neighbours(farToNear.filter(({ id }) => id !== CAST_PLANE))
    .filter(([far, near]) => far.z === near.z)
    .map(
      ([far, near]) =>
        `The planes "${far.id}" and "${near.id}" pan at one speed. Give them different depths.`,
    );
}

function outrunning(shot: Shot, farToNear: Plane[], object: SceneObject, name: string): string[] {
  const own = speedOf(shot, object.plane);
  const nearer = farToNear.find(({ id }) => speedOf(shot, id) > own);
  const speed = own + ownSpeed(shot, object);
  if (!nearer || speed <= speedOf(shot, nearer.id)) return [];
  return [
    `With its own motion, ${name} passes at ${figure(speed)} times the pan and outruns the nearer plane "${nearer.id}".`,
  ];
}

/** How fast an object moves along the pan on its plane, as a share of the pan. */
function ownSpeed({ camera = [], cast }: Shot, object: SceneObject): number {
  if (!object.frames) return 0;
  let [along, panned] = [0, 0];
  for (const [from, to] of neighbours([...camera.slice(0, cast.frames.length).keys()])) {
    const [before, after] = [drawingOf(object, from).flat(), drawingOf(object, to).flat()];
    const pan = minus(camera[to] as Point, camera[from] as Point);
    if (before.length === 0 || after.length === 0 || distance(pan) === 0) continue;
    along += dot(minus(centroidOf(after), centroidOf(before)), pan) / distance(pan);
    panned += distance(pan);
  }
  return along / (panned || 1);
}
