// Every take that a lot can show: those it stores and, in a public lot, the revisions that it offers.
import { join } from 'node:path';
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Take } from '../../../common/formats/take.ts';
import { isSameFolderName, suggestFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, hashFiles, openClip, retimed } from '../../media/index.ts';
import { isInside, sha256, unlessRefused } from '../../system/index.ts';
import { takeOfEntry } from '../citation.ts';
import { isOurs, type Lot } from '../lot.ts';
import { referenceBases } from '../public/checkout.ts';
import { readOffers } from '../public/families.ts';
import type { Offer, Offers } from '../public/offer.ts';
import { openStored } from '../stored-media.ts';
import { findTake, TAKES, takeMediaFolder, takeNames } from './takes.ts';

export type KnownTake = Take | Offer;
export type TakeOf = (entry: LedgerEntry) => string | null;

export interface OpenTake {
  name: string;
  /** With the take's timing and keys. */
  clip: Clip;
  cycle: boolean;
}

export function isOffer(take: KnownTake): take is Offer {
  return 'prepare' in take;
}

/** Their scripts overwrite working files. One that has changed since it was copied in is offered anew. */
export async function offeredTakes(lot: Lot, offers?: Offers): Promise<Offer[]> {
  const named = async (offer: Offer): Promise<Offer> => {
    const name = suggestFolderName(offer.name);
    const stored = (await findTake(lot, name))?.record;
    const digest = stored && (await offerDigest(offer));
    if (!digest || stored.origin?.sha256 === digest) return { ...offer, name };
    return { ...offer, name: `${name}-${digest.slice(0, 6)}`, parent: name };
  };
  return Promise.all((offers ?? (await readOffers(lot))).takes.map(named));
}

export async function offerDigest({ files }: Offer): Promise<string> {
  const hashes = await hashFiles(files, {});
  return hashes.length === 1 ? (hashes[0] as string) : sha256(hashes.join('\n'));
}

export async function findKnownTake(lot: Lot, name: string): Promise<KnownTake | undefined> {
  const stored = (await findTake(lot, name))?.record;
  return stored ?? (await offeredTakes(lot)).find((offer) => isSameFolderName(offer.name, name));
}

export async function requireTake(lot: Lot, name: string): Promise<KnownTake> {
  const take = await findKnownTake(lot, name);
  if (take) return take;
  const names = new Set([...(await offeredTakes(lot)).map((offer) => offer.name), ...(await takeNames(lot))]);
  const has = names.size > 0 ? `It has ${listed([...names].map((each) => `"${each}"`))}.` : 'Add one first.';
  throw new Refusal(`${lot.path} has no take named "${name}". ${has}`);
}

export async function openTake(lot: Lot, take: KnownTake, work?: Work): Promise<OpenTake> {
  const { name } = take;
  if (!isOffer(take)) {
    const media = await openStored(lot, takeMediaFolder(name), take.media, work);
    return { name, clip: { ...retimed(media, take.timing), keys: take.keys }, cycle: take.cycle };
  }
  const { path, fps, timing, keys } = await take.prepare();
  const clip = retimed(await openClip(path, { fps }, work), timing);
  return {
    name,
    clip: { ...clip, keys: (keys ?? clip.keys).filter((key) => key >= 0 && key < clip.frames) },
    cycle: false,
  };
}

/** The names of a take, its parent, and so on to the root. */
export async function lineageOf(lot: Lot, take: KnownTake): Promise<string[]> {
  const names = [take.name];
  let { parent } = take;
  while (parent !== null && !names.includes(parent)) {
    names.push(parent);
    parent = (await findKnownTake(lot, parent))?.parent ?? null;
  }
  return names;
}

/**
 * Tells which take an entry is about. One that no round made says so by the files that it cites or, in a lot of
 * our own, by its revision's name.
 */
export async function takeFinder(lot: Lot, offers: Offer[]): Promise<TakeOf> {
  const bases = offers.length > 0 ? await referenceBases(lot) : [lot.path];
  const stored = (await unlessRefused(takeNames(lot))) ?? [];
  return (entry) => {
    const cited = entry.input.after_refs.flatMap((ref) => bases.map((base) => join(base, ref)));
    const isCited = (path: string): boolean => cited.some((each) => isInside(path, each));
    return (
      takeOfEntry(entry) ??
      offers.find(({ citedAs }) => citedAs.some(isCited))?.name ??
      stored.find((name) => isCited(join(lot.path, TAKES, name))) ??
      stored.find((name) => isOurs(lot) && isSameFolderName(name, entry.input.revision)) ??
      null
    );
  };
}
