// What a public lot's own scripts say that they measured.
import { dirname, join } from 'node:path';
import type { ReportedTest } from '../../../common/lot.ts';
import { Refusal } from '../../../common/refusal.ts';
import { isOurs, type Lot } from '../lot.ts';
import { checkoutOf, reachFirst, reachJson } from './checkout.ts';
import { asNumber, field, textAt } from './fields.ts';

const OUTCOMES: Record<string, ReportedTest['status']> = { true: 'pass', false: 'fail' };

/** Every row, even of a test that their own tally drops for this kind of lot, since that hides failures. */
export async function readReportedTests(lot: Lot): Promise<ReportedTest[]> {
  if (isOurs(lot)) return [];
  const named = lot.item.tests ? [join(checkoutOf(lot), lot.item.tests)] : [];
  const path = await reachFirst(lot, [...named, join(lot.path, 'tests.json')]);
  if (!path) return [];
  const rows = [
    ...(await readRows(lot, path)),
    ...(await readRows(lot, join(dirname(path), 'tests-extra.json'))),
  ];
  return [...new Map(rows.map((row) => [row.id, row])).values()];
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
