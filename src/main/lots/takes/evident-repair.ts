// What a take did to its parent, where nobody said and the drawings leave no doubt.
import type { RepairAction } from '../../../common/formats/take.ts';
import { framesPerSecond } from '../../../common/rate.ts';
import type { Work } from '../../../common/work.ts';
import {
  type Clip,
  type Grey,
  greyPictures,
  keptGreyPictures,
  planeDiffers,
  type Size,
} from '../../media/index.ts';
import { unlessRefused } from '../../system/index.ts';
import type { KnownTake } from './known-takes.ts';

interface Held {
  picture: Grey;
  isKey: boolean;
  /** When it leaves the screen, in seconds. */
  to: number;
}

const COMPARED_SIDE = 384;
/** Both takes' drawings are in memory at once. */
const MOST_PICTURES = 1000;

export async function evidentRepair(parent: KnownTake, clip: Clip, work: Work): Promise<RepairAction | null> {
  const old = (await unlessRefused(parent.open(work)))?.clip;
  if (old?.width !== clip.width || old.height !== clip.height) return null;
  if (Math.max(old.starts.length, clip.starts.length) > MOST_PICTURES) return null;
  work.report?.({ label: 'Comparing the drawings', done: 0, total: null });
  const size = comparedSize(clip);
  let known: Held[] | undefined;
  const readOld = async (): Promise<Held[]> => {
    known = await drawingsIn(old, await keptGreyPictures(old, size, work.signal));
    return known;
  };
  // Without keys the only repair that can be told is a retiming, which one new drawing rules out.
  const hasKeys = old.keys.length + clip.keys.length > 0;
  const settles = (drawing: Held, place: number): boolean =>
    !hasKeys && known !== undefined && !isAmong(drawing, known, place);
  const [before, after] = await Promise.all([
    readOld(),
    drawingsIn(clip, greyPictures(clip, size, work.signal), settles),
  ]);
  return repairBetween(before, after);
}

/** Reads a take ahead, so that its revision is added sooner. What fails here fails again then, with its reason. */
export async function expectRevision(clip: Clip): Promise<void> {
  if (clip.starts.length <= MOST_PICTURES) await keptGreyPictures(clip, comparedSize(clip)).catch(() => {});
}

function comparedSize({ width, height }: Size): Size {
  const scale = Math.min(1, COMPARED_SIDE / Math.max(width, height));
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

/** Looks from `likely` on, and then before it. */
function isAmong(drawing: Held, others: Held[], likely: number): boolean {
  return others.some((_, step) => isSame(drawing, others[(likely + step) % others.length] as Held));
}

function repairBetween(before: Held[], after: Held[]): RepairAction | null {
  const isTimedAlike =
    before.length === after.length && after.every(({ to }, index) => to === before[index]?.to);
  if (isTimedAlike) {
    const redrawn = after.filter((each, index) => !isSame(each, before[index] as Held));
    const hasKey = redrawn.some((each) => each.isKey || before[after.indexOf(each)]?.isKey);
    return hasKey && redrawn.length < after.length ? 'redraw_key' : null;
  }
  if (strangers(after, before).length === 0) return 'retime';
  const keepsAll = strangers(before, after).length === 0;
  return keepsAll && strangers(after, before).some(({ isKey }) => isKey) ? 'add_key' : null;
}

/** Those of `these` that are not found among `those`, when both are read in order. */
function strangers(these: Held[], those: Held[]): Held[] {
  let next = 0;
  return these.filter((drawing) => {
    const found = those.findIndex((other, index) => index >= next && isSame(drawing, other));
    if (found >= 0) next = found;
    return found < 0;
  });
}

function isSame({ picture: a }: Pick<Held, 'picture'>, { picture: b }: Held): boolean {
  return !planeDiffers(a.data, b.data, a);
}

/** Stops at the first drawing that `isLast` holds for. */
async function drawingsIn(
  clip: Clip,
  pictures: AsyncIterable<Grey> | Grey[],
  isLast?: (drawing: Held, place: number) => boolean,
): Promise<Held[]> {
  const rate = framesPerSecond(clip.fps);
  const drawings: Held[] = [];
  let index = 0;
  for await (const picture of pictures) {
    const [start = clip.frames, end = clip.frames] = clip.starts.slice(index, ++index + 1);
    if (start === end) continue;
    const isKey = clip.keys.some((key) => key >= start && key < end);
    const last = drawings.at(-1);
    if (last && isSame({ picture }, last)) {
      Object.assign(last, { to: end / rate, isKey: last.isKey || isKey });
      continue;
    }
    const drawing = { picture, isKey, to: end / rate };
    drawings.push(drawing);
    if (isLast?.(drawing, drawings.length - 1)) break;
  }
  return drawings;
}
