import type { ReactElement } from 'react';
import type { BagSummary } from '../../../common/archive.ts';
import { FoldedLines } from './Lines.tsx';

export function NotFound({ lots }: Pick<BagSummary, 'lots'>): ReactElement {
  const lines = lots.flatMap(({ path, not_found }) => not_found.map((ref) => `${path}: ${ref}`));
  return <FoldedLines label="Cited, but not found" lines={lines} />;
}
