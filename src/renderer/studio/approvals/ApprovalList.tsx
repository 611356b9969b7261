import type { ReactElement } from 'react';
import { type ApprovalView, DECISION_WORDS } from '../../../common/cut.ts';
import { When } from '../page/index.ts';
import './approvals.css';

/** Everything that people have said of a lot's takes, newest first. */
export function ApprovalList({ approvals }: { approvals: ApprovalView[] }): ReactElement | null {
  if (approvals.length === 0) return null;
  return (
    <>
      <h2 className="eyebrow">Approvals</h2>
      <ol className="plain-list approval-list" aria-label="Approvals">
        {approvals.toReversed().map(({ file, take, decision, by, at, remark }) => (
          <li key={file}>
            <p>
              <b dir="auto">{take}</b> · {DECISION_WORDS[decision]} by <bdi>{by}</bdi>
            </p>
            {remark && <p dir="auto">{remark}</p>}
            <When at={at} />
          </li>
        ))}
      </ol>
    </>
  );
}
