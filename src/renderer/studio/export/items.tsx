import type { ReactElement } from 'react';
import { ExportDialog, type ExportProps } from './ExportDialog.tsx';

export interface ExportItem {
  label: string;
  hint: string;
  needsTake?: boolean;
  dialog: (props: ExportProps) => ReactElement;
}

export const EXPORT_ITEMS: ExportItem[] = [
  {
    label: 'Test results',
    hint: "A take's results, as a public lot's tests.json",
    needsTake: true,
    dialog: (props) => <ExportDialog {...props} format="tests" title="Export test results" isOfTake />,
  },
];
