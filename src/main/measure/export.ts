// Results in the form of the public lots' tests.json.

import { join } from 'node:path';
import type { Result } from '../../common/formats/measurements.ts';
import { isMeasured, testName } from '../../common/measure/index.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import type { Lot } from '../lots/index.ts';
import { exportFile, formatJson, isInside, realPathOf } from '../system/index.ts';
import { measureTake } from './measure.ts';

interface PublicRow {
  id: string;
  name: string;
  value: number | string;
  unit: string;
  ok: boolean | null;
  note: string;
  worst_frame?: number;
  /** [frame, figure], for the frames or keys that were measured. */
  series?: number[][];
}

/** Measures whatever is missing or stale first, so that no row is out of date. */
export async function exportTests(lot: Lot, take: string, work?: Work): Promise<PublicRow[]> {
  return (await measureTake(lot, take, { reuse: true }, work)).map(toPublicRow);
}

/** Resolves to the number of rows. */
export async function saveTests(lot: Lot, take: string, path: string, work?: Work): Promise<number> {
  const existing = realPathOf(path);
  if (
    existing &&
    isInside(lot.path, existing) &&
    !(lot.canEdit && existing === join(lot.path, 'tests.json'))
  ) {
    throw new Refusal(`${path} is one of the lot's own files. Export to another.`);
  }
  const rows = await exportTests(lot, take, work);
  await exportFile(path, formatJson(rows));
  return rows.length;
}

function toPublicRow(result: Result): PublicRow {
  const { id, status, value, unit, summary, warnings = [], worst_frame, plot } = result;
  return {
    id,
    name: testName(id),
    value: value ?? status.replace('_', ' '),
    unit: value === null ? '' : unit,
    ok: isMeasured(result) ? status === 'pass' : null,
    note: [summary, ...warnings].join(' '),
    ...(worst_frame !== null && { worst_frame }),
    ...(plot && { series: plot.points }),
  };
}
