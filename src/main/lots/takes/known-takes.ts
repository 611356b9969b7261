// Every take that a lot can show, whether it stores the take or not.

import { join } from 'node:path';
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Take } from '../../../common/formats/take.ts';
import { isSameFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, retimed } from '../../media/index.ts';
import { isInside, unlessRefused } from '../../system/index.ts';
import { takeOfEntry } from '../citation.ts';
import type { Lot } from '../lot.ts';
import { referenceBases } from '../public/checkout.ts';
import { isNamedFor, takesInPlace } from '../public/takes.ts';
import { hiddenTakes } from '../removed.ts';
import { openStored } from '../stored-media.ts';
import { findTake, TAKES, takeMediaFolder, takeNames, takesOldestFirst } from './takes.ts';

export interface KnownTake {
  name: string;
  parent: string | null;
  /** Null while it plays from where it lies, and has not been copied in. */
  record: Take | null;
  isVector: boolean;
  /** A ledger entry that cites one of these paths, or anything under one, is about this take. */
  citedAs: string[];
  /** JSON that changes whenever its pictures do. */
  content: () => Promise<unknown>;
  open: (work?: Work) => Promise<OpenTake>;
}
export type TakeOf = (entry: LedgerEntry) => string | null;

export interface OpenTake {
  name: string;
  /** With the take's timing and keys. */
  clip: Clip;
  cycle: boolean;
}

export async function findKnownTake(lot: Lot, name: string): Promise<KnownTake | undefined> {
  const record = (await findTake(lot, name))?.record;
  if (record) return storedTake(lot, record);
  return (await takesInPlace(lot)).find((take) => isSameFolderName(take.name, name));
}

export async function requireTake(lot: Lot, name: string): Promise<KnownTake> {
  const take = await findKnownTake(lot, name);
  if (take) return take;
  const names = await shownTakeNames(lot);
  const has = names.length > 0 ? `It has ${listed(names.map((each) => `"${each}"`))}.` : 'Add one first.';
  throw new Refusal(`${lot.path} has no take named "${name}". ${has}`);
}

export async function openTake(lot: Lot, name: string, work?: Work): Promise<OpenTake> {
  return (await requireTake(lot, name)).open(work);
}

/** Oldest first, without those that were removed. */
export async function shownTakeNames(lot: Lot): Promise<string[]> {
  const takes = [...(await takesInPlace(lot)), ...(await takesOldestFirst(lot))];
  return [...new Set(takes.map(({ name }) => name)).difference(new Set(await hiddenTakes(lot)))];
}

/** What a take of this name revises, where nobody says: the newest, or what it revised when it was first added. */
export async function usualParent(lot: Lot, name: string): Promise<string | undefined> {
  const existing = await findTake(lot, name);
  return existing ? (existing.record.parent ?? undefined) : (await shownTakeNames(lot)).at(-1);
}

/** A take's parent or, if that was removed, the nearest before it that was not. */
export async function shownParent(lot: Lot, take: Pick<Take, 'name' | 'parent'>): Promise<string | null> {
  const hidden = await hiddenTakes(lot);
  if (take.parent === null || !hidden.includes(take.parent)) return take.parent;
  return (await lineageOf(lot, take)).slice(1).find((name) => !hidden.includes(name)) ?? null;
}

/** The names of a take, its parent, and so on to the root. */
export async function lineageOf(lot: Lot, take: Pick<Take, 'name' | 'parent'>): Promise<string[]> {
  const names = [take.name];
  let { parent } = take;
  while (parent !== null && !names.includes(parent)) {
    names.push(parent);
    parent = (await findKnownTake(lot, parent))?.parent ?? null;
  }
  return names;
}

/** Tells which take an entry is about. One that no round made says so by the files that it cites, or by its name. */
export async function takeFinder(lot: Lot, inPlace?: KnownTake[]): Promise<TakeOf> {
  const takes = inPlace ?? (await takesInPlace(lot));
  const bases = takes.length > 0 ? await referenceBases(lot) : [lot.path];
  const stored = (await unlessRefused(takeNames(lot))) ?? [];
  return (entry) => {
    const cited = entry.input.after_refs.flatMap((ref) => bases.map((base) => join(base, ref)));
    const isCited = (path: string): boolean => cited.some((each) => isInside(path, each));
    return (
      takeOfEntry(entry) ??
      takes.find(({ citedAs }) => citedAs.some(isCited))?.name ??
      stored.find((name) => isCited(join(lot.path, TAKES, name))) ??
      stored.find((name) => isNamedFor(lot, entry, name)) ??
      null
    );
  };
}

function storedTake(lot: Lot, record: Take): KnownTake {
  const { name, parent, media, timing, keys, cycle } = record;
  return {
    name,
    parent,
    record,
    isVector: media.kind === 'vector',
    citedAs: [join(lot.path, TAKES, name)],
    content: async () => record,
    open: async (work) => {
      const clip = await openStored(lot, takeMediaFolder(name), media, work);
      return { name, clip: { ...retimed(clip, timing), keys }, cycle };
    },
  };
}
