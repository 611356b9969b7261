import type { Requests } from '../../../common/formats/requests.ts';
import type { Work } from '../../../common/work.ts';
import { requireExtension } from '../../exchange/destination.ts';
import { exportFile } from '../../system/exports.ts';
import { type Dossier, type LotPlace, problemsOf, readDossier } from '../dossier.ts';
import { type Outcome, workOnLot } from '../outcome.ts';
import { checkOutside } from '../outside.ts';
import { type Cell, formatCsv } from './cells.ts';
import { TEST_COLUMNS, testRows } from './tests.ts';
import { VERDICT_COLUMNS, verdictRows } from './verdicts.ts';

/** With no table named, the file has the rows of both. */
export type CsvOptions = Pick<Requests['export'], 'table' | 'semicolons'>;

export interface CsvOutcome extends Outcome {
  tests: number;
  verdicts: number;
}

const TABLES = [
  { name: 'tests', record: 'test', columns: TEST_COLUMNS, rowsOf: testRows },
  { name: 'verdicts', record: 'verdict', columns: VERDICT_COLUMNS, rowsOf: verdictRows },
] as const;

export async function saveCsv(
  lots: LotPlace[],
  path: string,
  { table, semicolons = false }: CsvOptions = {},
  work: Work = {},
): Promise<CsvOutcome> {
  checkOutside(lots, path);
  requireExtension(path, '.csv');
  const tables = TABLES.filter(({ name }) => name === (table ?? name));
  const outcome: CsvOutcome = { lots: lots.length, tests: 0, verdicts: 0, warnings: [] };
  const rows: Record<string, Cell>[] = [];
  for (const [index, place] of lots.entries()) {
    workOnLot(work, index, lots.length);
    const dossier = await readDossier(place);
    const { id: lot, synthetic } = dossier.view;
    for (const { name, record, rowsOf } of tables) {
      for (const row of rowsOf(dossier)) {
        rows.push({ lot, record, synthetic, ...row });
        outcome[name] += 1;
      }
    }
    outcome.warnings.push(
      ...leftOut(dossier, table).map((why) => (lots.length > 1 ? `${lot}: ${why}` : why)),
    );
  }
  const columns = new Set([
    'lot',
    ...(table ? [] : ['record']),
    ...tables.flatMap((each) => each.columns),
    'synthetic',
  ]);
  await exportFile(path, formatCsv([...columns], rows, semicolons));
  return outcome;
}

function leftOut(dossier: Dossier, table: CsvOptions['table']): string[] {
  const { rounds, takes } = dossier.view;
  const sealed = rounds.filter(({ state }) => state === 'open');
  const unmeasured = takes.filter(({ tests }) => tests.length === 0 && table !== 'verdicts');
  return [
    ...problemsOf(dossier),
    ...sealed.map(({ round }) => `Round ${round} is open, so its takes and verdicts are left out.`),
    ...unmeasured.map(({ name }) => `"${name}" has not been measured, so it has no tests to list.`),
  ];
}
