// What a take did to its parent, where nobody said and the drawings leave no doubt.
import type { RepairAction } from '../../../common/formats/take.ts';
import { framesPerSecond } from '../../../common/rate.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, type Grey, greyPictures, planeDiffers, type Size } from '../../media/index.ts';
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
  const scale = Math.min(1, COMPARED_SIDE / Math.max(clip.width, clip.height));
  const size = { width: Math.ceil(clip.width * scale), height: Math.ceil(clip.height * scale) };
  const [before, after] = await Promise.all([drawingsIn(old, size, work), drawingsIn(clip, size, work)]);
  return repairBetween(before, after);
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

async function drawingsIn(clip: Clip, size: Size, { signal }: Work): Promise<Held[]> {
  const rate = framesPerSecond(clip.fps);
  const drawings: Held[] = [];
  let index = 0;
  for await (const picture of greyPictures(clip, size, signal)) {
    const [start = clip.frames, end = clip.frames] = clip.starts.slice(index, ++index + 1);
    if (start === end) continue;
    const isKey = clip.keys.some((key) => key >= start && key < end);
    const last = drawings.at(-1);
    if (last && isSame({ picture }, last))
      Object.assign(last, { to: end / rate, isKey: last.isKey || isKey });
    else drawings.push({ picture, isKey, to: end / rate });
  }
  return drawings;
}
