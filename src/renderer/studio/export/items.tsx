import type { ReactElement } from 'react';
import { CheckField } from '../../ui/Field.tsx';
import { ArchiveDialog } from '../archive/ArchiveDialog.tsx';
import { ExportDialog, type ExportProps } from './ExportDialog.tsx';
import { CsvDialog, ReportDialog } from './ReportDialogs.tsx';

export interface ExportItem {
  label: string;
  hint: string;
  needsTake?: boolean;
  dialog: (props: ExportProps) => ReactElement;
}

export const EXPORT_ITEMS: ExportItem[] = [
  {
    label: 'Report',
    hint: 'A page of strips, tests and verdicts, for any browser',
    dialog: (props) => <ReportDialog {...props} />,
  },
  {
    label: 'Spreadsheet',
    hint: 'Verdicts and tests, as CSV',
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
    hint: "OpenTimelineIO, with critics' pins as markers",
    needsTake: true,
    dialog: (props) => <ExportDialog {...props} format="otio" title="Export a take's timeline" isOfTake />,
  },
  {
    label: 'Reel of all lots',
    hint: "OpenTimelineIO, of each lot's selected take",
    dialog: (props) => (
      <ExportDialog
        {...props}
        format="reel"
        title="Export a reel of all lots"
        choices={(typed) => ({ newest: Boolean(typed('newest')) })}
      >
        <CheckField name="newest" label="Where no take has been accepted, let the newest stand in" />
      </ExportDialog>
    ),
  },
  {
    label: 'Test results',
    hint: "A take's results, as a public lot's tests.json",
    needsTake: true,
    dialog: (props) => <ExportDialog {...props} format="tests" title="Export test results" isOfTake />,
  },
  {
    label: 'Archive',
    hint: 'A signed copy of the whole lot, to keep',
    dialog: ({ lot, onClose }) => <ArchiveDialog lots={[lot]} subject={lot.title} onClose={onClose} />,
  },
];
