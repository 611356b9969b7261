// Which results lead the list, and which are folded away.
import type { Need } from '../../../common/formats/measurements.ts';
import { type ShownResult, TESTS, type TestEntry } from '../../../common/measure/index.ts';
import type { lotApi, ResultOf } from '../client/index.ts';

export type TestsView = ResultOf<typeof lotApi.tests.$get>;

export type ResultRow = ShownResult & { test: TestEntry };

export interface Shortlist {
  /** Failures first, and among those the hard constraints. */
  measured: ResultRow[];
  /** Guards that pass, as they do for any honest take. */
  guards: ResultRow[];
  /** Bookkeeping that passes. */
  records: ResultRow[];
  /** Those that were not run, by what they lack. */
  waits: [Need, ResultRow[]][];
  /** Those that were not run for any other reason. */
  others: ResultRow[];
  inapplicable: ResultRow[];
}

export function rowsOf(results: ShownResult[]): ResultRow[] {
  return TESTS.flatMap((test) => results.filter(({ id }) => id === test.id).map((row) => ({ ...row, test })));
}

export function shortlist(rows: ResultRow[]): Shortlist {
  const {
    fail = [],
    pass = [],
    not_run = [],
    not_applicable = [],
  } = Object.groupBy(rows, (row) => row.status);
  const { guards = [], records = [] } = Object.groupBy(pass, ({ test }) => test.group);
  const byNeed = Map.groupBy(not_run, ({ needs }) => needs);
  return {
    measured: [
      ...fail.toSorted((a, b) => Number(b.is_constraint) - Number(a.is_constraint)),
      ...pass.filter((row) => !guards.includes(row) && !records.includes(row)),
    ],
    guards,
    records,
    waits: [...byNeed].filter((wait): wait is [Need, ResultRow[]] => wait[0] !== undefined),
    others: byNeed.get(undefined) ?? [],
    inapplicable: not_applicable,
  };
}
