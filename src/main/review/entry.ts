// The ledger input that a closed round makes.

import { basename } from 'node:path';
import type { LedgerEntry } from '../../common/decision.ts';
import type { LedgerInput } from '../../common/formats/ledger-input.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Take } from '../../common/formats/take.ts';
import { ledgerAction } from '../../common/repairs.ts';
import { isByModel, KINDS, withSideKey } from '../../common/review/index.ts';
import {
  cite,
  citedSeconds,
  frameCount,
  type Hashed,
  type Lot,
  lineageOf,
  readAlignment,
  readSource,
  takeFinder,
} from '../lots/index.ts';
import { type EndedRound, type LineupRecords, readEndedRound, readLineup } from '../rounds/index.ts';
import { readMeasured } from './measured.ts';

export async function entryFor(lot: Lot, id: string, earlier: LedgerEntry[]): Promise<LedgerInput> {
  const ended = (await readEndedRound(lot, id)) as EndedRound;
  const { round, reveal, signed, tally } = ended;
  const shown = await readLineup(lot, round.record);
  const measured = await readMeasured(lot, round.record);
  const { after, before, source, design } = shown;
  const { name, action, note, cost } = after.record;
  const old = before ?? design;
  const { claims } = KINDS[round.record.kind];
  // Stills cannot show the source's event. What critics found of it before is cited, and nothing is assumed.
  const settled = claims.includes('motion') ? undefined : eventOnRecord(earlier, after)?.input;
  const isNameTaken = earlier.some(({ input }) => input.revision === name);
  return {
    revision: isNameTaken ? `${name}@${round.record.id}` : name,
    parent: await parentRevision(lot, after.record, earlier),
    action: ledgerAction(action, note),
    observation_refs: [round, reveal, ...(source ? [source] : [])].map(cite),
    evidence_refs: [
      ...signed.flatMap(({ evidence }) => evidence).map(cite),
      ...measured.evidence_refs,
      ...(settled?.evidence_refs ?? []),
    ],
    measured_tests: measured.measured_tests,
    before_refs: [old ? cite(old) : 'none:first-take'],
    after_refs: [cite(after)],
    source: await sourceOf(lot, round.record, shown),
    claims,
    source_event_preserved: settled?.source_event_preserved ?? tally.event,
    drawing_identity_preserved: tally.identity,
    train_eligible: round.record.train_eligible,
    ...(cost && { runtime_cost: cost }),
    critic: criticOf(ended, shown),
  };
}

async function parentRevision(lot: Lot, after: Take, earlier: LedgerEntry[]): Promise<string | null> {
  const takeOf = await takeFinder(lot);
  for (const take of await lineageOf(lot, after)) {
    const entry = earlier.findLast((each) => takeOf(each) === take);
    if (entry) return entry.input.revision;
  }
  return null;
}

/** The last entry in which independent critics judged this very take against its source, if they settled the event. */
export function eventOnRecord(entries: LedgerEntry[], take: Hashed<Take>): LedgerEntry | undefined {
  const judged = entries.findLast(
    ({ input }) =>
      input.after_refs.includes(cite(take)) && input.critic.independent && input.claims.includes('motion'),
  );
  return judged?.input.source_event_preserved === 'unknown' ? undefined : judged;
}

/** An entry says what its take was drawn from, even where critics were not shown it. */
async function sourceOf(lot: Lot, round: Round, shown: LineupRecords): Promise<LedgerInput['source']> {
  const source = KINDS[round.kind].companions.includes('source') ? shown.source : await readSource(lot);
  if (!source) {
    const interval = { start: 0, end: frameCount(shown.after.record), unit: 'frames' } as const;
    return { identity: `none:${lot.item.id ?? basename(lot.path)}`, interval };
  }
  const { identity } = round.source ?? source;
  const { trim } = round.source?.framing ?? (await readAlignment(lot)).source;
  const seconds = await citedSeconds(lot);
  if (seconds && !trim) return { identity, interval: { ...seconds, unit: 'seconds' } };
  return { identity, interval: { start: 0, end: source.record.footage.frames, ...trim, unit: 'frames' } };
}

function criticOf(
  { round, tally }: EndedRound,
  { before, after, source }: LineupRecords,
): LedgerInput['critic'] {
  const typed = (field: 'gap' | 'protect'): string[] => [
    ...new Set(
      tally.counted
        .map(({ verdict, receipt }) => withSideKey(verdict[field], before && receipt.after_side))
        .filter(Boolean),
    ),
  ];
  const playback = tally.comparedPlayback && before && source;
  const hasModel = tally.counted.some(isByModel);
  return {
    scope: [
      'drawing',
      ...(round.record.keys ? ['key_stills'] : []),
      ...(playback ? ['playback'] : []),
      ...(source ? ['source_comparison'] : []),
      ...(hasModel ? ['model_critic'] : []),
    ],
    verdict: tally.bar,
    gap: typed('gap').join('\n'),
    protected_strengths: typed('protect'),
    independent: tally.independent,
    ...(playback && {
      compared_playback: { before_ref: cite(before), after_ref: cite(after), source_ref: cite(source) },
    }),
  };
}
