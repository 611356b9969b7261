// Which results lead the list, and which are folded away.
import type { Need } from '../../../common/formats/measurements.ts';
import { TESTS, type TestEntry } from '../../../common/registry.ts';
import type { ShownResult } from '../../../common/tests.ts';

export type Row = ShownResult & { test: TestEntry };

/** Tests that were not run for the same reason. */
export interface Wait {
  need: Need | undefined;
  reason: string;
  rows: Row[];
}

export interface Shortlist {
  /** Failures first, and among those the hard constraints. */
  measured: Row[];
  /** Bookkeeping that passes. */
  records: Row[];
  waits: Wait[];
  inapplicable: Row[];
}

export function rowsOf(results: ShownResult[]): Row[] {
  return TESTS.flatMap((test) => results.filter(({ id }) => id === test.id).map((row) => ({ ...row, test })));
}

export function shortlist(rows: Row[]): Shortlist {
  const {
    fail = [],
    pass = [],
    not_run = [],
    not_applicable = [],
  } = Object.groupBy(rows, (row) => row.status);
  const isRecord = ({ test }: Row): boolean => test.group === 'records';
  const byReason = Map.groupBy(not_run, ({ needs, summary }) => needs ?? summary);
  return {
    measured: [
      ...fail.toSorted((a, b) => Number(b.is_constraint) - Number(a.is_constraint)),
      ...pass.filter((row) => !isRecord(row)),
    ],
    records: pass.filter(isRecord),
    waits: [...byReason.values()].map((rows) => ({
      need: rows[0]?.needs,
      reason: rows[0]?.summary ?? '',
      rows,
    })),
    inapplicable: not_applicable,
  };
}
