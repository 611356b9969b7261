// The per-frame files that can come with a take: its poses and its camera.
import type { Point } from '../../../common/geometry.ts';
import type { Pose } from '../../../common/measure/index.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import { type Check, forgivingChecker, parseJson, readSmallFile } from '../../system/index.ts';
import { readRecord } from '../files.ts';
import type { Lot } from '../lot.ts';
import { requirePixels } from '../pixels.ts';
import { notAsRecorded } from '../stored-media.ts';
import type { KnownTake } from './known-takes.ts';
import { TAKES } from './takes.ts';

export type TrackKind = 'poses' | 'camera';

const checkPoint = forgivingChecker({ type: 'array', items: { type: 'number' } });
const checkRows = forgivingChecker<unknown[]>({ type: 'array', items: { type: 'object' } });

const NUMERAL = /^\s*-?\d/;

const CHECKS: Record<TrackKind, Check<unknown[]>> = {
  poses: checkPoses,
  camera: forgivingChecker({
    type: 'array',
    items: { type: 'array', items: { type: 'number' }, minItems: 2, maxItems: 2 },
  }),
};

/** The file's bytes, once it is known to have one row for each frame. */
export async function readTrack(kind: TrackKind, path: string, frames: number): Promise<Buffer> {
  const bytes = await readSmallFile(path);
  const rows = parseJson(bytes, path, CHECKS[kind]).length;
  if (rows === frames) return bytes;
  throw new Refusal(
    `${path} has ${counted(rows, 'row')}, but the take has ${counted(frames, 'frame')}. Give one row a frame.`,
  );
}

/** A take's rows of one kind, or null if it came with none. */
export async function readStoredTrack(
  lot: Lot,
  take: Pick<KnownTake, 'name' | 'record'>,
  kind: TrackKind,
): Promise<unknown[] | null> {
  const recorded = take.record?.[kind];
  if (!recorded) return null;
  const file = `${TAKES}/${take.name}/${recorded.name}`;
  const found = await readRecord(lot, file, CHECKS[kind]);
  if (found?.sha256 === recorded.sha256) return found.record;
  throw notAsRecorded(`${lot.path}: ${file}`);
}

export function readCamera(lot: Lot, take: KnownTake): Promise<Point[] | null> {
  return readStoredTrack(lot, take, 'camera') as Promise<Point[] | null>;
}

/** Named points, nested in any way: `{"Hooves": [[1, 2]], "jaw": 0}` gives `{"hooves.0": [1, 2]}`. A name with _ first is a control. */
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

/** Rigs name and group their points freely, so a point is known by its shape: a list with a number in it. */
function checkPoses(value: unknown, what: string): unknown[] {
  const rows = checkRows(value, what);
  const parts = Object.entries(rows);
  for (const [at, part] of parts) {
    if (!(part instanceof Object)) continue;
    if (Array.isArray(part) && part.some(isNumeral)) checkPoint(part, `${what}, in the point at ${at}`);
    else for (const [name, inner] of Object.entries(part)) parts.push([`${at}.${name}`, inner]);
  }
  requirePixels(
    rows.flatMap((row) => Object.values(poseOf(row))),
    what,
  );
  return rows;
}

function isNumeral(value: unknown): boolean {
  return typeof value === 'number' || (typeof value === 'string' && NUMERAL.test(value));
}
