// What the animator can say about a lot's source: where it is from, and that it will not do.

import sourceSchema from '../../../../schemas/source.schema.json' with { type: 'json' };
import type { LedgerEntry } from '../../../common/decision.ts';
import type { LedgerInput } from '../../../common/formats/ledger-input.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import type { Reference, SourceRecord } from '../../../common/formats/source.ts';
import { Refusal } from '../../../common/refusal.ts';
import { recordEntry } from '../../ledger/index.ts';
import { checker, formatJson } from '../../system/index.ts';
import { type Citation, citationIn, citationsOf, cite } from '../citation.ts';
import { lockLot, readRecord, requireEditable, saveFile } from '../files.ts';
import { extendHistory } from '../history.ts';
import type { Lot } from '../lot.ts';
import { RECORD_FILE, readSourceRecord } from '../public/source-record.ts';
import { readSource } from './source.ts';

const checkRecord = checker<SourceRecord>(sourceSchema);

/** Replaces the fields that a person fills in. The footage's identity stays, since the ledger names it. */
export function editSourceRecord(lot: Lot, facts: Requests['sourceRecord']): Promise<void> {
  return changeRecord(lot, (current) => ({
    ...current,
    source_title: facts.title,
    source_year: facts.year,
    source_id: facts.source_id,
    page_url: facts.url,
    why_this_clip: facts.why,
    reference: facts.reference ?? current.reference,
    reference_assumed: facts.reference ? undefined : current.reference_assumed,
    rights: { reported: facts.rights ?? null, status: facts.rights_status ?? 'not stated' },
  }));
}

export function stateReference(lot: Lot, reference: Reference): Promise<void> {
  return changeRecord(lot, (current) => ({ ...current, reference, reference_assumed: undefined }));
}

function changeRecord(lot: Lot, change: (current: SourceRecord) => SourceRecord): Promise<void> {
  return lockLot(lot, async (lot) => {
    requireEditable(lot);
    const current = (await readRecord(lot, RECORD_FILE, checkRecord))?.record;
    if (!current) throw new Refusal(`${lot.path} has no footage to describe. Add some first.`);
    await saveFile(lot, RECORD_FILE, formatJson(change(current)));
  });
}

/** A rejection of footage that has been replaced says nothing of the footage that the lot has now. */
export function sourceRejection(entries: LedgerEntry[], source: Citation | null): LedgerEntry | undefined {
  const isOfOther = ({ file, sha256 }: Citation): boolean =>
    file === source?.file && sha256 !== source.sha256;
  return entries.findLast(
    (entry) => entry.input.action.type === 'reject_source' && !citationsOf(entry).some(isOfOther),
  );
}

/** Records that the footage will not do. Giving the same reason again records nothing more. */
export async function rejectSource(lot: Lot, given: string): Promise<void> {
  const reason = given.trim();
  if (reason === '') throw new Refusal('Say why the source is rejected.');
  const { ref, source } = await describeSource(lot);
  await extendHistory(lot, async (ledger, entries) => {
    const earlier = entries.filter(({ input }) => input.critic.gap === reason);
    if (sourceRejection(earlier, citationIn(ref))) return;
    await recordEntry(ledger, {
      revision: `source@${entries.length + 1}`,
      parent: entries.at(-1)?.input.revision ?? null,
      action: { type: 'reject_source', details: reason },
      observation_refs: [ref],
      evidence_refs: [ref],
      before_refs: [ref],
      after_refs: ['none:source-rejected'],
      source,
      claims: ['drawing'],
      critic: { scope: ['source'], verdict: 'bar_not_met', gap: reason, protected_strengths: [] },
    });
  });
}

async function describeSource(lot: Lot): Promise<{ ref: string; source: LedgerInput['source'] }> {
  const [stored, record] = await Promise.all([readSource(lot), readSourceRecord(lot)]);
  if (stored) {
    const interval = { start: 0, end: stored.record.footage.frames, unit: 'frames' } as const;
    return { ref: cite(stored), source: { identity: stored.identity, interval } };
  }
  if (!record?.clip_id || !record.interval) throw new Refusal(`${lot.path} has no source to reject.`);
  return {
    ref: record.file,
    source: { identity: record.clip_id, interval: { ...record.interval, unit: 'seconds' } },
  };
}
