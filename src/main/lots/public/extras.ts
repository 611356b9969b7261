// What else a public lot's scripts leave: test results, masks, and decisions in a batch's ledger.
import { basename, dirname, join } from 'node:path';
import type { LedgerEntry } from '../../../common/decision.ts';
import type { ReportedTest } from '../../../common/lot.ts';
import { Refusal } from '../../../common/refusal.ts';
import { readLedger } from '../../ledger/index.ts';
import { readOnce } from '../files.ts';
import { BATCH_LEDGER_FILE, type Lot } from '../lot.ts';
import { checkoutOf, isPublic, ownBatchFolderOf, reach, reachFirst, reachJson } from './checkout.ts';
import { asNumber, field, textAt } from './fields.ts';

const OUTCOMES: Record<string, ReportedTest['status']> = { true: 'pass', false: 'fail' };

/** Every row, even of a test that their own tally drops for this kind of lot, since that hides failures. */
export async function readReportedTests(lot: Lot): Promise<ReportedTest[]> {
  if (!isPublic(lot)) return [];
  const named = lot.item.tests ? [join(checkoutOf(lot), lot.item.tests)] : [];
  const path = await reachFirst(lot, [...named, join(lot.path, 'tests.json')]);
  if (!path) return [];
  const rows = [
    ...(await readRows(lot, path)),
    ...(await readRows(lot, join(dirname(path), 'tests-extra.json'))),
  ];
  return [...new Map(rows.map((row) => [row.id, row])).values()];
}

/** The files that its own test results cite. */
export async function reportedEvidence(lot: Lot): Promise<unknown[]> {
  const rows = isPublic(lot) && (await reachJson(lot, lot.path, 'tests.json'));
  return Array.isArray(rows) ? rows.flatMap((row) => field(row, 'evidence')) : [];
}

export async function findMasksFile(lot: Lot): Promise<string | null> {
  return isPublic(lot) ? reach(lot, lot.path, 'masks.json') : null;
}

/** What a batch keeps for the lot: its subject's folder, and the file that gives its interval. */
export async function filesInBatch(lot: Lot): Promise<string[]> {
  const folder = await ownBatchFolderOf(lot);
  return folder ? [folder, join(folder, '../../data/curation.json')] : [];
}

/** A first-wave subject's earlier decisions, which are lines of its batch's ledger. */
export async function batchEntries(lot: Lot): Promise<LedgerEntry[]> {
  const folder = await ownBatchFolderOf(lot);
  const path = folder && (await reach(lot, join(folder, '../..'), BATCH_LEDGER_FILE));
  if (!path) return [];
  const { entries } = await readOnce(lot, path, () => readLedger(path));
  return entries.filter(({ input }) =>
    input.after_refs.some((ref) => ref.includes(`subjects/${basename(folder)}/`)),
  );
}

async function readRows(lot: Lot, path: string): Promise<ReportedTest[]> {
  const rows = (await reachJson(lot, path)) ?? [];
  if (!Array.isArray(rows)) throw new Refusal(`${path} is not a list of test results.`);
  return rows.map((row) => ({
    id: textAt(row, 'id', 'name') ?? 'Unnamed',
    status: OUTCOMES[String(field(row, 'ok')).toLowerCase()] ?? 'not_run',
    value: describeValue(field(row, 'value')),
    unit: textAt(row, 'unit') ?? '',
    method: textAt(row, 'method', 'how', 'note'),
  }));
}

function describeValue(value: unknown): string {
  const number = asNumber(value);
  if (Number.isFinite(number))
    return String(Number.isInteger(number) ? number : Number(number.toPrecision(4)));
  if (Array.isArray(value)) return value.map(describeValue).join(' ');
  if (!(value instanceof Object)) return String(value ?? 'none');
  return Object.entries(value)
    .map(([name, inner]) => `${name.replaceAll('_', ' ')} ${describeValue(inner)}`)
    .join(', ');
}
