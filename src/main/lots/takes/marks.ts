// A take never changes, so what is marked on it later is kept beside it.

import marksSchema from '../../../../schemas/marks.schema.json' with { type: 'json' };
import type { Marking, Marks } from '../../../common/formats/marks.ts';
import { markingFault, UNMARKED } from '../../../common/measure/points.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import type { Clip } from '../../media/index.ts';
import { replaceFile } from '../../system/durable.ts';
import { formatJson } from '../../system/json.ts';
import { checker } from '../../system/schema.ts';
import { type Lot, lotFile, readRecord } from '../lot.ts';
import { oneAtATime } from '../turns.ts';
import { type OpenTake, openTake, requireShelved } from './shelf.ts';

const checkShape = checker<Marks>(marksSchema);
const marksFile = (take: string): string => `marks/${take}.json`;

function checkMarks(value: unknown, what: string): Marks {
  const marks = checkShape(value, what);
  const fault = marks.points && markingFault(marks.points);
  if (fault) throw new Refusal(`${what}: ${fault}`);
  return marks;
}

export async function readMarks(lot: Lot, take: string): Promise<Marks> {
  return (await readRecord(lot, marksFile(take), checkMarks))?.record ?? { format_version: 1 };
}

export async function openMarked(lot: Lot, name: string, work?: Work): Promise<OpenTake> {
  const take = await openTake(lot, await requireShelved(lot, name), work);
  const { keys = take.clip.keys } = await readMarks(lot, take.name);
  return { ...take, clip: { ...take.clip, keys } };
}

export function markKeys(lot: Lot, take: string, keys: number[]): Promise<Marks> {
  return changeMarks(lot, take, ({ name, clip }) => {
    const outside = keys.find((key) => key >= clip.frames);
    if (outside !== undefined) throw new Refusal(`"${name}" has no frame ${outside} to be a key.`);
    return { keys: [...new Set(keys)].sort((a, b) => a - b) };
  });
}

/** Replaces all of a take's points. An empty rig removes them. */
export function markPoints(lot: Lot, take: string, { rig, marks }: Marking): Promise<Marks> {
  return changeMarks(lot, take, ({ name, clip }) => {
    const points = { rig, marks: marks.toSorted((a, b) => a.frame - b.frame) };
    const fault = markingFault(points) ?? misfit(points, clip);
    if (fault) throw new Refusal(`The points of "${name}": ${fault}`);
    return { points: rig.length > 0 ? points : undefined };
  });
}

export async function readPoints(lot: Lot, { name, clip }: OpenTake): Promise<Marking> {
  const { points = UNMARKED } = await readMarks(lot, name);
  const fault = misfit(points, clip);
  if (fault) throw new Refusal(`${await lotFile(lot, marksFile(name))}: ${fault}`);
  return points;
}

function misfit({ marks }: Marking, { frames, width, height }: Clip): string | undefined {
  const stray = marks.find(({ frame, at }) => frame >= frames || (at && (at[0] > width || at[1] > height)));
  const take = `${counted(frames, 'frame')} of ${width}×${height}`;
  return (
    stray &&
    `"${stray.point}" on frame ${stray.frame} is outside the take's ${take}. Move or remove that mark.`
  );
}

function changeMarks(lot: Lot, take: string, change: (take: OpenTake) => Partial<Marks>): Promise<Marks> {
  return oneAtATime(lot.path, async () => {
    const open = await openTake(lot, await requireShelved(lot, take));
    const marks = { ...(await readMarks(lot, open.name)), ...change(open) };
    await replaceFile(await lotFile(lot, marksFile(open.name)), formatJson(marks));
    return marks;
  });
}
