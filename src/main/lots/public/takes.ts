// A public lot's revisions, as takes like any other.

import type { LedgerEntry } from '../../../common/decision.ts';
import { isSameFolderName, suggestFolderName } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import { hashFiles, openClip, retimed } from '../../media/index.ts';
import { sha256 } from '../../system/index.ts';
import type { Lot } from '../lot.ts';
import type { KnownTake, OpenTake } from '../takes/known-takes.ts';
import { findTake } from '../takes/takes.ts';
import { isPublic, reachAll } from './checkout.ts';
import { type Offer, readOffers } from './families.ts';

/** The takes that play from where they lie. */
export async function takesInPlace(lot: Lot): Promise<KnownTake[]> {
  return (await offeredTakes(lot)).map((offer) => ({
    name: offer.name,
    parent: offer.parent,
    record: null,
    isVector: offer.files.some((file) => file.endsWith('.json')),
    citedAs: offer.citedAs,
    content: () => offerDigest(offer),
    open: (work) => openOffer(offer, work),
  }));
}

/** Another tool names its revisions as it likes, and a take of the same name is a coincidence. */
export function isNamedFor(lot: Lot, { input }: LedgerEntry, take: string): boolean {
  return !isPublic(lot) && isSameFolderName(take, input.revision);
}

/** The latest poses that their scripts wrote. They describe their own shot, and no take that was added since. */
export async function findPoseFile(lot: Lot, { record }: KnownTake): Promise<string | undefined> {
  if (!isPublic(lot) || (record && !record.origin)) return undefined;
  return (await reachAll(lot, lot.path, /^drawn_frames(_v\d+_poses)?\.json$/)).at(-1);
}

/** Their scripts overwrite working files. One that has changed since it was copied in is offered anew. */
export async function offeredTakes(lot: Lot): Promise<Offer[]> {
  const named = async (offer: Offer): Promise<Offer> => {
    const name = suggestFolderName(offer.name);
    const stored = (await findTake(lot, name))?.record;
    const digest = stored && (await offerDigest(offer));
    if (!digest || stored.origin?.sha256 === digest) return { ...offer, name };
    return { ...offer, name: `${name}-${digest.slice(0, 6)}`, parent: name };
  };
  return Promise.all((await readOffers(lot)).takes.map(named));
}

export async function offerDigest({ files }: Offer): Promise<string> {
  const hashes = await hashFiles(files, {});
  return hashes.length === 1 ? (hashes[0] as string) : sha256(hashes.join('\n'));
}

export async function openOffer({ name, prepare }: Offer, work?: Work): Promise<OpenTake> {
  const { path, fps, timing, keys } = await prepare();
  const clip = retimed(await openClip(path, { fps }, work), timing);
  const shown = (keys ?? clip.keys).filter((key) => key >= 0 && key < clip.frames);
  return { name, clip: { ...clip, keys: shown }, cycle: false };
}
