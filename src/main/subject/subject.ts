// The subject of a lot's footage, or the character of one of its takes: guessing it, outlining it on a frame, following
// it, and handing out its masks.
import { readdir, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import sharp from 'sharp';
import type { Followed } from '../../common/formats/followed.ts';
import type { Drawing } from '../../common/geometry.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Rect } from '../../common/strip.ts';
import { SUBJECT_MODEL, type SubjectPrompt, whoIn } from '../../common/subject.ts';
import { counted } from '../../common/words.ts';
import { eachReported, type Work } from '../../common/work.ts';
import {
  adoptFootageAndDoodle,
  type Lot,
  openFollowed,
  openFootage,
  openWithKeys,
  readAlignment,
  readFollowed,
  readSourceRecord,
  saveFollowed,
} from '../lots/index.ts';
import { type Clip, pictureOnFrame, type Size, type Span, stillOf } from '../media/index.ts';
import { createFolderWhole, refuseWriteInBag, unlessMissing } from '../system/index.ts';
import { isLineArt, outlineOf, pixelsOf, type Silhouette, standardSize } from '../vision/index.ts';
import { followClip } from './follow.ts';
import { SIDE } from './model/layers.ts';
import { Sam } from './model/sam.ts';
import { hasWeights, weightsPath } from './model/weights.ts';
import { findMover } from './motion.ts';
import { checkPrompt, lookAt, outline } from './outline.ts';
import { Reel } from './reel.ts';
import { overlap } from './shapes.ts';

const MOST_FRAMES = 3000;
/** A thing whose every mask overlaps its first by this much has not moved. */
const STILL = 0.95;

/** The trimmed footage, or the whole of a take. */
export interface Followable {
  clip: Clip;
  span: Span;
  take?: string;
}

export interface FollowedSubject extends Followed {
  /** How many frames have a mask. */
  masks: number;
  /** About the whole, where `troubles` are about some frames. */
  doubts: string[];
}

export async function openFollowable(lot: Lot, take?: string, work: Work = {}): Promise<Followable> {
  if (take !== undefined) {
    const { name, clip } = await openWithKeys(lot, take, work);
    if (clip.media.kind === 'vector' || (await isLineArt(clip, work)))
      throw new Refusal(`"${name}" is clean line art, which is measured by its lines. It needs no click.`);
    return { clip, span: { start: 0, end: clip.frames }, take: name };
  }
  const clip = (await openFootage(lot, work))?.clip;
  if (!clip) throw new Refusal(`${lot.path} has no footage in which to find a subject. Add some first.`);
  return { clip, span: (await readAlignment(lot)).source.trim ?? { start: 0, end: clip.frames } };
}

/** The stored picture that is on the frame. */
function placeOf({ clip, span, take }: Followable, frame: number): number {
  if (frame >= span.start && frame < span.end) return pictureOnFrame(clip.starts, frame);
  const footage = span.end - span.start < clip.frames ? 'The trimmed footage' : 'The footage';
  const which = take === undefined ? footage : `"${take}"`;
  throw new Refusal(`${which} has no frame ${frame}. It runs from ${span.start} to ${span.end - 1}.`);
}

/** The path of a PNG. */
export function stillOfFrame(followable: Followable, frame: number, { signal }: Work = {}): Promise<string> {
  return stillOf(followable.clip, placeOf(followable, frame), standardSize(followable.clip), signal);
}

export function guessSubject(followable: Followable, frame: number, work: Work = {}): Promise<Rect | null> {
  return findMover(followable.clip, placeOf(followable, frame), work.signal);
}

/** In the clip's pixels. With no clicks and no box, it only gets the frame ready for some. */
export async function outlineSubject(
  followable: Followable,
  prompt: SubjectPrompt,
  work: Work = {},
): Promise<Drawing> {
  const place = placeOf(followable, prompt.frame);
  const sam = await Sam.open(work.signal);
  const reel = new Reel(followable.clip, { start: place, end: place + 1 }, work.signal);
  if (!prompt.box && prompt.clicks.length === 0) return lookAt(sam, reel, place).then(() => []);
  checkPrompt(prompt, followable.clip);
  return outlineIn(followable.clip, (await outline(sam, reel, place, prompt)).silhouette, reel.size);
}

/** One for each frame, in the clip's pixels. */
export async function followedOutlines(
  lot: Lot,
  { clip, take }: Followable,
  work: Work = {},
): Promise<Drawing[]> {
  const { silhouettes, ...size } = await openFollowed(lot, await requireFollowed(lot, take), take);
  const outlines: Drawing[] = [];
  for (const runs of eachReported(silhouettes, `Outlining the ${whoIn(take)}`, work)) {
    outlines.push(runs.length > 0 ? outlineIn(clip, runs, size) : []);
    // The server has other requests to answer.
    await setImmediate();
  }
  return outlines;
}

function outlineIn(footage: Size, silhouette: Silhouette, size: Size): Drawing {
  return outlineOf(silhouette, size).map((stroke) =>
    stroke.map(([x, y]) => [
      Math.round(((x + 0.5) * footage.width) / size.width),
      Math.round(((y + 0.5) * footage.height) / size.height),
    ]),
  );
}

/** Stores the masks in the lot. A correction keeps those that lie nearer to an earlier prompt. */
export async function followSubject(
  lot: Lot,
  followable: Followable,
  prompt: SubjectPrompt,
  isCorrection: boolean,
  work: Work = {},
): Promise<FollowedSubject> {
  refuseWriteInBag(join(lot.path, 'source'));
  const { clip, span, take } = followable;
  placeOf(followable, prompt.frame);
  checkPrompt(prompt, clip);
  if (span.end - span.start > MOST_FRAMES) {
    const remedy = take ? 'Export it alone instead.' : 'Trim the footage to the part that you draw.';
    throw new Refusal(
      `A ${whoIn(take)} is followed through ${counted(MOST_FRAMES, 'frame')} at most. ${remedy}`,
    );
  }
  const base = isCorrection ? await requireFollowed(lot, take) : null;
  const sam = await Sam.open(work.signal);
  // Under another trim, the earlier prompts are followed again.
  const isSameSpan = base?.span.start === span.start && base.span.end === span.end;
  const earlier = isSameSpan ? { ...base, matte: await openFollowed(lot, base, take) } : null;
  const again = isSameSpan
    ? []
    : (base?.prompts ?? []).filter(({ frame }) => frame >= span.start && frame < span.end);
  const { matte, ...facts } = await followClip(sam, clip, span, [...again, prompt], earlier, work);
  if (!take) await adoptFootageAndDoodle(lot, work);
  const followed = await saveFollowed(lot, matte, { model: SUBJECT_MODEL.name, span, ...facts }, base, take);

  const masks = matte.silhouettes.filter((runs) => runs.length > 0);
  const doubts: string[] = [];
  if (masks.length > 1 && masks.every((runs) => overlap(runs, masks[0] as Silhouette, matte) >= STILL))
    doubts.push(`What was followed never moves, so it may be scenery and not a ${whoIn(take)}.`);
  if (!take && (await readSourceRecord(lot))?.reference === 'loose')
    doubts.push(
      'The footage is marked as a loose reference, so no take is held to these masks. To change that, mark it as matched.',
    );
  return { ...followed, masks: masks.length, doubts };
}

async function requireFollowed(lot: Lot, take?: string): Promise<Followed> {
  const followed = await readFollowed(lot, take);
  if (followed) return followed;
  throw new Refusal(
    `No ${whoIn(take)} has been followed in ${take ? `"${take}"` : lot.path} yet. Click it, or give a box round it.`,
  );
}

export async function requireEmptyFolder(folder: string): Promise<void> {
  refuseWriteInBag(folder);
  if ((await unlessMissing(readdir(folder)))?.length || folder === process.cwd())
    throw new Refusal(`${folder} is in use. Give a new or an empty folder for the masks.`);
}

/** One PNG for each frame, at the pictures' own size, white on black. Resolves to how many. */
export async function exportMasks(
  lot: Lot,
  { clip, take }: Followable,
  folder: string,
  work: Work = {},
): Promise<number> {
  const { silhouettes, ...size } = await openFollowed(lot, await requireFollowed(lot, take), take);
  const { width, height } = clip;
  await requireEmptyFolder(folder);
  await unlessMissing(rmdir(folder));
  await createFolderWhole(folder, async (draft) => {
    for (const [frame, runs] of eachReported([...silhouettes.entries()], 'Writing the masks', work)) {
      const shades = pixelsOf(runs, size).map((inside) => 255 * inside);
      const mask = sharp(shades, { raw: { ...size, channels: 1 } }).resize(width, height, { fit: 'fill' });
      const png = await mask.threshold().toColourspace('b-w').png().toBuffer();
      await writeFile(join(draft, `${String(frame).padStart(5, '0')}.png`), png);
    }
  });
  return silhouettes.length;
}

/** Runs the model once, and says what it is. */
export async function tryModel(): Promise<string> {
  if (!(await hasWeights())) throw new Refusal('The model is not downloaded, or is damaged.');
  await (await Sam.open()).look(new Uint8Array(3 * SIDE ** 2));
  return `${SUBJECT_MODEL.name}, at ${weightsPath()}`;
}
