// The files that a ledger and its verdicts cite: finding them, and showing them safely.

import { open, readdir, realpath, stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import type { LedgerEntry } from '../../common/decision.ts';
import type { CitedFile, EntryView, Evidence } from '../../common/lot.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  batchEntries,
  citationIn,
  citedPath,
  findCover,
  followCitation,
  isFileRef,
  type Lot,
  nameIn,
  reachCited,
  readHistory,
  refsOf,
  reviewFiles,
  snapshotOf,
} from '../lots/index.ts';
import { refuseSealed } from '../rounds/index.ts';

const MAX_TEXT_BYTES = 2 ** 20;
const KINDS = {
  text: /^\.(jsonl?|ndjson|txt|md|csv|html|py|log)$/,
  image: /^\.(png|jpe?g|gif|webp|svg)$/,
  movie: /^\.mp4$/,
};

export async function viewEntry(given: Lot, id: string): Promise<EntryView> {
  const lot = snapshotOf(given);
  const entries = [...(await readHistory(lot)).entries, ...(await batchEntries(lot))];
  const entry = entries.find((each) => each.id === id);
  if (!entry) throw new Refusal('The ledger has no such entry. It may have been moved by a recovery.');
  const reviews = await reviewFiles(lot);
  const cited = async ([role, given]: [CitedFile['role'], string]): Promise<CitedFile> => {
    const citation = citationIn(given);
    const ref = citation ? (await followCitation(lot, citation)).file : given;
    if (!isFileRef(ref)) return { role, ref, state: 'no_file', namesake: null };
    if (await reachCited(lot, ref)) return { role, ref: citedPath(ref), state: 'found', namesake: null };
    const namesake = reviews.find((path) => basename(path) === basename(citedPath(ref)));
    return { role, ref: citedPath(ref), state: 'missing', namesake: namesake ? nameIn(lot, namesake) : null };
  };
  return { entry, refs: await Promise.all(refsOf(entry).map(cited)) };
}

/** What a lot names that is not there. */
export async function staleRefs(lot: Lot, entries: LedgerEntry[]): Promise<string[]> {
  const refs = new Set(
    entries
      .flatMap(refsOf)
      .map(([, ref]) => ref)
      .filter(isFileRef)
      .map(citedPath),
  );

  const stale = lot.item.cover && !(await findCover(lot)) ? [lot.item.cover] : [];
  for (const ref of refs) if (!(await reachCited(lot, ref))) stale.push(ref);
  return stale;
}

/** Refuses a verdict whose round is still open, by whatever path it is asked for. */
export async function requireEvidence(lot: Lot, ref: string): Promise<string> {
  const path = await reachCited(lot, ref);
  if (!path) throw new Refusal(`${citedPath(ref)} is not in the open folder.`);
  await refuseSealed(lot, await realpath(path));
  return path;
}

export async function viewEvidence(lot: Lot, ref: string): Promise<Evidence> {
  const path = await requireEvidence(lot, ref);
  const stats = await stat(path);
  if (stats.isDirectory()) {
    return { kind: 'folder', names: (await readdir(path)).filter((name) => !name.startsWith('.')).sort() };
  }
  const kind = stats.isFile() ? kindOf(path) : 'other';
  if (kind !== 'text') return { kind };
  await using file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(Math.min(stats.size, MAX_TEXT_BYTES)));
  return { kind, text: buffer.toString(), is_cut: stats.size > MAX_TEXT_BYTES };
}

export function kindOf(path: string): keyof typeof KINDS | 'other' {
  const kinds = Object.keys(KINDS) as (keyof typeof KINDS)[];
  return kinds.find((kind) => KINDS[kind].test(extname(path).toLowerCase())) ?? 'other';
}
