// The scenery without the character, put together from several drawings.
import type { Point } from '../../../../common/geometry.ts';
import { type Dash, type Line, passedAndFailed, stretchesOf } from '../lines/dashes.ts';
import { hullOf } from './hull.ts';
import { InkMap } from './ink-map.ts';
import { isSeen, planeSpeeds, support, type View, type Witness } from './planes.ts';
import { standingApart } from './still-parts.ts';

/** One plane's scenery, where it lies when the camera is at the origin. */
export interface Plate {
  speed: number;
  ink: InkMap;
}

/** In dashes. Lines agree by chance for less. */
export const SHORTEST_STRETCH = 3;
/** Scenery stands apart from the character in at least this share of the drawings that show it. */
const APART_SHARE = 1 / 3;

export function platesOf(seen: Witness[]): Plate[] {
  const speeds = planeSpeeds(seen);
  // A first look tells where the character is, and so what it may be hiding.
  const witnesses = seen.map((view) => ({ ...view, hides: hullOf(heldAndMoving(view, speeds, seen)[1], 0) }));
  const sightings = witnesses.map((view) => {
    const dashes = standingApart(...heldAndMoving(view, speeds, witnesses), view.width).flat();
    return { view, dashes, apart: new InkMap(dashes) };
  });

  const plates = new Map(speeds.map((speed): [number, Dash[]] => [speed, []]));
  for (const { view: own, dashes } of sightings)
    for (const dash of dashes) {
      const supports = speeds.map((speed) => support(dash, speed, own, witnesses));
      const best = Math.max(...supports);
      const speed = speeds[supports.indexOf(best)] as number;
      const apart = sightings.filter(({ view, apart }) => isSeen(dash, speed, own, view, apart));
      if (best === 0 || apart.length < Math.max(2, APART_SHARE * (best + 1))) continue;
      plates
        .get(speed)
        ?.push({ ...dash, x: dash.x - speed * own.camera[0], y: dash.y - speed * own.camera[1] });
    }
  return [...plates].flatMap(([speed, dashes]) =>
    dashes.length > 0 ? { speed, ink: new InkMap(dashes) } : [],
  );
}

export function isOnPlate(dash: Dash, plates: Plate[], { camera }: View, [dx, dy]: Point = [0, 0]): boolean {
  return plates.some(({ speed, ink }) => ink.has(dash, dx - speed * camera[0], dy - speed * camera[1]));
}

function heldAndMoving(view: Witness, speeds: number[], witnesses: Witness[]): [Line[], Line[]] {
  const holds = (dash: Dash): boolean => speeds.some((speed) => support(dash, speed, view, witnesses) > 0);
  return passedAndFailed(view.lines.flatMap((line) => stretchesOf(line, holds, SHORTEST_STRETCH)));
}
