// Poses as other tools write them: named points, nested in any way, among other things.
import type { Point } from '../../../common/geometry.ts';
import type { Pose } from '../../../common/measure/rig.ts';

const NUMERAL = /^\s*-?\d/;

/** `{"Hooves": [[1, 2]], "jaw": 0}` gives `{"hooves.0": [1, 2]}`. A name that starts with _ is a control. */
export function poseOf(row: unknown): Pose {
  const points: [string, Point][] = [];
  const parts = Object.entries(row ?? {});
  for (const [name, part] of parts) {
    if (!(part instanceof Object) || name.startsWith('_')) continue;
    const [x, y] = Array.isArray(part) ? part : [part.x, part.y];
    if (isNumeral(x) && isNumeral(y)) points.push([pointName(name), [Number(x), Number(y)]]);
    else for (const [inner, value] of Object.entries(part)) parts.push([`${name}.${inner}`, value]);
  }
  return Object.fromEntries(points.filter(([, point]) => point.every(Number.isFinite)));
}

export function pointName(typed: string): string {
  return typed
    .trim()
    .toLowerCase()
    .replace(/\[(\d+)\]/g, '.$1');
}

export function isNumeral(value: unknown): boolean {
  return typeof value === 'number' || (typeof value === 'string' && NUMERAL.test(value));
}
