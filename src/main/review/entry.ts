// The ledger input that a closed round makes.

import { basename } from 'node:path';
import type { LedgerEntry } from '../../common/decision.ts';
import type { Framing } from '../../common/formats/alignment.ts';
import type { LedgerInput } from '../../common/formats/ledger-input.ts';
import type { Reveal } from '../../common/formats/reveal.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Take } from '../../common/formats/take.ts';
import { ledgerAction } from '../../common/repairs.ts';
import { isByModel, KINDS, withSideKey } from '../../common/review/index.ts';
import {
  type Citation,
  cite,
  citedSeconds,
  frameCount,
  type Hashed,
  type Lot,
  lineageOf,
  readAlignment,
  readSource,
  type TakeOf,
  takeFinder,
} from '../lots/index.ts';
import { type LineupRecords, readLineup, readSignedVerdicts, type Tally, tally } from '../rounds/index.ts';
import { type EnteredTests, readMeasured } from './measured.ts';

interface ClosedRound {
  lot: Lot;
  round: Hashed<Round>;
  reveal: Citation;
  shown: LineupRecords;
  /** The after take's name, then its ancestors'. */
  lineage: string[];
  takeOf: TakeOf;
  footage: { identity: string; frames: number; trim: Framing['trim'] } | null;
  /** A public lot's interval within its clip, which its other entries give too. */
  seconds: { start: number; end: number } | null;
  /** Every verdict and receipt, counted or not. */
  evidence: Citation[];
  measured: EnteredTests;
  tally: Tally;
}

export function entryFor(closed: ClosedRound, earlier: LedgerEntry[]): LedgerInput {
  const { round, reveal, shown, measured, tally } = closed;
  const { after, before, source, design } = shown;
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

/** The last entry in which independent critics judged this very take against its source, if they settled the event. */
export function eventOnRecord(entries: LedgerEntry[], take: Hashed<Take>): LedgerEntry | undefined {
  const judged = entries.findLast(
    ({ input }) =>
      input.after_refs.includes(cite(take)) && input.critic.independent && input.claims.includes('motion'),
  );
  return judged?.input.source_event_preserved === 'unknown' ? undefined : judged;
}

function sourceOf({ lot, footage, shown, seconds }: ClosedRound): LedgerInput['source'] {
  if (footage && seconds && !footage.trim)
    return { identity: footage.identity, interval: { ...seconds, unit: 'seconds' } };
  const frames = footage?.frames ?? frameCount(shown.after.record);
  return {
    identity: footage?.identity ?? `none:${lot.item.id ?? basename(lot.path)}`,
    interval: { start: 0, end: frames, ...footage?.trim, unit: 'frames' },
  };
}

function criticOf({ round, tally, shown }: ClosedRound): LedgerInput['critic'] {
  const { before, after, source } = shown;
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

/** All that is read from a lot to make a closed round's ledger entry. */
export async function readClosedRound(
  lot: Lot,
  round: Hashed<Round>,
  reveal: Hashed<Reveal>,
): Promise<ClosedRound> {
  const shown = await readLineup(lot, round.record);
  const signed = await readSignedVerdicts(lot, round, reveal.record, []);
  return {
    lot,
    round,
    reveal,
    shown,
    lineage: await lineageOf(lot, shown.after.record),
    takeOf: await takeFinder(lot),
    footage: await footageOf(lot, round.record, shown),
    seconds: await citedSeconds(lot),
    evidence: signed.flatMap((each) => each.evidence),
    measured: await readMeasured(lot, round.record),
    tally: tally(signed, { ...round.record, models_apart: reveal.record.models_apart }),
  };
}

/** An entry says what its take was drawn from, even where critics were not shown it. */
async function footageOf(lot: Lot, round: Round, shown: LineupRecords): Promise<ClosedRound['footage']> {
  const source = KINDS[round.kind].companions.includes('source') ? shown.source : await readSource(lot);
  if (!source) return null;
  const { identity, framing } = round.source ?? {
    identity: source.identity,
    framing: (await readAlignment(lot)).source,
  };
  return { identity, frames: source.record.footage.frames, trim: framing.trim };
}
