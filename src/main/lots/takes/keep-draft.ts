import type { Work } from '../../../common/work.ts';
import { openClip } from '../../media/index.ts';
import type { Lot } from '../lot.ts';
import { type AddedTake, addTake, type NewTake } from './add-take.ts';
import { draftPath, settleDraft } from './drafts.ts';
import { openMarked } from './marks.ts';
import type { OpenTake } from './shelf.ts';

/** An export is the next version of a take: it has that take's rate if it is images, and its keys if it is as long. */
export async function openDraft(
  lot: Lot,
  stamp: string,
  like: OpenTake | null,
  work?: Work,
): Promise<OpenTake> {
  const clip = await openClip(await draftPath(lot, stamp), { fps: like?.clip.fps }, work);
  const keys = clip.keys.length === 0 && like?.clip.frames === clip.frames ? like.clip.keys : clip.keys;
  return { name: 'The draft', clip: { ...clip, keys }, cycle: like?.cycle ?? false };
}

export async function keepDraft(
  lot: Lot,
  stamp: string,
  request: Omit<NewTake, 'media'>,
  work?: Work,
): Promise<AddedTake> {
  const parent = request.parent === undefined ? null : await openMarked(lot, request.parent, work);
  const { clip } = await openDraft(lot, stamp, parent, work);
  const media = clip.media.files[0] as string;
  const added = await addTake(
    lot,
    { ...request, media, fps: request.fps ?? clip.fps, keys: clip.keys },
    work,
  );
  await settleDraft(lot, stamp);
  return added;
}
