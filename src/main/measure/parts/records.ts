// What a lot has on record: its footage's source, its ledger and its critics' verdicts.

import type { Round } from '../../../common/formats/round.ts';
import { countPasses } from '../../../common/review/index.ts';
import {
  citationsOf,
  describeFault,
  followCitation,
  type Lot,
  lotFile,
  readHistory,
  readSourceRecord,
} from '../../lots/index.ts';
import { hashFiles } from '../../media/index.ts';
import { revealedVerdicts } from '../../results/index.ts';
import { readRounds, roundOutcome } from '../../rounds/index.ts';
import { unlessMissing } from '../../system/index.ts';
import { notRun } from '../finding.ts';
import type { LedgerState, PanelCount, PanelCounts, SourceOnRecord } from '../specimen.ts';
import type { Supplier, TestedTake } from '../tested-take.ts';

export const sourcePart: Supplier<SourceOnRecord> = {
  depends: async ({ lot }) => [await readRecord(lot)],
  supply: async ({ lot }) =>
    (await readRecord(lot)) ?? notRun('The lot has no record of any footage.', 'footage'),
};

async function readRecord(lot: Lot): Promise<SourceOnRecord | null> {
  const facts = await readSourceRecord(lot);
  return facts && { facts, isUnfilled: lot.canEdit && !facts.source_id && !facts.url && !facts.rights };
}

export const ledgerPart: Supplier<LedgerState> = {
  depends: ({ lot }) => ledgerState(lot),
  supply: ({ lot }) => ledgerState(lot),
};

async function ledgerState(lot: Lot): Promise<LedgerState> {
  const { entries, fault } = await readHistory(lot);
  const faults = fault ? [describeFault(lot, fault)] : [];
  const all = await Promise.all(entries.flatMap(citationsOf).map((each) => followCitation(lot, each)));
  const cited = Map.groupBy(all, ({ file }) => file);
  for (const [file, citations] of cited) {
    const [found] = (await unlessMissing(hashFiles([await lotFile(lot, file)], {}))) ?? [];
    if (citations.some(({ sha256 }) => sha256 !== found))
      faults.push(`${file} ${found ? 'has changed since it was cited' : 'is cited, but missing'}.`);
  }
  return { entries: entries.length, cited: cited.size, faults };
}

export const verdictsPart: Supplier<PanelCounts> = {
  depends: async (tested) => [await lastRounds(tested)],
  supply: lastRounds,
};

/** An open round is never looked into, so no result can give away its votes. */
async function lastRounds({ lot, known }: TestedTake): Promise<PanelCounts> {
  const last: PanelCounts = {};
  for (const { record } of (await readRounds(lot)).toReversed()) {
    if (record.after.name !== known.name || last[record.kind]) continue;
    if ((await roundOutcome(lot, record.id)) === 'closed') last[record.kind] = await panelOf(lot, record);
  }
  return last;
}

async function panelOf(lot: Lot, { id, kind, before, design }: Round): Promise<PanelCount> {
  const { verdicts, deciding_seats } = await revealedVerdicts(lot, id);
  const independents = verdicts.filter(({ counted, receipt }) => counted && receipt.independent);
  return {
    round: id,
    kind,
    seats: deciding_seats,
    before: before?.name ?? null,
    hadDoodle: design !== null,
    ...countPasses(kind, verdicts),
    sameCharacter: independents.filter(({ answers }) => answers.after.identity === 'yes').length,
  };
}
