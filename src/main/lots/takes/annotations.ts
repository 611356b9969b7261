// A take never changes, so what is marked on it later is kept beside it.

import schema from '../../../../schemas/marks.schema.json' with { type: 'json' };
import type { Annotations, FigurePoints } from '../../../common/formats/marks.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import { pointsFault, UNMARKED } from '../../../common/measure/index.ts';
import type { ColourMatrix } from '../../../common/media-formats.ts';
import { mergeHolds, mergeList, mergePoints } from '../../../common/merge.ts';
import { Refusal } from '../../../common/refusal.ts';
import { sum } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, checkFrames, withMatrix } from '../../media/index.ts';
import { checker, formatJson } from '../../system/index.ts';
import { lockLot, lotFile, readRecord, saveFile } from '../files.ts';
import type { Lot } from '../lot.ts';
import { type OpenTake, openTake } from './known-takes.ts';

const checkShape = checker<Annotations>(schema);
export const annotationsFile = (take: string): string => `marks/${take}.json`;

function checkAnnotations(value: unknown, what: string): Annotations {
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

export async function readAnnotations(lot: Lot, take: string): Promise<Annotations> {
  return (await readRecord(lot, annotationsFile(take), checkAnnotations))?.record ?? { format_version: 1 };
}

/** The take with its marked keys, and in the matrix that was chosen for it. */
export async function openWithKeys(lot: Lot, name: string, work?: Work): Promise<OpenTake> {
  const take = await openTake(lot, name, work);
  const { keys = take.clip.keys, matrix } = await readAnnotations(lot, take.name);
  return { ...take, clip: { ...withMatrix(take.clip, matrix), keys } };
}

/** With a `base`, this and the next two apply the change from it, and so keep what another tab has changed. */
export function saveKeys(lot: Lot, take: string, mine: number[], base?: number[]): Promise<Annotations> {
  return annotate(lot, take, ({ name, clip }, stored) => {
    const keys = base ? mergeList(base, mine, stored.keys ?? clip.keys) : mine;
    const outside = keys.find((key) => key >= clip.frames);
    if (outside !== undefined) throw new Refusal(`"${name}" has no frame ${outside} to be a key.`);
    return { keys: [...new Set(keys)].sort((a, b) => a - b) };
  });
}

/** Blank text takes the label away. */
export function saveLabel(lot: Lot, take: string, text: string): Promise<Annotations> {
  const label = text.replace(/\s+/g, ' ').trim() || undefined;
  const { maxLength } = schema.properties.label;
  if (label && label.length > maxLength)
    throw new Refusal(`A label has at most ${maxLength} characters. Shorten it.`);
  return annotate(lot, take, () => ({ label }));
}

/** An empty rig removes the points. */
export function savePoints(
  lot: Lot,
  take: string,
  mine: FigurePoints,
  base?: FigurePoints,
): Promise<Annotations> {
  return annotate(lot, take, ({ name, clip }, { points: stored = UNMARKED, removed_points }) => {
    const fault = pointsFault(mine) ?? misfit(mine, clip);
    if (fault) throw new Refusal(`The points of "${name}": ${fault}`);
    const { rig, marks } = base ? mergePoints(base, mine, stored) : mine;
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
export function saveHolds(lot: Lot, { take, holds, base }: Requests['holds']): Promise<Annotations> {
  return annotate(lot, take, ({ name, clip }, stored) => {
    const merged = mergeHolds(base, holds, stored.holds ?? null) ?? undefined;
    if (merged?.some(({ start, length }) => start + length > clip.frames))
      throw new Refusal(`These holds are for more than the ${clip.frames} frames of "${name}".`);
    return { holds: merged };
  });
}

export function saveMatrix(lot: Lot, take: string, matrix: ColourMatrix): Promise<Annotations> {
  return annotate(lot, take, ({ name, clip }) => {
    if (clip.coding.isMatrixAssumed) return { matrix };
    throw new Refusal(
      `The colours of "${name}" are not in doubt. Only an HD movie without colour tags can be switched.`,
    );
  });
}

export async function readPoints(lot: Lot, { name, clip }: OpenTake): Promise<FigurePoints> {
  const { points = UNMARKED } = await readAnnotations(lot, name);
  const fault = misfit(points, clip);
  if (fault) throw new Refusal(`${await lotFile(lot, annotationsFile(name))}: ${fault}`);
  return points;
}

function misfit({ marks }: FigurePoints, { frames, width, height }: Clip): string | undefined {
  const stray = marks.find(({ frame, at }) => frame >= frames || (at && (at[0] > width || at[1] > height)));
  const take = `${counted(frames, 'frame')} of ${width}×${height}`;
  return (
    stray &&
    `"${stray.point}" on frame ${stray.frame} is outside the take's ${take}. Move or remove that mark.`
  );
}

export function annotate(
  lot: Lot,
  take: string,
  change: (take: OpenTake, stored: Annotations) => Partial<Annotations> | Promise<Partial<Annotations>>,
): Promise<Annotations> {
  return lockLot(lot, async (lot) => {
    const open = await openTake(lot, take);
    const stored = await readAnnotations(lot, open.name);
    const marks = { ...stored, ...(await change(open, stored)) };
    checkAnnotations(marks, `What is marked on "${open.name}"`);
    await saveFile(lot, annotationsFile(open.name), formatJson(marks));
    return marks;
  });
}
