// The ledger input that a closed round makes. Pure.

import { basename } from 'node:path';
import type { LedgerEntry, LedgerInput } from '../../common/decision.ts';
import type { Round } from '../../common/formats/round.ts';
import { isByModel } from '../../common/packets.ts';
import { type Citation, cite } from '../lots/citation.ts';
import type { Hashed, Lot } from '../lots/lot.ts';
import type { TakeOf } from '../lots/shelf.ts';
import { frameCount } from '../lots/takes.ts';
import type { Measured } from './measured.ts';
import type { Subjects } from './subjects.ts';
import type { Tally } from './tally.ts';

export interface ClosedRound {
  lot: Lot;
  round: Hashed<Round>;
  reveal: Citation;
  subjects: Subjects;
  /** The after take's name, then its ancestors'. */
  lineage: string[];
  takeOf: TakeOf;
  /** A public lot's interval within its clip, which its other entries give too. */
  seconds: { start: number; end: number } | null;
  /** Every verdict and receipt, counted or not. */
  evidence: Citation[];
  measured: Measured;
  tally: Tally;
}

export function entryFor(closed: ClosedRound, earlier: LedgerEntry[]): LedgerInput {
  const { round, reveal, subjects, measured, tally } = closed;
  const { after, before, source, design } = subjects;
  const { name, action, note, cost } = after.record;
  const old = before ?? design;
  const isNameTaken = earlier.some(({ input }) => input.revision === name);
  return {
    revision: isNameTaken ? `${name}@${round.record.id}` : name,
    parent: parentRevision(closed, earlier),
    action: { type: action, ...(note && { details: note }) },
    observation_refs: [round, reveal, ...(source ? [source] : [])].map(cite),
    evidence_refs: [...closed.evidence.map(cite), ...measured.evidence_refs],
    measured_tests: measured.measured_tests,
    before_refs: [old ? cite(old) : 'none:first-take'],
    after_refs: [cite(after)],
    source: sourceOf(closed),
    claims: ['motion', 'drawing'],
    source_event_preserved: tally.event,
    drawing_identity_preserved: tally.identity,
    train_eligible: round.record.train_eligible,
    ...(cost && { runtime_cost: cost }),
    critic: criticOf(tally, subjects),
  };
}

function parentRevision({ lineage, takeOf }: ClosedRound, earlier: LedgerEntry[]): string | null {
  for (const take of lineage) {
    const entry = earlier.findLast((each) => takeOf(each) === take);
    if (entry) return entry.input.revision;
  }
  return null;
}

function sourceOf({ lot, round, subjects, seconds }: ClosedRound): LedgerInput['source'] {
  const pinned = round.record.source;
  if (pinned && seconds && !pinned.framing.trim)
    return { identity: pinned.identity, interval: { ...seconds, unit: 'seconds' } };
  const frames = subjects.source?.record.footage.frames ?? frameCount(subjects.after.record);
  return {
    identity: pinned?.identity ?? `none:${lot.item.id ?? basename(lot.path)}`,
    interval: { start: 0, end: frames, ...pinned?.framing.trim, unit: 'frames' },
  };
}

function criticOf(tally: Tally, { before, after, source }: Subjects): LedgerInput['critic'] {
  const typed = (field: 'gap' | 'protect'): string[] => [
    ...new Set(tally.counted.map(({ verdict }) => verdict[field]?.trim() ?? '').filter(Boolean)),
  ];
  const playback = tally.comparedPlayback && before && source;
  const hasModel = tally.counted.some(isByModel);
  return {
    scope: [
      'drawing',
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
