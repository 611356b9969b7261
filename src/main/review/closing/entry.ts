// The ledger input that a closed round makes. Pure.

import { basename } from 'node:path';
import type { LedgerEntry, LedgerInput } from '../../../common/decision.ts';
import type { Take } from '../../../common/formats/take.ts';
import { ledgerAction } from '../../../common/repairs.ts';
import { KINDS } from '../../../common/review/kinds.ts';
import { isByModel } from '../../../common/review/packets.ts';
import { withSideKey } from '../../../common/review/side-key.ts';
import { cite, roundOfEntry } from '../../lots/citation.ts';
import type { Hashed } from '../../lots/lot.ts';
import { frameCount } from '../../lots/takes/takes.ts';
import type { ClosedRound } from './closed-round.ts';

export function entryFor(closed: ClosedRound, earlier: LedgerEntry[]): LedgerInput {
  const { round, reveal, subjects, measured, tally } = closed;
  const { after, before, source, design } = subjects;
  const { name, action, note, cost } = after.record;
  const old = before ?? design;
  const { claims } = KINDS[round.record.kind];
  // Stills cannot show the source's event. What critics found of it before is cited, and nothing is assumed.
  const settled = claims.includes('motion') ? undefined : eventOnRecord(earlier, after)?.input;
  const isNameTaken = earlier.some(({ input }) => input.revision === name);
  return {
    revision: isNameTaken ? `${name}@${round.record.id}` : name,
    parent: parentRevision(closed, earlier),
    action: ledgerAction(action, note),
    observation_refs: [round, reveal, ...(source ? [source] : [])].map(cite),
    evidence_refs: [
      ...closed.evidence.map(cite),
      ...measured.evidence_refs,
      ...(settled?.evidence_refs ?? []),
    ],
    measured_tests: measured.measured_tests,
    before_refs: [old ? cite(old) : 'none:first-take'],
    after_refs: [cite(after)],
    source: sourceOf(closed),
    claims,
    source_event_preserved: settled?.source_event_preserved ?? tally.event,
    drawing_identity_preserved: tally.identity,
    train_eligible: round.record.train_eligible,
    ...(cost && { runtime_cost: cost }),
    critic: criticOf(closed),
  };
}

function parentRevision({ lineage, takeOf }: ClosedRound, earlier: LedgerEntry[]): string | null {
  for (const take of lineage) {
    const entry = earlier.findLast((each) => takeOf(each) === take);
    if (entry) return entry.input.revision;
  }
  return null;
}

/** Whether a round made this entry about motion with no footage to show. */
export function lackedFootage(entry: LedgerEntry): boolean {
  const { claims, critic } = entry.input;
  return (
    roundOfEntry(entry) !== null && claims.includes('motion') && !critic.scope.includes('source_comparison')
  );
}

/** The last entry in which independent critics judged this very take against its source, if they settled the event. */
export function eventOnRecord(entries: LedgerEntry[], take: Hashed<Take>): LedgerEntry | undefined {
  const judged = entries.findLast(
    ({ input }) =>
      input.after_refs.includes(cite(take)) && input.critic.independent && input.claims.includes('motion'),
  );
  return judged?.input.source_event_preserved === 'unknown' ? undefined : judged;
}

function sourceOf({ lot, footage, subjects, seconds }: ClosedRound): LedgerInput['source'] {
  if (footage && seconds && !footage.trim)
    return { identity: footage.identity, interval: { ...seconds, unit: 'seconds' } };
  const frames = footage?.frames ?? frameCount(subjects.after.record);
  return {
    identity: footage?.identity ?? `none:${lot.item.id ?? basename(lot.path)}`,
    interval: { start: 0, end: frames, ...footage?.trim, unit: 'frames' },
  };
}

function criticOf({ round, tally, subjects }: ClosedRound): LedgerInput['critic'] {
  const { before, after, source } = subjects;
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
