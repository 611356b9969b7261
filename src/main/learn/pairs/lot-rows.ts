// One lot: whether any of it can be used, and what ties it to other lots.

import { open } from 'node:fs/promises';
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Reason } from '../../../common/formats/data-card.ts';
import { sum } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import type { Inspection } from '../../catalog/index.ts';
import {
  describeFault,
  type Lot,
  ledgerFile,
  lotFile,
  readAnchoredHistory,
  readPolicy,
  roundOfEntry,
} from '../../lots/index.ts';
import { AlteredEvidence, readRound, revealFile } from '../../rounds/index.ts';
import { messageOrThrow, unlessMissing } from '../../system/index.ts';
import { isMadeUp, madeUpIn, readMaterial } from '../material.ts';
import { artifactsOf } from './artifacts.ts';
import { draftEpisodeOf, type EpisodeContext, entryKey } from './episode.ts';
import { citesMadeUp, declared, doodleIdentities, sourceIdentities } from './identities.ts';
import { countRankingVerdicts, sortRanking } from './rankings.ts';
import {
  type CheckedRound,
  checkRoundFiles,
  countVerdicts,
  guessersIn,
  type VerdictCounts,
  whyNoPair,
} from './rounds.ts';
import type { DraftEpisode, LotRows, Omission } from './types.ts';

export async function rowsOfLot(inspection: Inspection, name: string, { signal }: Work): Promise<LotRows> {
  const { lot } = inspection;
  const material = await readMaterial(inspection);
  const counts = await countVerdicts(inspection);
  const ranked = (await inspection.attempt(countRankingVerdicts(lot))) ?? new Map<string, number>();
  const policy = await inspection.attempt(readPolicy(lot));
  const { entries = [], fault } = (await inspection.attempt(readAnchoredHistory(lot))) ?? {};
  const isSynthetic =
    Boolean(lot.item.synthetic) ||
    material.isDemo ||
    entries.some((entry) => roundOfEntry(entry) && citesMadeUp(entry)) ||
    [...counts.rounds.values()].some(({ round }) => round?.record.synthetic);
  const rows: LotRows = {
    lot: name,
    found: {
      entries: fault ? await entryLines(lot) : entries.length,
      verdicts: counts.verdicts + sum([...ranked.values()]),
    },
    candidates: [],
    rankings: [],
    omissions: [],
    faults: [],
    links: [],
    media: material.media,
    madeUp: isSynthetic ? [...madeUpIn(material), ...entries.map(entryIdentity)] : [],
    overturned: overturnedIn(entries).map(entryKey),
    guessers: [],
    unknownSigners: [],
  };
  if (isSynthetic) return leftOutWhole(rows, 'synthetic');

  if (fault) rows.faults.push({ reason: 'faulty_ledger', message: describeFault(lot, fault) });
  for (const message of inspection.problems) rows.faults.push({ reason: 'unreadable_lot', message });
  const [first] = rows.faults;
  if (!first) {
    const byRevision = new Map(entries.map((entry) => [entry.input.revision, entry]));
    const context = { lot, name, material, byRevision, artifacts: artifactsOf(lot, material, signal) };
    await sortRows(rows, context, entries, counts, policy?.trusted_keys ?? [], signal);
    await sortRankings(rows, context, ranked, signal);
  }

  const own = [
    ...material.media.keys(),
    ...sourceIdentities(material.facts),
    ...doodleIdentities(material.design),
  ];
  const links = [
    [...own, ...rows.rankings.map(({ key }) => key)],
    ...entries.map((entry) => linksOf(entry, entries)),
  ];
  for (const { identities } of rows.candidates) links.push(identities);
  // A lot is one shot of one character, whether or not it names either. A batch holds many.
  rows.links = lot.item.kind === 'batch' ? links : [links.flat()];
  return first ? leftOutWhole(rows, first.reason) : rows;
}

export function leftOutWhole(rows: LotRows, reason: Reason): LotRows {
  const { entries, verdicts } = rows.found;
  return {
    ...rows,
    candidates: [],
    rankings: [],
    omissions: [
      { set: 'episodes', reason, count: entries },
      { set: 'pairs', reason, count: verdicts },
    ],
  };
}

function entryIdentity(entry: LedgerEntry): string {
  return `entry:${entryKey(entry)}`;
}

/** An entry goes with its source and with its parent. */
function linksOf(entry: LedgerEntry, [first = entry]: LedgerEntry[]): string[] {
  const { revision, parent, source } = entry.input;
  const line = [revision, parent].flatMap((each) => (each === null ? [] : `line:${first.id}:${each}`));
  return [entryIdentity(entry), ...line, ...declared(source.identity)];
}

