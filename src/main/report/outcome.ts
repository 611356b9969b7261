import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { isInside, realPathOfPlanned } from '../system/index.ts';
import type { LotLocation } from './lot-report.ts';
import type { Listing } from './page/contents.ts';

export interface SavedReport {
  lots: number;
  /** What could not be shown. */
  warnings: string[];
}

export function savedReportOf(listings: Listing[]): SavedReport {
  const warnings = listings.flatMap(({ id, problems, stillOpen }) =>
    [...problems, ...stillOpen.map((what) => `${what} is open, so its takes and verdicts are left out.`)].map(
      (warning) => (listings.length > 1 ? `${id}: ${warning}` : warning),
    ),
  );
  return { lots: listings.length, warnings };
}

/** Among several lots, each step's progress says which lot it is of. */
export function workOnLot({ signal, report }: Work, index: number, count: number): Work {
  signal?.throwIfAborted();
  const which = count > 1 ? `Lot ${index + 1} of ${count}: ` : '';
  report?.({ label: `${which}Reading the lot`, done: 0, total: null });
  return { signal, report: (progress) => report?.({ ...progress, label: which + progress.label }) };
}

export function checkOutside(lots: LotLocation[], output: string): void {
  const real = realPathOfPlanned(output);
  const lot = lots.find(({ path }) => isInside(path, real));
  if (lot) throw new Refusal(`${output} is inside the lot ${lot.path}. Export to a place outside it.`);
}
