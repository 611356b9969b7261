// The per-frame files that can come with a take: its poses and its camera.
import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import { parseJson, readSmallFile } from '../system/json.ts';
import { type Check, forgivingChecker } from '../system/schema.ts';

export type TrackKind = 'poses' | 'camera';

const NUMERAL = /^\s*-?\d/;
const checkPoint = forgivingChecker({ type: 'array', items: { type: 'number' } });
const checkRows = forgivingChecker<unknown[]>({ type: 'array', items: { type: 'object' } });

/** Rigs name and group their points freely, so a point is known by its shape: a list with a number in it. */
function checkPoses(value: unknown, what: string): unknown[] {
  const rows = checkRows(value, what);
  const parts = Object.entries(rows);
  for (const [at, part] of parts) {
    if (!(part instanceof Object)) continue;
    if (Array.isArray(part) && part.some(isNumeral)) checkPoint(part, `${what}, in the point at ${at}`);
    else for (const [name, inner] of Object.entries(part)) parts.push([`${at}.${name}`, inner]);
  }
  return rows;
}

function isNumeral(value: unknown): boolean {
  return typeof value === 'number' || (typeof value === 'string' && NUMERAL.test(value));
}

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