/** Past a fault nothing is read as an entry, but the card still counts what is lost. */
async function entryLines(lot: Lot): Promise<number> {
  await using file = await unlessMissing(open(await lotFile(lot, ledgerFile(lot))));
  let count = 0;
  for await (const line of file?.readLines({ autoClose: false }) ?? []) if (line.includes('{')) count++;
  return count;
}

/** Parts a sound lot's entries and verdicts into candidates and omissions, so that each is counted once. */
async function sortRows(
  rows: LotRows,
  context: EpisodeContext,
  entries: LedgerEntry[],
  counts: VerdictCounts,
  trustedKeys: string[],
  signal?: AbortSignal,
): Promise<void> {
  const { lot, material } = context;
  const omit = (set: Omission['set'], reason: Reason, count = 1): void =>
    void rows.omissions.push({ set, reason, count });
  const asAltered = (error: unknown): null => {
    signal?.throwIfAborted();
    rows.faults.push({ reason: 'altered_evidence', message: messageOrThrow(error) });
    return null;
  };
  const byRound = Map.groupBy(entries, roundOfEntry);
  const kept = new Map<LedgerEntry, DraftEpisode | null>();
  const check = async (id: string, entry?: LedgerEntry): Promise<CheckedRound> => {
    if (entry) kept.set(entry, null);
    const checked = await checkRoundFiles(lot, await readRound(lot, id), trustedKeys);
    rows.guessers.push(...guessersIn(checked));
    if (entry && checked.outcome !== 'closed')
      throw new AlteredEvidence(revealFile(id), 'is missing or changed');
    if (entry) kept.set(entry, await draftEpisodeOf(entry, context, checked));
    return checked;
  };

  omit('pairs', 'no_receipt', counts.unreceipted);
  for (const [id, { round, verdicts }] of counts.rounds) {
    signal?.throwIfAborted();
    // Closing makes one entry. Any later one that cites the round was recorded by hand.
    const [entry] = byRound.get(id) ?? [];
    if (round?.record.is_catch || (entry && isMadeUp(entry, material))) {
      omit('pairs', round?.record.is_catch ? 'catch_trial' : 'synthetic', verdicts);
      continue;
    }
    const checked = await check(id, entry).catch(asAltered);
    if (checked?.outcome !== 'closed') {
      omit('pairs', checked ? `${checked.outcome}_round` : 'altered_evidence', verdicts);
      continue;
    }
    omit('pairs', 'no_receipt', verdicts - checked.signed.length);
    for (const each of checked.signed) {
      // With no entry, closing has not finished.
      const reason = whyNoPair(checked.round, each) ?? (entry ? null : 'open_round');
      if (reason) omit('pairs', reason);
      if (each.trust === 'unknown_signer') rows.unknownSigners.push(each.receipt.signature.public_key);
    }
  }
  for (const entry of entries) {
    signal?.throwIfAborted();
    if (isMadeUp(entry, material)) {
      omit('episodes', 'synthetic');
      continue;
    }
    const candidate = kept.has(entry)
      ? kept.get(entry)
      : await draftEpisodeOf(entry, context).catch(asAltered);
    if (candidate) rows.candidates.push(candidate);
    else omit('episodes', 'altered_evidence');
  }
}

async function sortRankings(
  rows: LotRows,
  context: EpisodeContext,
  verdicts: Map<string, number>,
  signal?: AbortSignal,
): Promise<void> {
  for (const [id, count] of verdicts) {
    try {
      const { ranking, reasons, unknownSigners } = await sortRanking(id, count, context);
      if (ranking?.pairs.length) rows.rankings.push(ranking);
      rows.omissions.push(...reasons.map((reason) => ({ set: 'pairs' as const, reason, count: 1 })));
      rows.unknownSigners.push(...unknownSigners);
    } catch (error) {
      signal?.throwIfAborted();
      rows.faults.push({ reason: 'altered_evidence', message: messageOrThrow(error) });
      rows.omissions.push({ set: 'pairs', reason: 'altered_evidence', count });
    }
  }
}

/**
 * The acceptances that a later entry took back: by not accepting the same take, or by rejecting its source. A look
 * at stills that merely left a question open takes nothing back.
 */
function overturnedIn(entries: LedgerEntry[]): LedgerEntry[] {
  const doubted = new Set<string>();
  const rejectedSources = new Set<string>();
  const overturned: LedgerEntry[] = [];
  for (const entry of entries.toReversed()) {
    const { action, after_refs, source, claims, critic } = entry.input;
    const { status } = entry.decision;
    // Another tool lists shared files beside the take, so the whole list names it.
    const take = after_refs.toSorted().join('\n');
    if (action.type === 'reject_source') rejectedSources.add(source.identity);
    else if (status === 'accepted') {
      if (doubted.has(take) || rejectedSources.has(source.identity)) overturned.push(entry);
    } else if (status === 'rejected' || claims.includes('motion') || critic.verdict === 'bar_not_met')
      doubted.add(take);
  }
  return overturned;
}
