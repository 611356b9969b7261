import type { ReactElement } from 'react';
import type { LeftOut } from '../../../../common/review/screening.ts';

const SHOWN_UNASKED = 10;

export function LeftOutList({ files }: { files: LeftOut[] }): ReactElement | null {
  if (files.length === 0) return null;
  return (
    <details className="more" open={files.length <= SHOWN_UNASKED}>
      <summary>{files.length} left out</summary>
      <ul className="plain-list">
        {files.map(({ path, why }) => (
          <li key={path}>
            <bdi>{path}</bdi> <span className="quiet">{why}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
