// A lot's approvals: signed files that are written once, each naming the one before it by hash.

import approvalSchema from '../../../../schemas/approval.schema.json' with { type: 'json' };
import type { Approval } from '../../../common/formats/approval.ts';
import type { StoredFile } from '../../../common/formats/take.ts';
import { Refusal } from '../../../common/refusal.ts';
import {
  canonicalJson,
  checker,
  checkSignature,
  formatJson,
  sha256,
  signText,
  unlessRefused,
} from '../../system/index.ts';
import { addFile, type Hashed, keepBytesInGit, namesIn, readRecord } from '../files.ts';
import { readHistory } from '../history.ts';
import type { Lot } from '../lot.ts';

export const APPROVALS = 'approvals';

export type NewApproval = Pick<Approval, 'take' | 'take_sha256' | 'decision' | 'by' | 'remark'>;

const checkApproval = checker<Approval>(approvalSchema);

export async function approvalNames(lot: Lot): Promise<string[]> {
  return (await namesIn(lot, APPROVALS)).filter((name) => /^\d+-[0-9a-f]{8}\.json$/.test(name));
}

/** Refuses one that is not as it was signed. */
export async function readApproval(lot: Lot, name: string): Promise<Hashed<Approval> | null> {
  const approval = await readRecord(lot, `${APPROVALS}/${name}`, checkApproval);
  if (!approval) return null;
  const { signature, ...facts } = approval.record;
  const trust = await checkSignature(canonicalJson(facts), signature);
  if (trust !== 'invalid' && name === nameOf(approval.record)) return approval;
  throw new Refusal(
    `${approval.file} has changed since it was signed, so it does not count. Restore it from a copy of the lot.`,
  );
}

/** Oldest first, and without any that are damaged, which a check of the lot reports. */
export async function soundApprovals(lot: Lot): Promise<Hashed<Approval>[]> {
  const names = await approvalNames(lot);
  const approvals = await Promise.all(names.map((name) => unlessRefused(readApproval(lot, name))));
  return approvals
    .flatMap((approval) => approval ?? [])
    .sort(({ record: a }, { record: b }) => a.sequence - b.sequence || a.at.localeCompare(b.at));
}

/** The caller holds the lot's lock. */
export async function appendApproval(lot: Lot, approval: NewApproval): Promise<void> {
  const earlier = await soundApprovals(lot);
  const facts = {
    format_version: 1,
    sequence: (earlier.at(-1)?.record.sequence ?? 0) + 1,
    previous: lastApprovals(earlier),
    ledger_entries: (await readHistory(lot)).entries.length,
    ...approval,
    at: new Date().toISOString(),
  };
  const record = checkApproval({ ...facts, signature: await signText(canonicalJson(facts)) }, 'The approval');
  await keepBytesInGit(lot, APPROVALS);
  await addFile(lot, `${APPROVALS}/${nameOf(record)}`, formatJson(record));
}

/** Those that no other names as the one before it. */
export function lastApprovals(approvals: Hashed<Approval>[]): StoredFile[] {
  const followed = new Set(approvals.flatMap(({ record }) => record.previous.map(({ name }) => name)));
  return approvals
    .map(({ record, sha256 }) => ({ name: nameOf(record), sha256 }))
    .filter(({ name }) => !followed.has(name));
}

/** Two copies of a lot never give one name to two records, so git merges them without a conflict. */
function nameOf({ sequence, signature }: Approval): string {
  return `${String(sequence).padStart(4, '0')}-${sha256(signature.value).slice(0, 8)}.json`;
}
