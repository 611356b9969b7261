import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LotSummary } from '../../../common/lot.ts';

/** The other lots of a subject. */
export function Siblings({ lots }: { lots: LotSummary[] }): ReactElement | null {
  if (lots.length === 0) return null;
  return (
    <p className="siblings">
      <span className="quiet">Also</span>
      {lots.map(({ key, id, title, failing_tests }) => (
        <Link key={key} href={`/lots/${key}`} className="tag" title={title}>
          <bdi>{id}</bdi>
          {failing_tests.length > 0 && `, fails ${failing_tests.length}`}
        </Link>
      ))}
    </p>
  );
}
