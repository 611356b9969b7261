// A take never changes, so what is marked on it later is kept beside it.

import marksSchema from '../../../../schemas/marks.schema.json' with { type: 'json' };
import type { Marking, Marks } from '../../../common/formats/marks.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import { pointsFault, UNMARKED } from '../../../common/measure/index.ts';
import { mergeHolds, mergeList, mergeMarking } from '../../../common/merge.ts';
import { Refusal } from '../../../common/refusal.ts';
import { sum } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, checkFrames } from '../../media/index.ts';
import { checker, formatJson } from '../../system/index.ts';
import { lockLot, lotFile, readRecord, saveFile } from '../files.ts';
import type { Lot } from '../lot.ts';
import { type OpenTake, openTake } from './known-takes.ts';

const checkShape = checker<Marks>(marksSchema);
const marksFile = (take: string): string => `marks/${take}.json`;

function checkMarks(value: unknown, what: string): Marks {
  const marks = checkShape(value, what);
  const fault = marks.points && pointsFault(marks.points);
  if (fault) throw new Refusal(`${what}: ${fault}`);
  if (marks.holds) {
    const frames = sum(marks.holds.map(({ hold }) => hold));
    if (frames === 0) throw new Refusal(`${what}: the holds drop every drawing. Keep one at least.`);
    checkFrames(`${what}: the new timing`, frames);
  }
  return marks;
}

export async function readAnnotations(lot: Lot, take: string): Promise<Marks> {
  return (await readRecord(lot, marksFile(take), checkMarks))?.record ?? { format_version: 1 };
}

export async function openWithKeys(lot: Lot, name: string, work?: Work): Promise<OpenTake> {
  const take = await openTake(lot, name, work);
  const { keys = take.clip.keys } = await readAnnotations(lot, take.name);
  return { ...take, clip: { ...take.clip, keys } };
}

/** With a `base`, this and the next two apply the change from it, and so keep what another tab has changed. */
export function saveKeys(lot: Lot, take: string, mine: number[], base?: number[]): Promise<Marks> {
  return changeMarks(lot, take, ({ name, clip }, stored) => {
    const keys = base ? mergeList(base, mine, stored.keys ?? clip.keys) : mine;
    const outside = keys.find((key) => key >= clip.frames);
    if (outside !== undefined) throw new Refusal(`"${name}" has no frame ${outside} to be a key.`);
    return { keys: [...new Set(keys)].sort((a, b) => a - b) };
  });
}

/** An empty rig removes the points. */
export function savePoints(lot: Lot, take: string, mine: Marking, base?: Marking): Promise<Marks> {
  return changeMarks(lot, take, ({ name, clip }, { points: stored = UNMARKED, removed_points }) => {
    const fault = pointsFault(mine) ?? misfit(mine, clip);
    if (fault) throw new Refusal(`The points of "${name}": ${fault}`);
    const { rig, marks } = base ? mergeMarking(base, mine, stored) : mine;
    const points = { rig, marks: marks.toSorted((a, b) => a.frame - b.frame) };
    if (pointsFault(points)) {
      throw new Refusal(
        `Another tab has changed the points of "${name}" in a way that does not fit with this change. ` +
          'Discard this change to see them as they are now.',
      );
    }
    const lastMarked = stored.marks.length > 0 ? stored : removed_points;
    return {
      points: rig.length > 0 ? points : undefined,
      removed_points: marks.length > 0 ? undefined : lastMarked,
    };
  });
}

/** Keeps holds that are not yet a take. Null stands for the take's own. */
export function markHolds(lot: Lot, { take, holds, base }: Requests['holds']): Promise<Marks> {
  return changeMarks(lot, take, ({ name, clip }, stored) => {
    const merged = mergeHolds(base, holds, stored.holds ?? null) ?? undefined;
    if (merged?.some(({ start, length }) => start + length > clip.frames))
      throw new Refusal(`These holds are for more than the ${clip.frames} frames of "${name}".`);
    return { holds: merged };
  });
}

export async function readPoints(lot: Lot, { name, clip }: OpenTake): Promise<Marking> {
  const { points = UNMARKED } = await readAnnotations(lot, name);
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

function changeMarks(
  lot: Lot,
  take: string,
  change: (take: OpenTake, stored: Marks) => Partial<Marks>,
): Promise<Marks> {
  return lockLot(lot, async (lot) => {
    const open = await openTake(lot, take);
    const stored = await readAnnotations(lot, open.name);
    const marks = { ...stored, ...change(open, stored) };
    checkMarks(marks, `What is marked on "${open.name}"`);
    await saveFile(lot, marksFile(open.name), formatJson(marks));
    return marks;
  });
}
