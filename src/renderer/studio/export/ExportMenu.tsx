import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Requests } from '../../../common/formats/requests.ts';
import type { LotPageView } from '../../../common/lot.ts';
import { CheckField, Menu, type MenuItem, SelectField } from '../../ui/index.ts';
import { ArchiveDialog } from '../archive/index.ts';
import type { Typed } from '../forms/index.ts';
import { ExportDialog, type ExportProps } from './ExportDialog.tsx';

interface ExportItem {
  label: string;
  hint: string;
  needsTake?: boolean;
  dialog: (props: ExportProps) => ReactElement;
}

const EXPORT_ITEMS: ExportItem[] = [
  {
    label: 'Report',
    hint: 'A page of strips, tests and verdicts, for any browser',
    dialog: (props) => <ReportDialog {...props} />,
  },
  {
    label: 'Spreadsheet',
    hint: 'Notes, verdicts and tests, as CSV',
    dialog: (props) => <CsvDialog {...props} />,
  },
  {
    label: 'Exposure sheet',
    hint: 'XDTS and cels, for OpenToonz or Clip Studio',
    needsTake: true,
    dialog: (props) => <ExportDialog {...props} format="xdts" title="Export an exposure sheet" isOfTake />,
  },
  {
    label: 'Timeline of a take',
    hint: 'OpenTimelineIO, with its notes as markers',
    needsTake: true,
    dialog: (props) => <ExportDialog {...props} format="otio" title="Export a take's timeline" isOfTake />,
  },
  {
    label: 'Test results',
    hint: 'What was measured of this take, for another program to read',
    needsTake: true,
    dialog: (props) => <ExportDialog {...props} format="tests" title="Export test results" isOfTake />,
  },
  {
    label: 'Archive',
    hint: 'A signed copy of the whole lot, to keep',
    dialog: ({ lot, onClose }) => <ArchiveDialog lots={[lot]} subject={lot.title} onClose={onClose} />,
  },
];

type Choices = Partial<Requests['export']>;

const EVERY_LOT = <CheckField name="every_lot" label="Include every lot in the open folder" />;

/** `take` is the one on screen. */
export function ExportMenu({ lot, take }: { lot: LotPageView; take: string | undefined }): ReactElement {
  const items = EXPORT_ITEMS.map(
    ({ label, hint, needsTake, dialog }): MenuItem => ({
      label,
      hint,
      obstacle: needsTake && take === undefined ? 'Add a take first' : undefined,
      dialog: (onClose) => dialog({ lot, take, onClose }),
    }),
  );
  return (
    <Menu items={items}>
      <Download />
      Export
    </Menu>
  );
}

function ReportDialog(props: ExportProps): ReactElement {
  const choices = (typed: Typed): Choices => ({
    every_lot: Boolean(typed('every_lot')),
    as_folder: typed('form') === 'folder',
  });
  return (
    <ExportDialog {...props} format="report" title="Export a report" choices={choices}>
      <SelectField label="Write it as" hint="Either opens in any browser, without Sweatbox" name="form">
        <option value="file">One file, to send</option>
        <option value="folder">A folder, for many or long takes</option>
      </SelectField>
      {EVERY_LOT}
    </ExportDialog>
  );
}

function CsvDialog(props: ExportProps): ReactElement {
  const choices = (typed: Typed): Choices => ({
    every_lot: Boolean(typed('every_lot')),
    table: typed('table') as Choices['table'],
    semicolons: Boolean(typed('semicolons')),
  });
  return (
    <ExportDialog {...props} format="csv" title="Export a spreadsheet" choices={choices}>
      <SelectField label="Rows" name="table">
        <option value="">Notes, verdicts and tests</option>
        <option value="notes">Notes only</option>
        <option value="verdicts">Verdicts only</option>
        <option value="tests">Tests only</option>
      </SelectField>
      {EVERY_LOT}
      <CheckField name="semicolons" label="My spreadsheet writes a half as 0,5" />
    </ExportDialog>
  );
}
