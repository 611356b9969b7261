import type { ReactElement } from 'react';
import type { Requests } from '../../../common/formats/requests.ts';
import { CheckField, Field } from '../../ui/Field.tsx';
import type { Typed } from '../forms/TaskDialog.tsx';
import { ExportDialog, type ExportProps } from './ExportDialog.tsx';

type Choices = Partial<Requests['export']>;

const EVERY_LOT = <CheckField name="every_lot" label="Include every lot in the open folder" />;

export function ReportDialog(props: ExportProps): ReactElement {
  const choices = (typed: Typed): Choices => ({
    every_lot: Boolean(typed('every_lot')),
    as_folder: typed('form') === 'folder',
  });
  return (
    <ExportDialog {...props} format="report" title="Export a report" choices={choices}>
      <Field label="Write it as" hint="Either opens in any browser, without Sweatbox">
        {(field) => (
          <select name="form" {...field}>
            <option value="file">One file, to send</option>
            <option value="folder">A folder, for many or long takes</option>
          </select>
        )}
      </Field>
      {EVERY_LOT}
    </ExportDialog>
  );
}

export function CsvDialog(props: ExportProps): ReactElement {
  const choices = (typed: Typed): Choices => ({
    every_lot: Boolean(typed('every_lot')),
    table: typed('table') as Choices['table'],
    semicolons: Boolean(typed('semicolons')),
  });
  return (
    <ExportDialog {...props} format="csv" title="Export a spreadsheet" choices={choices}>
      <Field label="Rows">
        {(field) => (
          <select name="table" {...field}>
            <option value="">Verdicts and tests</option>
            <option value="verdicts">Verdicts only</option>
            <option value="tests">Tests only</option>
          </select>
        )}
      </Field>
      {EVERY_LOT}
      <CheckField name="semicolons" label="My spreadsheet writes a half as 0,5" />
    </ExportDialog>
  );
}
