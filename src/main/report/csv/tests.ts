// A row for each test of each take, and for each that another tool reports.
import type { ReportedTest, TakeView } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/registry.ts';
import type { DatedResult } from '../../measure/standing.ts';
import type { Dossier } from '../dossier.ts';
import type { Cell } from './cells.ts';

export const TEST_COLUMNS = [
  'take',
  'test',
  'test_name',
  'status',
  'value',
  'unit',
  'pass_min',
  'pass_max',
  'worst_frame',
  'stale',
  'measured_by',
  'summary',
] as const;

type TestRow = Partial<Record<(typeof TEST_COLUMNS)[number], Cell>>;

export function testRows(dossier: Dossier): TestRow[] {
  const { takes, reported_tests } = dossier.view;
  const measured = (take: TakeView): TestRow[] =>
    (dossier.tests.get(take.name) ?? []).map((result) => measuredRow(take, result));
  return [...takes.flatMap(measured), ...reported_tests.map(reportedRow)];
}

function measuredRow({ name }: TakeView, result: DatedResult): TestRow {
  const { id, status, value, unit, bar, worst_frame, is_stale, summary, warnings = [] } = result;
  return {
    take: name,
    test: id,
    test_name: testName(id),
    status,
    value,
    unit,
    pass_min: bar?.min,
    pass_max: bar?.max,
    worst_frame,
    stale: is_stale,
    measured_by: 'Sweatbox',
    summary: [summary, ...warnings].join(' '),
  };
}

/** Their values are often sentences. Those go in the summary, so that a column holds one kind of thing. */
function reportedRow({ id, status, value, unit, method }: ReportedTest): TestRow {
  const isNumber = Number.isFinite(Number(value)) && String(Number(value)) === value;
  return {
    test: id,
    test_name: testName(id),
    status,
    value: isNumber ? Number(value) : null,
    unit,
    measured_by: 'another tool',
    summary: [!isNumber && value, method].filter(Boolean).join('; '),
  };
}
