// A draft as a take: to look at, and then to keep.
import type { Rate } from '../../../common/rate.ts';
import type { Work } from '../../../common/work.ts';
import { openClip, openFrames, withMatrix } from '../../media/index.ts';
import type { Lot } from '../lot.ts';
import { inheritSlide } from '../source/alignment.ts';
import { type AddedTake, addTake, type NewTake } from './add-take.ts';
import { openWithKeys, readAnnotations } from './annotations.ts';
import { draftFiles, settleDraft } from './drafts.ts';
import type { OpenTake } from './known-takes.ts';

/** An export is the next version of a take: it has that take's rate if it is images, and its keys if it is as long. */
export async function openDraft(
  lot: Lot,
  stamp: string,
  like: OpenTake | null,
  work?: Work,
  fps: Rate | undefined = like?.clip.fps,
): Promise<OpenTake> {
  const files = await draftFiles(lot, stamp);
  const [first = ''] = files;
  const clip = await (files.length > 1 ? openFrames(files, fps, work) : openClip(first, { fps }, work));
  // An export may have landed while the files were being read.
  await draftFiles(lot, stamp);
  const keys = clip.keys.length === 0 && like?.clip.frames === clip.frames ? like.clip.keys : clip.keys;
  const { matrix } = like ? await readAnnotations(lot, like.name) : {};
  return { name: 'The draft', clip: { ...withMatrix(clip, matrix), keys }, cycle: like?.cycle ?? false };
}

/** `beside` is the take that the draft was shown against, where that may not be its parent. */
export async function keepDraft(
  lot: Lot,
  stamp: string,
  { beside, ...request }: Omit<NewTake, 'media'> & { beside?: string },
  work?: Work,
): Promise<AddedTake> {
  const name = beside ?? request.parent;
  const like = name === undefined ? null : await openWithKeys(lot, name, work);
  const { clip } = await openDraft(lot, stamp, like, work, request.fps);
  const media = clip.media.files[0] as string;
  const added = await addTake(lot, { ...request, media, clip, keys: clip.keys }, work);
  if (like) await inheritSlide(lot, like.name, added.take);
  await settleDraft(lot, stamp);
  return added;
}
