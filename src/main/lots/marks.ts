// A take never changes, so what is marked on it later is kept beside it.

import marksSchema from '../../../schemas/marks.schema.json' with { type: 'json' };
import type { Marks } from '../../common/formats/marks.ts';
import { markingFault } from '../../common/points.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { replaceFile } from '../system/durable.ts';
import { formatJson } from '../system/json.ts';
import { checker } from '../system/schema.ts';
import { type Lot, lotFile, readRecord } from './lot.ts';
import { type OpenTake, openTake, requireShelved } from './shelf.ts';
import { oneAtATime } from './turns.ts';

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
  return oneAtATime(lot.path, async () => {
    const { name, clip } = await openTake(lot, await requireShelved(lot, take));
    const outside = keys.find((key) => key >= clip.frames);
    if (outside !== undefined) throw new Refusal(`"${name}" has no frame ${outside} to be a key.`);
    const marks = { ...(await readMarks(lot, name)), keys: [...new Set(keys)].sort((a, b) => a - b) };
    await replaceFile(await lotFile(lot, marksFile(name)), formatJson(marks));
    return marks;
  });
}
