// How a lot's source and takes are lined up: trimmed, cropped, flipped and slid.

import alignmentSchema from '../../../../schemas/alignment.schema.json' with { type: 'json' };
import type { Alignment, Framing } from '../../../common/formats/alignment.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import type { Take } from '../../../common/formats/take.ts';
import { Refusal } from '../../../common/refusal.ts';
import { checker, formatJson } from '../../system/index.ts';
import { lockLot, readRecord, saveFile } from '../files.ts';
import type { Lot } from '../lot.ts';
import { openTake } from '../takes/known-takes.ts';
import { frameCount } from '../takes/takes.ts';
import { openFootage } from './source.ts';

const ALIGNMENT_FILE = 'alignment.json';
export const UNALIGNED: Alignment = { format_version: 1, source: {}, slides: [] };

const checkAlignment = checker<Alignment>(alignmentSchema);

export async function readAlignment(lot: Lot): Promise<Alignment> {
  const stored = await readRecord(lot, ALIGNMENT_FILE, checkAlignment);
  return stored?.record ?? UNALIGNED;
}

export function slideOf({ slides }: Pick<Alignment, 'slides'>, take: string): number {
  return slides.find((slide) => slide.take === take)?.frames ?? 0;
}

/** The slide of the take that this one was made from, unless that would leave none of it. */
export function inheritedSlide(alignment: Alignment, from: string, frames: number, isCycle: boolean): number {
  const slide = slideOf(alignment, from);
  return isCycle || -slide < frames ? slide : 0;
}

export async function inheritSlide(lot: Lot, from: string, take: Take): Promise<void> {
  const frames = inheritedSlide(await readAlignment(lot), from, frameCount(take), take.cycle);
  if (frames !== 0) await alignLot(lot, { slides: [{ take: take.name, frames }] });
}

export function alignLot(lot: Lot, change: Requests['alignment']): Promise<Alignment> {
  return lockLot(lot, async (lot) => {
    const current = await readAlignment(lot);
    const slides = new Map(current.slides.map((slide) => [slide.take, slide.frames]));
    for (const { take, frames } of change.slides ?? []) {
      // Its take may have been removed.
      if (frames === 0 && slides.delete(take)) continue;
      const { name, clip, cycle } = await openTake(lot, take);
      if (!cycle && -frames >= clip.frames)
        throw new Refusal(`Sliding "${name}" by ${frames} would leave none of it.`);
      slides.set(name, frames);
    }
    const alignment: Alignment = {
      format_version: 1,
      source: change.source ?? current.source,
      slides: [...slides].filter(([, frames]) => frames !== 0).map(([take, frames]) => ({ take, frames })),
    };
    checkAlignment(alignment, 'The alignment');
    await checkFraming(lot, alignment.source);
    await saveFile(lot, ALIGNMENT_FILE, formatJson(alignment));
    return alignment;
  });
}

async function checkFraming(lot: Lot, { trim, crop, flip }: Framing): Promise<void> {
  if (!trim && !crop && !flip) return;
  const source = await openFootage(lot);
  if (!source) throw new Refusal(`${lot.path} has no footage to trim, crop or flip.`);
  const { frames, width, height } = source.clip;
  if (trim && (trim.start >= trim.end || trim.end > frames)) {
    throw new Refusal(`The trim must run forwards and stay within the footage's ${frames} frames.`);
  }
  if (crop && (crop.x + crop.width > width || crop.y + crop.height > height)) {
    throw new Refusal(`The crop must lie within the footage's ${width}×${height} pixels.`);
  }
}
